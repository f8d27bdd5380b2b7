"""Balance studies: many games and honest statistics."""
