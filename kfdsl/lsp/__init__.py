"""Support for the designer's own editor."""
