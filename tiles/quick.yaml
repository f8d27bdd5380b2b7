# Three seasons instead of four. Summer is skipped, and a few of its tiles come up in spring and in autumn.
extends: base
name: Quick Keyflower

params:
  starting_workers: 10    # two more than usual, for the boats come in one time fewer
  summer_tiles: 2

seasons:
  spring:
    - load the boats
    - offer (players + 3) from spring
    - offer summer_tiles from summer
    - do play_the_season
  summer: null
  autumn:
    - load the boats
    - offer (players + 3) from autumn
    - offer summer_tiles from summer
    - do play_the_season
    - choose tiles to offer
