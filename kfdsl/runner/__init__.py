"""Plays a game with its seats, bots, saving and undo."""
