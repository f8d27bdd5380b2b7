"""From a Ruleset and moves to a game."""
