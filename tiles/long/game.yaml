# Five seasons instead of four: the harvest comes between summer and autumn, with a deck of its own.
extends: base
name: Long Keyflower

decks:
  harvest: {colour: orange, icon: sprout}

seasons:
  harvest:
    - load the boats
    - offer (players + 4) from harvest
    - do play_the_season
season_order: [spring, summer, harvest, autumn, winter]

# The boats come in once more, with a light load.
change:
  keyflower:
    cargo: {harvest: 5 random workers and 1 random skill}
  sea_bastion:
    cargo: {harvest: 4 random workers and 2 random skills}
  sea_breese:
    cargo: {harvest: 4 random workers and 1 random skill}
  flipper:
    cargo: {harvest: 3 random workers and 2 random skills}
  ianvincible:
    cargo: {harvest: 4 random workers}
  white_wind:
    cargo: {harvest: 3 random workers and 1 random skill}
