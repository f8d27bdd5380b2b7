"""Changing YAML text in place, so that its comments and layout stay."""
