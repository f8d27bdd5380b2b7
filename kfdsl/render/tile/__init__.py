"""The picture of a tile."""
