# The published variant in which every tile of The Merchants is in the game, and only its boats sail.
extends: merchants
name: The Merchant's variant

setup:
  - deal the homes
  - set out players boats where market
  - produce starting_workers random workers
  - do deal_hands
  - lay out 3 from contract

routines:
  deal_hands:
    - deal (4 if players <= 3 else 3 if players <= 5 else 2) from winter preferring market

seasons:
  spring: [load the boats, offer (players + 4) from spring preferring market, do play_the_season]
  summer: [load the boats, offer (players + 4) from summer preferring market, do play_the_season]
  autumn: [load the boats, offer (players + 4) from autumn preferring market, do play_the_season, choose tiles to offer]
