"""The routes for playing."""
