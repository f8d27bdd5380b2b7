# Summer: trades, and four boats that show one of two faces.
tiles:
  brewer:
    deck: summer
    roads: [2, 5, 6]
    use: pay 1 skill then produce 2 random workers
    upgraded:
      cost: 1 stone and 1 iron
      use: pay 1 skill then produce 3 random workers
      score: 3

  carpenter:
    deck: summer
    roads: [1, 2, 5]
    use: pay 1 saw then produce 3 wood
    upgraded:
      cost: 3 wood
      use: pay 1 saw then produce 3 gold
      score: 7

  farrier:
    deck: summer
    roads: [3, 4, 6]
    use: transport 3 then upgrade 1
    upgraded:
      cost: 2 resources
      use: transport 5 then upgrade 2
      score: 5

  hiring_fair:
    deck: summer
    roads: [1, 3, 6]
    use: pay 1 skill then produce 2 random skills
    upgraded:
      cost: 1 wood and 1 iron
      use: pay 1 skill then produce 3 random skills
      score: 5

  mason:
    deck: summer
    roads: [3, 5, 6]
    use: pay 1 pick then produce 3 stone
    upgraded:
      cost: 3 stone
      use: pay 1 pick then produce 3 gold
      score: 7

  smelter:
    deck: summer
    roads: [1, 4, 5]
    use: pay 1 anvil then produce 3 iron
    upgraded:
      cost: 3 iron
      use: pay 1 anvil then produce 3 gold
      score: 7

  store:
    deck: summer
    roads: [1, 3, 4]
    use: pay 1 blue then produce 1 green
    upgraded:
      cost: 1 gold
      use: pay 1 blue then produce 2 green
      score: 3

  tavern:
    deck: summer
    roads: [2, 3, 5]
    use: pay 1 worker then produce 2 random workers
    upgraded:
      cost: 1 iron and 1 stone and 1 wood
      use: pay 1 worker then produce 3 random workers

  boat_1a:
    deck: summer
    tags: [boat]
    other_face: boat_1b
    water: [1, 4]
    ability: on take boat do produce 2 random workers

  boat_1b:
    deck: summer
    tags: [boat]
    water: [1, 4]
    ability: on take boat do produce 1 green

  boat_2a:
    deck: summer
    tags: [boat]
    other_face: boat_2b
    water: [1, 4]
    ability:
      - rule transport.over = any
      - rule build.match_edges = false

  boat_2b:
    deck: summer
    tags: [boat]
    water: [1, 4]
    ability:
      - rule transport.factor *= 2
      - rule upgrade.factor *= 2

  boat_3a:
    deck: summer
    tags: [boat]
    other_face: boat_3b
    water: [1, 4]
    ability: any resource counts as any resource when upgrading

  boat_3b:
    deck: summer
    tags: [boat]
    water: [1, 4]
    ability: any resource counts as any resource when scoring

  boat_4a:
    deck: summer
    tags: [boat]
    other_face: boat_4b
    water: [1, 4]
    ability: rule bid.recolour = workers except green

  boat_4b:
    deck: summer
    tags: [boat]
    water: [1, 4]
    ability: rule use.mixed = true
