# Summer: the trades of the waterfront, and one more boat with two faces.
tiles:
  smokehouse:
    deck: summer
    roads: [1, 3, 4]
    use: (pay 2 fish or 1 wood) then produce 2 gold
    upgraded:
      cost: 2 wood
      use: (pay 2 fish or 1 wood) then produce 3 gold
      score: 5

  customs_house:
    deck: summer
    tags: [quay]
    roads: [1, 2, 6]
    water: [4]
    use: produce 2 same resources except gold then owner (gain 1 point)
    upgraded:
      cost: 1 iron and 1 stone
      use: produce 2 same resources except gold then owner (produce 1 gold)
      score: 4

  press_gang:
    deck: summer
    players: [3, 4, 5, 6]
    roads: [2, 4, 5]
    note: A hot meal, and he wakes up at sea.
    use: pay 1 fish then take 2 random workers from a rival
    rules: {use.times: 2}
    upgraded:
      cost: 2 iron
      use: take 1 random worker from a rival
      score: 5

  shipwright:
    deck: summer
    roads: [1, 4, 6]
    use: pay 1 skill and 2 wood then upgrade 1 free
    upgraded:
      cost: 1 saw and 1 iron
      use: pay 2 wood then upgrade 1 free
      score: 4

  lighthouse:
    deck: summer
    tags: [quay]
    roads: [1, 2]
    water: [4, 5]
    note: It brings your people home, and everybody's boats.
    ability: rule bid.losers = returned
    upgraded:
      cost: 3 stone
      ability:
        - rule bid.losers = returned
        - on upgrade do each player (produce 1 fish)
      score: 8

  pilot_cutter:
    deck: summer
    tags: [boat]
    other_face: trawler
    water: [1, 4]
    note: No road leads to a boat, so its fish stay aboard until they are spent or scored.
    ability: on outbid do produce 1 fish

  trawler:
    deck: summer
    tags: [boat]
    water: [1, 4]
    ability:
      - on take boat do produce 2 fish
      - fish counts as any resource except gold when paying or upgrading
