# A pack of Keyflower tiles. "kfdsl check" finds its mistakes, and "kfdsl test" runs its tests.
format: 1
extends: base

# New tiles.
tiles:
  sample:
    deck: spring
    roads: [1, 2, 3]    # edges 1 to 6, clockwise from the top
    use: produce 2 wood
    upgraded:
      cost: 2 wood
      use: produce 3 wood
      score: 3

# Scenarios for "kfdsl test": a position, then moves and what must hold after them.
tests:
  using the sample produces wood:
    given:
      offer: [sample]
      players:
        - {name: Ann, screen: 2 blue}
        - {name: Bob}
    steps:
      - Ann use sample 1 blue
      - Ann has 1 blue
      - home_1 holds 2 wood
