# Each player starts with one home. Whoever has the first of these in play starts the game.
tiles:
  home_1:
    deck: home
    roads: [1, 2, 3, 5, 6]
    water: [4]
    use: transport 1 then upgrade 1
    upgraded:
      cost: 1 stone and 1 wood
      use: transport 2 then upgrade 1
      score: 5

  home_2:
    deck: home
    roads: [1, 2, 3, 4, 6]
    water: [5]
    use: transport 1 then upgrade 1
    upgraded:
      cost: 1 iron and 1 stone
      use: transport 2 then upgrade 1
      score: 5

  home_3:
    deck: home
    roads: [2, 3, 4, 5, 6]
    water: [1]
    use: transport 1 then upgrade 1
    upgraded:
      cost: 1 wood and 1 iron
      use: transport 2 then upgrade 1
      score: 5

  home_4:
    deck: home
    roads: [1, 2, 3, 4, 5]
    water: [6]
    use: transport 1 then upgrade 1
    upgraded:
      cost: 1 wood and 1 stone
      use: transport 2 then upgrade 1
      score: 5

  home_5:
    deck: home
    roads: [1, 3, 4, 5, 6]
    water: [2]
    use: transport 1 then upgrade 1
    upgraded:
      cost: 1 stone and 1 iron
      use: transport 2 then upgrade 1
      score: 5

  home_6:
    deck: home
    roads: [1, 2, 4, 5, 6]
    water: [3]
    use: transport 1 then upgrade 1
    upgraded:
      cost: 1 iron and 1 wood
      use: transport 2 then upgrade 1
      score: 5
