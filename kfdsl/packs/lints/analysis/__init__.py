"""What can be known of a pack before a game. The lints draw their warnings from it."""
