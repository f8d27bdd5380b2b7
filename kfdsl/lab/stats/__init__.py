"""What the games of a study show."""
