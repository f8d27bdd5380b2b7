"""Pieces, hex geometry, moves, game state and diagnostics."""
