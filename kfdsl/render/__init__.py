"""Pictures of tiles, for the screen and for print."""
