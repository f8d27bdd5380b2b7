"""The routes for studies."""
