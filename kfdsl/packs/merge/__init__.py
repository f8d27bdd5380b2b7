"""Lays a pack over its parents."""
