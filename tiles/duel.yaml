# Two players and a stranger, whose neutral bids leave no bargains. A pass is final, so choose its moment.
extends: base
name: Keyflower Duel
players: [2]

rules:
  pass.final: true

abilities:
  no_leftovers: on pass do each tile on offer where not has bids (neutral bids 1)

routines:
  stranger_bids:
    - start player (choose a random tile on offer (neutral bids 2))
    - start player (choose a random tile on offer where not has bids (neutral bids 1))
  play_the_season:
    before take turns: do stranger_bids

seasons:
  winter:
    before take turns: [offer 2 from winter, do stranger_bids]

tests:
  the stranger opens each season with two bids:
    given:
      boats: {}
      players: [{name: Ann}, {name: Bob, screen: 3 red and 2 blue}]
      draws: [brewer, carpenter, farrier, mason, smelter, tavern, brewer, red, mason, blue]
    steps: [Ann pass, Bob pass, season is summer, Bob cannot bid brewer 2 red, Bob cannot bid mason 1 blue, Bob bid brewer 3 red]

  a pass is final, and raises the price of what is left:
    given: {offer: [miner], draws: [red], players: [{name: Ann, screen: 3 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann pass, Bob cannot bid miner 1 red, Bob bid miner 2 red, Bob is next, Bob pass, Bob owns miner]
