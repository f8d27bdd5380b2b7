"""What is not saved yet, and how it is laid over a pack's files."""
