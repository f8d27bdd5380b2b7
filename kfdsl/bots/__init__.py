"""Players that know no tile by name."""
