# Tiles that act on the auction.
extends: base
tiles:
  manor: {deck: spring, roads: [1, 4], score: 6, rules: {bid.min: 2, bid.raise: 2}}
  auctioneer: {deck: spring, roads: [1, 4], ability: rule bid.extra += 1}
  herald: {deck: spring, roads: [1, 4], ability: green counts as any worker when bidding}
  private_mine: {deck: spring, roads: [1, 4], use: produce 3 iron, rules: {use.who: owner}}
  ghost: {deck: spring, roads: [1, 4], use: choose a tile on offer where has bids (return the bid)}
  squatter: {deck: spring, roads: [1, 4], use: choose a tile on offer (neutral bids 2 red)}
  crier: {deck: spring, roads: [1, 4], use: offer 1 from autumn}
tests:
  a reserve price and a step of two:
    given: {offer: [manor], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 4 red}]}
    steps: [Ann cannot bid manor 1 red, Ann bid manor 2 red, Bob cannot bid manor 3 red, Bob bid manor 4 red]

  a bid that counts one more:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, at: [0, 0]}, {tile: auctioneer, at: [0, -1]}]}
        - {name: Bob, screen: 3 red}
    steps: [Ann bid miner 1 red, Bob cannot bid miner 2 red, Bob bid miner 3 red]

  green joins a red bid:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, screen: 1 red and 1 green, village: [{tile: home_2, at: [0, 0]}, {tile: herald, at: [0, -1]}]}
    steps: [Ann bid miner 1 red, Bob bid miner 1 red and 1 green, Ann pass, Bob pass, Bob owns miner]

  only its owner uses it:
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, screen: 1 red, village: [{tile: home_2, at: [0, 0]}, {tile: private_mine, at: [0, -1]}]}
    steps: [Ann cannot use private_mine 1 red, Ann pass, Bob use private_mine 1 red, private_mine holds 3 iron]

  the ghost sends a bid home:
    given:
      offer: [miner, keywood]
      players:
        - {name: Ann, screen: 3 red}
        - {name: Bob, screen: 1 blue, village: [{tile: home_2, at: [0, 0]}, {tile: ghost, at: [0, -1]}]}
    steps: [Ann bid miner 3 red, Bob use ghost 1 blue, Ann has 3 red, Ann bid miner 1 red]

  a neutral bid must be beaten:
    given:
      offer: [miner, keywood]
      players:
        - {name: Ann, screen: 1 blue, village: [{tile: home_1, at: [0, 0]}, {tile: squatter, at: [0, -1]}]}
        - {name: Bob, screen: 3 red}
    steps: [Ann use squatter 1 blue, Ann choose miner, Bob cannot bid miner 2 red, Bob bid miner 3 red]

  a tile comes up in the middle of a season:
    given:
      draws: [well]
      boats: {}
      players:
        - {name: Ann, screen: 1 blue, village: [{tile: home_1, at: [0, 0]}, {tile: crier, at: [0, -1]}]}
        - {name: Bob, screen: 1 red}
    steps: [Ann use crier 1 blue, Bob bid well 1 red]
