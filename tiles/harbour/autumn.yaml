# Autumn: where the catch turns into points.
tiles:
  fish_market:
    deck: autumn
    roads: [1, 3]
    use: up to 3 times (pay 1 fish then gain fish_price points)
    upgraded:
      cost: 1 gold and 1 stone
      ability: on use do produce 1 fish
      score: 3

  ice_house:
    deck: autumn
    roads: [2, 5]
    score: 3 per 2 fish here
    upgraded:
      cost: 1 pick
      ability: on produce fish do transport 1
      score: 5 per 2 fish here

  salt_pans:
    deck: autumn
    tags: [quay]
    roads: [1, 6]
    water: [4]
    note: Whoever salts the fish that lie here gets the gold.
    use: pay 2 fish here then produce 3 gold
    ability: on win do produce 2 fish here
    upgraded:
      cost: 2 stone
      ability: on season end do gain min(count(fish here), 4) points
      score: 4

  dry_dock:
    deck: autumn
    tags: [quay]
    roads: [2, 6]
    water: [4]
    ability: rule upgrade.discount += 1
    upgraded:
      cost: 2 iron and 2 wood
      score: 7

  regatta:
    deck: autumn
    tags: [quay]
    roads: [1, 2]
    water: [4]
    note: The bigger the crowd, the better. Nobody sails in winter.
    use: (gain (1 + players / 2) points then each rival (produce 1 fish)) if not season is winter
    upgraded:
      cost: 2 fish
      use: gain (1 + players / 2) points
      score: 4
