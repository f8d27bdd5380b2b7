"""A workbench for people who design for the board game Keyflower."""
