"""What pieces, effects and tiles are worth, from the pack as a whole down to one decision."""
