"""Tiles to and from spreadsheets. `exporting` and `importing` are the two ways in."""
