# The rulebook gives what each of these tiles produces, but not the amounts, the points, the costs or the roads.
tiles:
  cow_shed:
    deck: autumn
    tags: [farm]
    roads: [1, 4]    # stand-in figure
    use: produce 1 cow    # stand-in figure
    upgraded:
      cost: 1 iron and 1 stone and 2 wood    # stand-in figure
      use: produce 2 cows    # stand-in figure
      score: 10    # stand-in figure

  piggery:
    deck: autumn
    tags: [farm]
    roads: [2, 4]    # stand-in figure
    use: produce 1 pig and 1 wheat    # stand-in figure
    upgraded:
      cost: 1 stone and 1 resource    # stand-in figure
      use: produce 1 pig and 2 wheat    # stand-in figure
      score: 5    # stand-in figure

  ranch:
    deck: autumn
    tags: [farm]
    roads: [3, 6]    # stand-in figure
    use: produce 1 cow and 1 wheat    # stand-in figure
    upgraded:
      cost: 2 wood and 1 resource    # stand-in figure
      use: produce 1 cow and 2 wheat    # stand-in figure
      score: 7    # stand-in figure

  sheep_shelter:
    deck: autumn
    tags: [farm]
    score: 1 per sheep here    # stand-in figure
    upgraded:
      cost: 1 saw    # stand-in figure
      score: 2 per sheep here    # stand-in figure
