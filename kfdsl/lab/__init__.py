"""Balance studies: bots play many games, and statistics say what they show.

`study` plans, `running` hands out `rounds` to `crews`, `findings` concludes, and `exports` and `report`
write.
"""
