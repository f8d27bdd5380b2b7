# The village turns to the sea. Fish is a fifth resource: quick to catch, and worth little until it is
# sold, smoked or put on ice. The new tiles are shuffled into the usual decks.
extends: base
name: Harbour

pieces:
  fish: {family: resource, count: 30, colour: teal, icon: fish}

params:
  catch: 2         # what a fishing hut lands
  fish_price: 2    # in points, at the fish market

tiebreak:
  - count(fish)
