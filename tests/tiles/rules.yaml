# The rules of the base game, beyond the worked examples in tests/cases/rules.yaml.
extends: base
tests:
  the first workers fix the colour, for bids and uses alike:
    given:
      offer: [miner, keywood]
      players: [{name: Ann, screen: 3 red and 3 blue}, {name: Bob, screen: 3 red and 3 blue}]
    steps:
      - Ann cannot use miner 1 red and 1 blue
      - Ann use miner 1 red
      - Bob cannot bid miner 1 blue
      - Bob bid keywood 1 blue
      - Ann cannot use keywood 1 red
      - Ann use keywood 1 blue

  a tile has no colour in the next season:
    given:
      boats: {}
      players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 1 blue}]
    steps: [Ann use home_1 1 red, Bob pass, Ann pass, season is summer, Bob use home_1 1 blue]

  one who passed may act again, until all pass in a row:
    given:
      offer: [miner]
      players: [{name: Ann, screen: 2 red}, {name: Bob}, {name: Cy, screen: 1 red}]
    steps:
      - Ann pass
      - Bob pass
      - Cy bid miner 1 red
      - Ann bid miner 2 red
      - Bob pass
      - Cy pass
      - Ann cannot take keyflower
      - Ann pass
      - Ann owns miner

  a bid has no maximum, and a leader may raise but not lower it:
    given:
      offer: [miner]
      players: [{name: Ann, screen: 20 red}, {name: Bob}]
    steps:
      - Ann bid miner 12 red
      - Bob pass
      - Ann cannot bid miner 11 red
      - Ann cannot bid miner 21 red
      - Ann cannot use miner 3 red from miner
      - Ann bid miner 20 red
      - Ann has 0 red

  only workers bid, and only on the offer and the turn-order tiles in play:
    given:
      boats: {keyflower: null}
      players: [{name: Ann, screen: 1 red and 1 saw}, {name: Bob}]
    steps:
      - Ann cannot bid home_2 1 red
      - Ann cannot bid keyflower 1 red
      - Ann cannot bid miner 1 red
      - Ann cannot bid turn_order_2 1 red
      - Ann cannot bid turn_order_1 1 saw
      - Ann cannot bid turn_order_1 0 red
      - Ann cannot use turn_order_1 1 red
      - Ann cannot use miner 1 red
      - Ann bid turn_order_1 1 red

  outbid groups join each other and workers from the screen:
    given:
      offer: [miner, keywood, inn]
      players: [{name: Ann, screen: 4 red and 1 blue}, {name: Bob, screen: 5 red}]
    steps:
      - Ann bid miner 1 red
      - Bob bid miner 2 red
      - Ann bid keywood 2 red
      - Bob bid keywood 3 red
      - Ann cannot bid inn 2 red from miner and keywood
      - Ann cannot bid inn 1 blue from miner
      - Ann cannot bid inn 5 red from miner and keywood
      - Ann bid inn 4 red from miner and keywood
      - Ann has 0 red

  an outbid group joins another to take the lead back:
    given:
      offer: [miner, keywood]
      players: [{name: Ann, screen: 3 red}, {name: Bob, screen: 5 red}]
    steps:
      - Ann bid miner 1 red
      - Bob bid miner 2 red
      - Ann bid keywood 2 red
      - Bob bid keywood 3 red
      - Ann bid miner 3 red from keywood
      - Bob pass
      - Ann pass
      - Ann owns miner
      - Bob owns keywood

  each use takes more workers, up to six in a season:
    given:
      offer: [keywood, miner]
      players: [{name: Ann, screen: 20 red}, {name: Bob, screen: 20 red}]
    steps:
      - Ann use keywood 1 red
      - Bob cannot use keywood 1 red
      - Bob use keywood 2 red
      - Ann cannot use keywood 4 red
      - Ann use keywood 3 red
      - Bob cannot use keywood 4 red
      - Bob use miner 1 red
      - Ann cannot use miner 6 red
      - Ann use miner 5 red

  a paid piece cannot be drawn straight back:
    given:
      boats: {}
      offer: [hiring_fair]
      players:
        - {name: Ann, screen: 1 red and 1 saw}
        - {name: Bob, screen: 16 anvil and 16 pick and 15 saw and 2 red}
    steps:
      - Ann use hiring_fair 1 red
      - Ann has 0 skills
      - Bob use hiring_fair 2 red
      - Bob choose 1 anvil
      - Bob has 15 anvil and 16 saw

  a short pool gives what it has, and a use that yields nothing is legal:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, screen: 2 red, village: [{tile: home_2, holds: 23 iron}]}
    steps: [Ann use miner 1 red, home_1 holds 1 iron, Bob use miner 2 red, home_2 holds 23 iron]

  random workers are never green:
    given:
      boats: {}
      offer: [alehouse]
      players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 40 blue and 39 red and 40 yellow}]
    steps: [Ann use alehouse 1 red, Ann has 0 workers]

  a spent green returns to the supply:
    given:
      boats: {}
      offer: [tavern, peddler]
      players: [{name: Ann, screen: 20 green}, {name: Bob, screen: 1 yellow and 1 red}]
    steps: [Ann use tavern 1 green, Ann has 18 green, Bob use peddler 1 red, Bob has 1 green]

  a price cannot be paid with gold or with the marker:
    given:
      offer: [carpenter, brewer]
      players:
        - {name: Ann, screen: 1 red and 1 start_marker, village: [{tile: home_1, holds: 3 gold}]}
        - {name: Bob}
    steps: [Ann cannot use carpenter 1 red, Ann cannot use brewer 1 red]

  transport acts on the user's own village, along roads that both tiles show:
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - {tile: home_1, holds: 2 iron}
            - {tile: key_mine, at: [0, -1]}
            - {tile: well, at: [1, 0]}
            - {tile: boat_1a, at: [0, 1]}
        - name: Bob
          village: [{tile: home_2, holds: 1 wood}, {tile: stable, at: [0, -1]}]
    steps:
      - Ann use stable 1 red
      - Ann cannot move wood home_2 stable
      - Ann cannot move iron home_1 well
      - Ann cannot move iron home_1 boat_1a
      - Ann move iron home_1 key_mine
      - Ann done
      - Bob is next

  an upgraded tile keeps its turn, its other resources and its workers:
    given:
      boats: {}
      players:
        - name: Ann
          screen: 1 red and 1 blue and 1 anvil
          village: [{tile: home_1}, {tile: key_mine, at: [0, -1], turn: 3}]
        - {name: Bob, screen: 2 red}
    steps:
      - Ann use key_mine 1 red
      - Bob pass
      - Ann use home_1 1 blue
      - Ann upgrade key_mine
      - key_mine holds 1 iron
      - Bob cannot use key_mine 1 red
      - Bob use key_mine 2 red
      - home_2 holds 3 iron
      - Ann pass
      - Bob pass
      - Ann has 3 red and 1 blue

  the payer chooses between gold and the resource itself:
    given:
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, holds: 1 gold and 1 stone and 1 wood}]}
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann cannot upgrade home_1 paying 1 gold
      - Ann upgrade home_1 paying 1 gold and 1 wood
      - home_1 holds 1 stone and 1 resource

  the workers on a tile go to its winner, and to the pools if nobody bid:
    given:
      offer: [miner, keywood]
      boats: {}
      players: [{name: Ann, screen: 2 red and 1 blue}, {name: Bob, screen: 1 red}]
    steps:
      - Ann use miner 2 red
      - Bob bid miner 1 red
      - Ann use keywood 1 blue
      - Bob pass
      - Ann pass
      - Ann has 0 workers
      - Bob has 2 red and 2 workers
      - Bob place miner 0,-1
      - Bob cannot bid keywood 1 red

  a losing bid on a turn-order tile is lost too:
    given:
      boats: {}
      players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 3 red}]
    steps:
      - Ann bid turn_order_1 1 red
      - Bob bid turn_order_1 2 red
      - Ann pass
      - Bob pass
      - Ann has 0 workers
      - Bob has 1 red and 1 start_marker
      - Bob bid turn_order_1 1 red

  a winner of two turn-order tiles takes one boat, and the rest follow the new start player:
    given:
      boats: {keyflower: 1 anvil, flipper: 1 pick, sea_breese: 1 saw, white_wind: 1 blue}
      players: [{name: Ann}, {name: Bob}, {name: Cy, screen: 2 red}, {name: Di}]
    steps:
      - Ann pass
      - Bob pass
      - Cy bid turn_order_1 1 red
      - Di pass
      - Ann pass
      - Bob pass
      - Cy bid turn_order_3 1 red
      - Di pass
      - Ann pass
      - Bob pass
      - Cy pass
      - Cy take keyflower
      - Di cannot take keyflower
      - Di take flipper
      - Ann take sea_breese
      - Bob has 1 blue
      - Cy has 1 anvil and 1 start_marker and 2 pieces
      - Cy is next

  without a bid for the marker, the old start player counts and then passes it on:
    given:
      boats: {keyflower: 1 anvil, flipper: 1 pick, sea_breese: 1 saw}
      players: [{name: Ann, screen: 1 red}, {name: Bob}, {name: Cy, screen: 1 start_marker}]
    steps:
      - Cy pass
      - Ann bid turn_order_1 1 red
      - Bob pass
      - Cy pass
      - Ann pass
      - Ann take keyflower
      - Cy has 1 start_marker
      - Cy take flipper
      - Ann has 1 start_marker
      - Ann is next

  touching edges must agree, and tiles are placed in any order:
    given:
      season: summer
      offer: [boat_1a, keythedral]
      boats: {}
      players: [{name: Ann, screen: 2 red}, {name: Bob}]
    steps:
      - Ann bid keythedral 1 red
      - Bob pass
      - Ann bid boat_1a 1 red
      - Bob pass
      - Ann pass
      - Ann cannot place boat_1a 0,-1
      - Ann cannot place boat_1a 0,1 turn 1
      - Ann place boat_1a 0,1 turn 3
      - Ann cannot place keythedral 0,-1
      - Ann cannot place keythedral 0,0
      - Ann cannot place keythedral 0,-2
      - Ann cannot place keythedral 0,2
      - Ann cannot place boat_1a 1,1
      - Ann place keythedral 0,-1 turn 1
      - season is autumn

  after autumn each player offers at least one winter tile, and the rest leave the game:
    given:
      season: autumn
      boats: {}
      players:
        - {name: Ann, screen: 1 red, hand: [scholar, scribes]}
        - {name: Bob, screen: 1 red, hand: [windmill, jeweller, keythedral]}
    steps:
      - Ann pass
      - Bob pass
      - Bob cannot pass
      - Bob cannot offer scholar
      - Bob offer windmill and keythedral
      - Ann offer scribes
      - season is winter
      - Bob cannot bid scholar 1 red
      - Bob cannot bid jeweller 1 red
      - Bob bid scribes 1 red
      - Ann bid keythedral 1 red

  in winter the boats and the turn-order tiles join the villages:
    given:
      season: winter
      boats: {ianvincible: null, white_wind: null}
      players: [{name: Ann, screen: 2 blue}, {name: Bob, screen: 1 red}]
    steps:
      - Ann pass
      - Bob bid turn_order_1 1 red
      - Ann pass
      - Bob pass
      - Bob take ianvincible
      - Bob place ianvincible -1,1 turn 1
      - Bob place turn_order_1 0,1
      - Ann owns white_wind
      - game is over
      - Ann scores 2
      - Bob scores 8    # the boat 5, two neighbours 2, and the marker as a gold 1
      - Bob wins

  the marker passes on in winter too, and scores for whoever then holds it:
    given:
      season: winter
      boats: {}
      players: [{name: Ann}, {name: Bob}]
    steps: [Ann pass, Bob pass, game is over, Ann scores 0, Bob scores 1]

  a tie is shared:
    given:
      players: [{name: Ann, points: 1}, {name: Bob, village: [{tile: home_2, holds: 2 gold}]}]
    steps: [Ann wins, Bob wins]

  each piece scores once, where it scores most:
    given:
      players:
        - name: Ann
          screen: 1 anvil and 1 pick and 3 saw
          village:
            - {tile: home_1}
            - {tile: scribes, at: [1, 0]}
            - {tile: scholar, at: [0, 1]}
            - {tile: key_guild, at: [0, -1]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 16]

  a store takes only what lies on it, which may score elsewhere instead:
    given:
      players:
        - name: Ann
          village:
            - {tile: home_1, holds: 3 iron and 1 stone and 1 wood and 1 gold}
            - {tile: blacksmith, at: [0, -1], holds: 1 iron}
        - name: Bob
          village:
            - {tile: home_2, holds: 1 stone and 1 wood}
            - {tile: barn, at: [0, -1], holds: 1 iron}
            - {tile: mercers_guild, at: [1, -1]}
        - {name: Cy, screen: 1 start_marker}
    steps: [Ann scores 3, Bob scores 5]

  the marker stands in for a green:
    given:
      players:
        - name: Ann
          screen: 1 start_marker
          village: [{tile: home_1}, {tile: key_market, at: [0, -1]}]
    steps: [Ann scores 2]

  the marker stands in for a piece on a store:
    given:
      players:
        - name: Ann
          screen: 1 start_marker
          village: [{tile: home_1}, {tile: timber_yard, at: [0, -1], upgraded: true}]
    steps: [Ann scores 3]

  the marker counts as the one kind of a line:
    given:
      players:
        - name: Ann
          screen: 1 start_marker and 2 saw and 1 pick
          village: [{tile: home_1}, {tile: scholar, at: [0, -1]}]
    steps: [Ann scores 9]
