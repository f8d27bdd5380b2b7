# The published variant that gives less practised players a green worker. Seat them first, and say how many
# they are, as in: --set beginners=2. It combines with any other pack.
extends: tabletop
name: Mixed ability

params:
  beginners: 1

setup: {add: produce 1 green if seat <= beginners}
