"""A turn: bid, use or pass."""
