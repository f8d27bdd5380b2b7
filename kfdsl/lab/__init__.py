"""Balance studies: bots play many games, and statistics say what they show.

`study` plans, `running` hands out `rounds` to `crews`, and `findings` concludes. `exports` writes that for
programs, and `sections` lays it out for people, in a terminal or in the `report`.
"""
