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

tests:
  each player starts with ten workers:
    given: {setup: true, players: [{name: Ann}, {name: Bob}]}
    steps: [Ann has 10 workers, Bob has 10 workers]

  autumn follows spring, with summer tiles on offer:
    given:
      boats: {}
      players: [{name: Ann}, {name: Bob, screen: 1 red}]
      draws: [barn, fair, forge, inn, well, tavern, mason]
    steps: [Ann pass, Bob pass, season is autumn, Bob bid mason 1 red]
