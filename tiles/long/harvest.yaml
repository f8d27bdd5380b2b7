# Harvest: farms that score together, and trades that turn a surplus into what is short.
tiles:
  cornfield:
    deck: harvest
    tags: [farm]
    copies: 3
    roads: [1, 3, 4]
    score: 2 + count(tiles where farm)
    upgraded:
      cost: 1 iron and 1 wood
      score: 6 + count(tiles where farm)

  orchard:
    deck: harvest
    tags: [farm]
    roads: [1, 2, 4]
    use: produce 1 wood then gain 1 point
    upgraded:
      cost: 1 saw
      use: produce 2 wood then gain 1 point
      score: 3

  sheepfold:
    deck: harvest
    tags: [farm]
    roads: [1, 4, 6]
    ability: on season end do produce 1 random worker
    upgraded:
      cost: 2 stone
      ability: on season end do produce 1 green
      score: 3

  cider_press:
    deck: harvest
    roads: [2, 4, 5]
    use: pay 1 wood then produce 2 random workers
    upgraded:
      cost: 1 iron and 1 stone
      use: pay 1 wood then produce 3 random workers
      score: 3

  corn_exchange:
    deck: harvest
    roads: [1, 3, 5]
    use: pay 2 same resources except gold then produce 2 gold
    upgraded:
      cost: 1 skill and 1 stone
      use: pay 2 same resources except gold then produce 3 gold
      score: 4

  harvest_supper:
    deck: harvest
    roads: [2, 3, 6]
    use: pay 2 workers then gain 5 points
    upgraded:
      cost: 1 gold and 1 wood
      use: pay 2 workers then gain 6 points
      score: 4

  hay_wain:
    deck: harvest
    roads: [1, 2, 5]
    use: transport (2 + count(tiles where farm)) then upgrade 1
    upgraded:
      cost: 2 wood
      use: transport (4 + count(tiles where farm)) then upgrade 2
      score: 5

  ploughwright:
    deck: harvest
    roads: [3, 4, 6]
    use: pay 1 iron then produce 1 any skill
    upgraded:
      cost: 2 iron
      use: pay 1 iron then produce 2 any skills
      score: 4

  threshing_floor:
    deck: harvest
    roads: [1, 5, 6]
    use: produce 1 stone and 1 wood
    upgraded:
      cost: 1 pick and 1 iron
      use: produce 1 gold and 1 stone and 1 wood
      score: 4

  tithe_barn:
    deck: harvest
    roads: [2, 4, 6]
    score: 4 per iron and stone and wood here
    upgraded:
      cost: 1 skill
      score: 7 per iron and stone and wood here
