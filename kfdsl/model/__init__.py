"""Pieces, hexes, villages and the named rules."""
