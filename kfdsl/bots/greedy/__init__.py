"""The bot that makes the move which looks best now."""
