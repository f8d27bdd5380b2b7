# Tiles that act on bids and on other tiles. Two join the offer in each season but winter.
extends: base
name: Market Day

decks:
  market: {colour: lightcoral, icon: coin}

routines:
  play_the_season:
    before take turns: offer 2 from market

tiles:
  auctioneer:
    deck: market
    roads: [1, 4]
    ability: rule bid.extra += 1

  herald:
    deck: market
    roads: [1, 3, 5]
    ability: [green counts as any worker when bidding, on win do produce 2 green]

  bailiff:
    deck: market
    roads: [1, 2, 4]
    use: choose a tile on offer where has bids and not leading (return the bid) then gain 1 point

  heckler:
    deck: market
    roads: [2, 4, 6]
    use: choose a tile on offer where has bids and not leading (neutral bids (highest_bid + 1))
    score: 2

  broker:
    deck: market
    roads: [1, 4, 5]
    use: pay 1 skill then choose a tile on offer where other and not has bids (win this tile)

  carter:
    deck: market
    roads: [1, 2, 4, 5]
    use: each tile where adjacent (produce 1 wood here)
    upgraded: {cost: 1 iron, use: each tile where adjacent (produce 1 gold here), score: 3}

  surveyor:
    deck: market
    roads: [1, 3, 4]
    use: choose a tile of yours where other and not home (produce 1 stone here then rebuild this tile)
    score: 2

  toll_gate:
    deck: market
    roads: [1, 4]
    ability: on rival use of a tile do gain 1 point

  market_cross:
    deck: market
    roads: [1, 2, 3, 4, 5, 6]
    score: count(tiles where in line)

tests:
  the auctioneer's bid counts one more:
    given: {offer: [miner], players: [{name: Ann, screen: 1 red, village: [home_1, {tile: auctioneer, at: [0, -1]}]}, {name: Bob, screen: 3 red}]}
    steps: [Ann bid miner 1 red, Bob cannot bid miner 2 red, Bob bid miner 3 red]

  the herald's green workers join any bid:
    given: {offer: [miner], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 1 red and 1 green, village: [home_2, {tile: herald, at: [0, -1]}]}]}
    steps: [Ann bid miner 1 red, Bob bid miner 1 red and 1 green, Ann pass, Bob pass, Bob owns miner]

  the bailiff sends a bid home, and the heckler outbids it:
    given: {offer: [miner, bailiff, heckler], players: [{name: Ann, screen: 3 red}, {name: Bob, screen: 2 blue}]}
    steps: [Ann bid miner 2 red, Bob use bailiff 1 blue, Ann has 3 red, Ann bid miner 1 red, Bob use heckler 1 blue, Ann cannot bid miner 2 red]

  the broker sells a tile that nobody has bid for:
    given: {offer: [miner, broker], players: [{name: Ann, screen: 1 red and 1 saw}, {name: Bob}]}
    steps: [Ann use broker 1 red, Ann owns miner, Ann has 0 skills]

  the carter supplies its neighbours, and a rival pays the toll:
    given:
      players: [{name: Ann, screen: 1 red}, {name: Bob, village: [home_2, {tile: carter, at: [0, -1]}, {tile: toll_gate, at: [0, -2]}]}]
    steps: [Ann use carter 1 red, home_2 holds 1 wood, toll_gate holds 1 wood, Bob scores 1]

  the surveyor moves the market cross into line:
    given:
      players: [{name: Ann}, {name: Bob, screen: 1 red, village: [home_2, {tile: surveyor, at: [0, -1]}, {tile: market_cross, at: [1, 0]}]}]
    steps: [Bob scores 3, Ann pass, Bob use surveyor 1 red, "Bob place market_cross 0,-2", market_cross holds 1 stone, Bob scores 4]
