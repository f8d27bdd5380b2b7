"""Games as text: positions, saved games and narration."""
