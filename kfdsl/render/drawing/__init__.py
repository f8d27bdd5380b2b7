"""Shapes, colours and letters, and their output as SVG or PDF."""
