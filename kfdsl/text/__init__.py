"""Constructs and tiles in words."""
