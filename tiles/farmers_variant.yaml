# The published variant in which every tile of The Farmers is in the game.
extends: farmers
name: The Farmers' variant

routines:
  deal_hands:
    - deal (4 if players <= 4 else 3) from winter preferring farm

seasons:
  spring: [load the boats, offer (players + 4) from spring preferring farm, do play_the_season]
  summer: [load the boats, offer (players + 4) from summer preferring farm, do play_the_season]
  autumn: [load the boats, offer (players + 4) from autumn preferring farm, do play_the_season, choose tiles to offer]
