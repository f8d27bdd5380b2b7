"""Moves, and their notation."""
