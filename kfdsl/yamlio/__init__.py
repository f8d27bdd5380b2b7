"""Reads, validates and edits YAML, and knows where each value stands in its file."""
