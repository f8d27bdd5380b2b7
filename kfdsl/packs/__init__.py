"""From YAML to a Ruleset: read, merge, validate, compile and lint."""
