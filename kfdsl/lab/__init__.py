"""Balance studies: bots play many games, and statistics say what they show.

`study` is the plan. `run` plays its games on one of the `executors`, `stats` estimates the figures, and
`report` writes them out for people and for programs. A study describes: only `judge` gives verdicts.
"""
