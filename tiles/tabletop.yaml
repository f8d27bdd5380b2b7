# The places where the printed rulebook differs from the base pack.
extends: base
name: Keyflower, as printed

rules:
  bid.losers: returned
  use.first_max: 6
  bid.paid: before_boats
  marker.scores: if_won

pieces:
  green: {returns: blind}    # spent green workers go into the bag

change:
  sea_breese: {players: [3, 4, 5, 6]}
  flipper: {players: [4, 5, 6]}
  ianvincible: {players: [5, 6]}
  white_wind: {players: [6]}

tests:
  a losing bid goes back behind the screen:
    given:
      offer: [miner]
      players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 2 red}]
    steps: [Ann bid miner 1 red, Bob bid miner 2 red, Ann pass, Bob pass, Ann has 1 red, Bob has 0 red]

  two players always have the same two boats:
    given:
      season: winter
      players: [{name: Ann}, {name: Bob}]
    steps: [Ann pass, Bob pass, Ann take keyflower, Bob owns sea_bastion]

  a spent green worker can be drawn from the bag:
    given:
      offer: [tavern]
      boats: {}
      players:
        - {name: Ann, screen: 1 red and 1 green}
        - {name: Bob, screen: 40 blue and 39 red and 40 yellow}    # so the bag is empty
    steps:
      - Ann use tavern 1 red
      - Ann has 0 green
      - Bob use tavern 2 red
      - Bob choose 1 blue
      - Bob has 1 green

  a first use takes up to six workers:
    given:
      offer: [miner]
      players: [{name: Ann, screen: 7 red}, {name: Bob}]
    steps: [Ann cannot use miner 7 red, Ann use miner 6 red]

  boat 1a draws after every winning bid is back in the bag:
    given:
      boats: {keyflower: null, sea_bastion: null}
      players:
        - {name: Ann, village: [home_1, {tile: boat_1a, at: [0, 1]}]}
        - {name: Bob, screen: 40 red and 40 blue and 40 yellow}
    steps: [Ann pass, Bob bid turn_order_1 2 red, Ann pass, Bob pass, Bob take keyflower, Ann has 2 red]

  a marker that nobody bid for is not wild:
    given:
      season: winter
      boats: {}
      players: [{name: Ann}, {name: Bob}]
    steps: [Ann pass, Bob pass, game is over, Bob scores 0]

  a marker that was won is wild:
    given:
      season: winter
      boats: {}
      players: [{name: Ann}, {name: Bob, screen: 1 red}]
    steps: [Ann pass, Bob bid turn_order_1 1 red, Ann pass, Bob pass, "Bob place turn_order_1 0,1", game is over, Bob scores 2]
