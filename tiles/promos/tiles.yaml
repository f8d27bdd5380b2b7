tiles:
  storyteller:
    deck: spring
    roads: [2, 4, 5, 6]
    numbers: {worker_icons: 1}
    use: produce 1 random worker or 1 random skill
    upgraded:
      cost: 1 stone and 1 iron
      use: produce 1 random worker and 1 random skill

  trader:
    deck: summer
    roads: [2, 3, 6]
    numbers: {worker_icons: 1}
    use: pay 1 skill then produce 1 green
    upgraded:
      cost: 1 gold
      numbers: {worker_icons: 2}
      use: pay 1 skill then produce 2 green
      score: 3

  sorcerer:
    deck: summer
    roads: [4, 5]
    numbers: {worker_icons: 1}
    use: use a tile where adjacent
    upgraded:
      cost: 2 skills
      use: use a tile
      score: 5

  developer:
    deck: summer
    roads: [1, 4, 6]
    score: 2 * total(printed upgrade where adjacent)
    upgraded:
      cost: 1 wood
      score: 3 * total(printed upgrade where adjacent)

  boat_7a:
    deck: summer
    tags: [boat]
    other_face: boat_7b
    water: [1, 4]
    ability: rule produce.anywhere = true

  boat_7b:
    deck: summer
    tags: [boat]
    water: [1, 4]
    ability: on take boat do produce 1 iron and 1 stone and 1 wood at home

  talton_lodge:
    deck: autumn
    roads: [3, 4]
    score: total(worker_icons)
    upgraded:
      cost: 2 workers
      score: 2 * total(worker_icons)

  emporium:
    deck: winter
    roads: [2]
    numbers: {worker_icons: 3}
    score: 3 per 1 green and 2 workers

  monument:
    deck: winter
    roads: [6]
    score: 4 per 1 gold and 2 resources

  beekeeper:
    deck: winter
    roads: [4]
    score: 2 * count(tiles where adjacent)

  the_glade:
    deck: winter
    roads: [6]
    score: 5 * count(tiles where adjacent and summer)

  the_glade_in_winter:
    deck: winter
    roads: [6]
    score: 3 * count(tiles where adjacent and (winter or turn_order or (boat and not summer)))

  keyside:
    deck: winter
    roads: [3]
    water: [1, 4]
    ability: on win do produce 3 gold and 3 iron and 3 stone and 3 wood at home

  delivery_man:
    deck: winter
    roads: [2]
    score: longest_path(road, here)
