"""Playtests: what became of the designer's tiles in the games that people saved, and what they said.

`folder` reads the saves, with the `stories` of their tiles, and `findings` adds them up. `judging` asks the
judge. `blocks` and `sections` are what the terminal and `html` show, and `exports` is for programs.
"""
