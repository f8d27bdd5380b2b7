tiles:
  assayer:
    deck: spring
    tags: [market]
    roads: [1, 2, 3, 6]
    use: produce 1 contract or 1 iron or 1 stone
    upgraded:
      cost: 1 pick
      use: produce 1 iron and 1 stone and 1 contract
      score: 3

  bookkeeper:
    deck: summer
    tags: [market]
    roads: [2, 4, 5]
    use: produce 1 contract or 1 random skill
    upgraded:
      cost: 1 iron and 1 resource
      use: produce 1 random skill then produce 1 contract
      score: 3

  merchant:
    deck: autumn
    tags: [market]
    roads: [3, 4]
    use: produce 1 contract
    upgraded:
      cost: 1 stone and 1 resource
      use: produce 2 contracts
      score: 3

  artisan:
    deck: winter
    tags: [market]
    roads: [5]
    score: 2 * count(tiles where upgraded)

  builder:
    deck: winter
    tags: [market]
    roads: [1]
    score: 3 * count(extensions)

  muleteer:
    deck: winter
    tags: [market]
    roads: [3]
    score: 3 per unfinished contract
