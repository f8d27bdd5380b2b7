"""From a sentence to an immutable object that checks, runs and explains itself."""
