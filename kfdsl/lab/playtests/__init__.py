"""Playtests: the games that people saved, measured as a study measures those of bots.

`folder` reads the saves, `findings` adds them up, and `sections`, `exports` and `html` write them out.
"""
