"""Balance studies: bots play many games, and statistics say what they show.

`study` is the plan. `run` plays its games on one of the `executors`, `stats` draws the conclusions, and
`report` writes them out for people and for programs.
"""
