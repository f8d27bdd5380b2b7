# Spring: the mines and workshops that start a village.
tiles:
  alehouse:
    deck: spring
    roads: [1, 4, 5, 6]
    use: produce 1 random worker
    upgraded:
      cost: 1 iron and 1 stone and 1 wood
      use: produce 2 random workers

  apprentice_hall:
    deck: spring
    roads: [1, 2, 4, 5]
    use: produce 1 random skill
    upgraded:
      cost: 1 stone and 1 wood
      use: produce 2 random skills
      score: 3

  gold_mine:
    deck: spring
    roads: [1, 3, 4, 6]
    use: produce 1 gold
    upgraded:
      cost: 1 iron and 1 stone
      use: produce 2 gold
      score: 3

  key_mine:
    deck: spring
    roads: [1, 2, 3, 4]
    use: produce 1 iron
    upgraded:
      cost: 1 anvil
      use: produce 3 iron
      score: 3

  keystone_quarry:
    deck: spring
    roads: [1, 2, 4, 6]
    use: produce 1 stone
    upgraded:
      cost: 1 pick
      use: produce 3 stone
      score: 3

  keywood:
    deck: spring
    roads: [1, 2, 4, 5]
    use: produce 1 wood
    upgraded:
      cost: 1 saw
      use: produce 3 wood
      score: 3

  miner:
    deck: spring
    roads: [1, 3, 4, 5]
    use: produce 2 iron
    upgraded:
      cost: 1 anvil
      use: produce 1 gold and 1 iron
      score: 3

  peddler:
    deck: spring
    roads: [1, 2, 4, 6]
    use: pay 1 yellow then produce 1 green
    upgraded:
      cost: 1 gold
      use: pay 1 yellow then produce 2 green

  quarryman:
    deck: spring
    roads: [1, 3, 4, 6]
    use: produce 2 stone
    upgraded:
      cost: 1 pick
      use: produce 1 gold and 1 stone
      score: 3

  stable:
    deck: spring
    roads: [1, 3, 4, 5]
    use: transport 2 then upgrade 1
    upgraded:
      cost: 1 wood and 1 iron
      use: transport 4 then upgrade 2
      score: 5

  woodcutter:
    deck: spring
    roads: [1, 4, 5, 6]
    use: produce 2 wood
    upgraded:
      cost: 1 saw
      use: produce 1 gold and 1 wood
      score: 3

  workshop:
    deck: spring
    roads: [1, 2, 3, 4]
    use: produce 1 iron or 1 stone or 1 wood
    upgraded:
      cost: 2 resources
      use: produce 1 iron and 1 stone and 1 wood
      score: 3
