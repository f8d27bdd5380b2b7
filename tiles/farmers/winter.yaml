tiles:
  bakery:
    deck: winter
    tags: [farm]
    roads: [5]
    score: 4 per resource and wheat and skill

  granary:
    deck: winter
    tags: [farm]
    roads: [1]
    score: 3 per 2 wheat

  hillside:
    deck: winter
    tags: [farm]
    roads: [4]
    score: count(tiles where hillside or linked(field, here))

  weaver:
    deck: winter
    tags: [farm]
    roads: [3]
    ability: rule sheep_points = 3

  truffle_orchard:
    deck: winter
    tags: [farm]
    roads: [2]
    ability: rule pig_points = 5

  dairy:
    deck: winter
    tags: [farm]
    roads: [6]
    ability: rule cow_points = 7
