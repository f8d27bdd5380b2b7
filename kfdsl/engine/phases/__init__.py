"""The steps of the set-up and of a season."""
