# Autumn: places to store resources and to spend them.
tiles:
  barn:
    deck: autumn
    roads: [4, 5]
    score: 1 per resource here
    upgraded:
      cost: 1 skill
      score: 2 per resource here

  blacksmith:
    deck: autumn
    roads: [1, 6]
    score: 2 per iron here
    upgraded:
      cost: 1 anvil
      score: 3 per iron here

  fair:
    deck: autumn
    roads: [2, 3]
    use: pay 1 red then produce 1 green
    upgraded:
      cost: 1 gold
      use: pay 1 red then produce 2 green
      score: 5

  forge:
    deck: autumn
    roads: [4, 6]
    score: 3
    upgraded:
      cost: 3 iron
      score: 10

  goldsmith:
    deck: autumn
    roads: [2, 5]
    upgraded:
      cost: 2 gold
      score: 7

  inn:
    deck: autumn
    roads: [2, 4]
    use: produce 1 random worker
    upgraded:
      cost: 1 skill and 1 resource
      use: produce 3 random workers

  sawmill:
    deck: autumn
    roads: [1, 4]
    score: 3
    upgraded:
      cost: 3 wood
      score: 10

  sculptor:
    deck: autumn
    roads: [3, 6]
    score: 3
    upgraded:
      cost: 3 stone
      score: 10

  stone_yard:
    deck: autumn
    roads: [1, 5]
    score: 2 per stone here
    upgraded:
      cost: 1 pick
      score: 3 per stone here

  timber_yard:
    deck: autumn
    roads: [3, 5]
    score: 2 per wood here
    upgraded:
      cost: 1 saw
      score: 3 per wood here

  wainwright:
    deck: autumn
    roads: [2, 6]
    use: transport 4 then upgrade 2
    upgraded:
      cost: 2 resources
      use: transport 6 then upgrade 2
      score: 5

  well:
    deck: autumn
    roads: [1, 3]
    score: 3
    upgraded:
      cost: 3 resources
      score: 7
