# Run these with: kfdsl test promos
tests:
  the storyteller gives a worker or a skill:
    given: {offer: [storyteller], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann use storyteller 1 red, Ann choose 1 random skill, Ann has 1 skill and 0 workers]

  the trader takes a skill for a green worker:
    given: {offer: [trader], players: [{name: Ann, screen: 1 red and 1 saw}, {name: Bob, screen: 2 red}]}
    steps: [Ann use trader 1 red, Ann has 1 green and 0 skills, Bob cannot use trader 2 red]

  the sorcerer cannot be used on offer:
    given: {offer: [sorcerer, miner], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann cannot use sorcerer 1 red]

  the sorcerer copies a neighbour whatever its workers, and the goods land on the sorcerer:
    given:
      players:
        - {name: Ann, screen: 3 red}
        - name: Bob
          screen: 1 blue
          village: [home_2, {tile: sorcerer, at: [0, -1]}, {tile: miner, at: [0, -2]}, {tile: keywood, at: [0, 1]}]
    steps:
      - Ann use miner 3 red
      - Bob use sorcerer 1 blue
      - Bob cannot choose keywood
      - Bob choose miner
      - sorcerer holds 2 iron

  the upgraded sorcerer copies any tile of its own village, whoever uses it:
    given:
      players:
        - {name: Ann, screen: 1 red and 1 anvil, village: [home_1, {tile: miner, at: [0, -1]}]}
        - {name: Bob, village: [home_2, {tile: sorcerer, at: [0, -1], upgraded: true}, {tile: smelter, at: [0, 1]}]}
    steps:
      - Ann use sorcerer 1 red
      - Ann cannot choose miner
      - Ann choose smelter
      - Ann has 0 anvil
      - home_1 holds 3 iron

  the sorcerer is refused when every use beside it has a price that cannot be paid:
    given:
      players:
        - {name: Ann, screen: 2 blue, village: [home_1, {tile: store, at: [0, -1]}, {tile: sorcerer, at: [0, -2]}]}
        - {name: Bob}
    steps: [Ann cannot use sorcerer 2 blue, Ann use sorcerer 1 blue, Ann has 1 green and 0 blue]

  the sorcerer with no use beside it yields nothing:
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: forge, at: [0, -1]}, {tile: sorcerer, at: [0, -2]}]}
        - {name: Bob}
    steps: [Ann use sorcerer 1 red, Bob is next]

  the developer scores the upgrade numbers beside it, never doubled:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - home_2
            - {tile: developer, at: [0, -1]}
            - {tile: wainwright, at: [0, -2]}
            - {tile: stable, at: [0, 1]}
            - {tile: boat_2b, at: [-1, 1]}
    steps: [Bob scores 6]

  Talton lodge scores the workers pictured on other tiles:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - home_2
            - {tile: talton_lodge, at: [0, -1], upgraded: true}
            - {tile: tavern, at: [1, 0], upgraded: true}
            - {tile: apothecary, at: [0, 1]}
    steps: [Bob scores 18]

  the emporium and the monument score sets:
    given:
      players:
        - {name: Ann}
        - name: Bob
          screen: 2 green and 2 red
          village: [{tile: home_2, holds: 1 gold and 3 wood}, {tile: emporium, at: [0, -1]}, {tile: monument, at: [1, 0]}]
    steps: [Bob scores 7]

  the beekeeper scores its neighbours:
    given:
      players:
        - {name: Ann}
        - {name: Bob, village: [home_2, {tile: beekeeper, at: [0, -1]}, {tile: inn, at: [0, -2]}, {tile: miner, at: [0, 1]}]}
    steps: [Bob scores 4]

  the glade scores summer tiles and summer boats beside it:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - home_2
            - {tile: the_glade, at: [0, -1]}
            - {tile: mason, at: [0, -2]}
            - {tile: boat_1a, at: [1, -2]}
            - {tile: smelter, at: [0, 1]}
    steps: [Bob scores 10]

  the glade in winter scores the tiles that come in winter, and no summer boat:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - home_2
            - {tile: the_glade_in_winter, at: [0, -1]}
            - {tile: scholar, at: [1, -1]}
            - {tile: boat_1a, at: [1, -2]}
            - {tile: white_wind, at: [0, -2]}
            - {tile: turn_order_1, at: [-1, 0]}    # scores 2 itself
    steps: [Bob scores 11]

  Keyside brings three of each resource:
    given: {season: winter, offer: [keyside], boats: {}, players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann bid keyside 1 red, Bob pass, Ann pass, home_1 holds 3 gold and 3 iron and 3 stone and 3 wood]

  Keyside carries the river on, and is no boat:
    given:
      players:
        - {name: Ann, village: [home_1, {tile: keyside, at: [0, 1]}, {tile: sea_breese, at: [0, 2]}]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 2]

  the delivery man walks one way, and counts himself:
    given:
      players:
        - name: Ann
          village:
            - home_1
            - {tile: delivery_man, at: [0, -1], turn: 2}
            - {tile: inn, at: [1, 0], turn: 4}
            - {tile: scholar, at: [-1, 0], turn: 2}    # down another road
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 3]

  with boat 7a what you gain elsewhere goes on one tile of your choice:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 2 red, village: [home_1, {tile: boat_7a, at: [0, 1]}, {tile: keywood, at: [0, -1]}]}
        - {name: Bob}
    steps:
      - Ann use miner 1 red
      - Ann choose boat_7a
      - boat_7a holds 2 iron
      - Bob pass
      - Ann use keywood 1 red
      - keywood holds 1 wood

  boat 7b brings resources with each boat:
    given:
      boats: {keyflower: null}
      players: [{name: Ann, village: [home_1, {tile: boat_7b, at: [0, 1]}]}, {name: Bob}]
    steps: [Ann pass, Bob pass, home_1 holds 1 iron and 1 stone and 1 wood]
