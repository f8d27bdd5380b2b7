"""From the text of a sentence to its constructs."""
