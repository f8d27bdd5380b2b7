# A short game in which every kind of decision comes up.
extends: base
players: [2]

decks:
  trial: {colour: plum}

rules:
  use.mixed: true
  transport.over: any
  build.match_edges: false
  score.allocation: by_hand

tiles:
  bazaar:
    deck: trial
    roads: [1, 2, 3, 4, 5]
    use: (produce 1 iron or gain 1 point) then produce 1 any skill then may (take 1 random worker from a rival)
  granary:
    deck: trial
    roads: [1, 2]
    score: 2 per stone
  pond:
    deck: trial
    roads: [1]

change:
  home_1: &home {roads: [1, 2, 3, 4, 5, 6], water: null, upgraded: {cost: 1 wood}}
  home_2: *home
  home_3: *home
remove: [home_4, home_5, home_6]

setup:
  - deal the homes
  - set out players boats
  - produce 6 red and 6 blue and 2 wood and 1 gold and 2 stone
  - draft 2 from winter

seasons:
  spring:
    - load the boats
    - offer 3 from trial
    - take turns
    - settle the bids
    - take the cargo
    - build
    - transport 1
    - choose tiles to offer
  summer: null
  autumn: null
  winter: null
