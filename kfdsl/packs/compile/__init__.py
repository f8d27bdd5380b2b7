"""From a merged pack to a Ruleset."""
