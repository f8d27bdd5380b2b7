"""Whether a tile is fair: its worth by experiment, beside that of the other tiles of its deck."""
