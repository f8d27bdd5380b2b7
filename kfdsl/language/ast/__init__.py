"""The constructs: what a sentence says, as data."""
