# The rulebook gives what each of the first two tiles produces, but not the amounts, points, costs or roads.
tiles:
  shepherds_hut:
    name: Shepherd's hut
    deck: summer
    tags: [farm]
    roads: [1, 3, 5]    # stand-in figure
    use: produce 1 sheep and 1 wheat    # stand-in figure
    upgraded:
      cost: 1 stone and 1 wood    # stand-in figure
      use: produce 1 sheep and 2 wheat    # stand-in figure
      score: 3    # stand-in figure

  pigsty:
    deck: summer
    tags: [farm]
    roads: [2, 4, 5]    # stand-in figure
    use: produce 1 pig    # stand-in figure
    upgraded:
      cost: 2 stone and 1 wood    # stand-in figure
      use: produce 2 pigs    # stand-in figure
      score: 7    # stand-in figure

  boat_5a:
    deck: summer
    tags: [boat, farm]
    other_face: boat_5b
    water: [1, 4]
    ability: rule field.mixed = true

  boat_5b:
    deck: summer
    tags: [boat, farm]
    water: [1, 4]
    ability:
      - wheat counts as any resource when scoring but not here
      - any resource counts as wheat when scoring but not here

  boat_6a:
    deck: summer
    tags: [boat, farm]
    other_face: boat_6b
    water: [1, 4]
    ability: on take boat do produce 2 wheat

  boat_6b:
    deck: summer
    tags: [boat, farm]
    water: [1, 4]
    ability: on take boat do (produce 1 pig at home then produce 1 sheep at home)
