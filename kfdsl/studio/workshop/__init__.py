"""The routes for editing a pack."""
