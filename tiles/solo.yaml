# One player against the Baron, whose bids are neutral. Each tile that he takes raises the score that you must reach.
extends: base
name: Solo Keyflower
players: [1]

params:
  difficulty: 3    # from 1 to 5

pieces:
  crown: {count: 30, colour: darkorange, icon: star}

goal: 35 + difficulty * count(crowns)

abilities:
  baron_outbids: >-
    on bid do choose a random tile on offer where leading (neutral bids (highest_bid + 1))
    if roll(6) <= difficulty
  baron_moves_in: >-
    on your use of a tile do choose a random tile on offer where not has bids (neutral bids 1)

setup:
  replace set out players boats: set out 2 boats

routines:
  baron_opens:
    - choose a random tile on offer (neutral bids 2)
  baron_collects:
    - produce (count(tiles on offer where has bids and not leading)) crowns
  play_the_season:
    before take turns: do baron_opens
    after take turns: do baron_collects

seasons:
  winter:
    before take turns: [offer 2 from winter, do baron_opens]
    after take turns: do baron_collects

tests:
  the Baron answers a use with a bid, and gets a crown for the tile:
    given: {offer: [miner], boats: {}, draws: [miner, blue], players: [{name: Ann, screen: 2 red and 1 blue}]}
    steps: [Ann use home_1 1 red, Ann cannot bid miner 1 red, Ann cannot bid miner 1 blue, Ann pass, Ann has 1 crown]

  the Baron outbids on a low roll, and not on a high one:
    given: {offer: [miner], boats: {}, draws: [roll 3, miner, roll 4], players: [{name: Ann, screen: 3 red}]}
    steps: [Ann bid miner 1 red, Ann cannot bid miner 2 red, Ann bid miner 3 red, Ann pass, Ann owns miner, Ann has 0 crowns]

  reaching the goal wins:
    given: {players: [{name: Ann, points: 41, screen: 2 crowns}]}
    steps: [Ann wins]

  a crown more loses:
    given: {players: [{name: Ann, points: 41, screen: 3 crowns}]}
    steps: [nobody wins]
