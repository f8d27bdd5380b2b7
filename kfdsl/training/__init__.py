"""Learning the bots' weights by self-play. `make train` runs it."""
