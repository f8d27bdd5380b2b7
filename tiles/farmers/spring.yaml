# The rulebook gives what each of these tiles produces, but not the amounts, the points, the costs or the roads.
tiles:
  farm_yard:
    deck: spring
    tags: [farm]
    roads: [1, 2, 4, 5]    # stand-in figure
    use: produce 1 sheep or 1 wheat or 1 random skill    # stand-in figure
    upgraded:
      cost: 1 wood and 1 stone    # stand-in figure
      use: produce 1 sheep and 1 wheat and 1 random skill    # stand-in figure
      score: 3    # stand-in figure

  paddock:
    deck: spring
    tags: [farm]
    roads: [1, 3, 4, 6]    # stand-in figure
    use: produce 1 wheat then transport 3 then upgrade 1    # stand-in figure
    upgraded:
      cost: 1 wood    # stand-in figure
      use: produce 2 wheat then transport 3 then upgrade 1    # stand-in figure
      score: 3    # stand-in figure

  sheep_fold:
    deck: spring
    tags: [farm]
    roads: [2, 3, 5, 6]    # stand-in figure
    use: produce 1 sheep    # stand-in figure
    upgraded:
      cost: 2 wood    # stand-in figure
      use: produce 2 sheep    # stand-in figure
      score: 5    # stand-in figure

  wheat_field:
    deck: spring
    tags: [farm]
    roads: [1, 2, 3, 5]    # stand-in figure
    use: produce 2 wheat    # stand-in figure
    upgraded:
      cost: 1 iron    # stand-in figure
      use: produce 3 wheat    # stand-in figure
      score: 3    # stand-in figure
