"""The tests that a pack holds."""
