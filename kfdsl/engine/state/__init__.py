"""All that changes in a game."""
