# The rules in which two expansions meet.
extends: [farmers, merchants, promos]
tests:
  with boat 7a an animal from outside enters any field:
    given:
      offer: [pigsty]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: boat_7a, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use pigsty 1 red, Ann choose boat_7a/1, boat_7a holds 1 pig, home_1 holds nothing]

  with boat 7a a contract, a turn-order tile and a cargo pay onto any tile:
    given:
      boats: {keyflower_ii: 2 gold}
      players:
        - {name: Ann, screen: 1 red, cards: [contract_24], village: [home_1, {tile: boat_7a, at: [0, 1]}]}
        - {name: Bob}
    steps:
      - Ann do contract_24
      - Ann choose boat_7a
      - Ann bid turn_order_1 1 red
      - Bob pass
      - Ann pass
      - Ann choose boat_7a
      - Ann choose boat_7a
      - boat_7a holds 1 wood and 3 gold

  the last field of the home goes to the pig of boat 6b:
    given:
      boats: {keyflower: null}
      players:
        - name: Ann
          village: [{tile: home_1, fields: {1: 1 cow, 2: 1 cow, 3: 1 cow, 5: 1 cow}}, {tile: boat_6b, at: [0, 1]}]
        - {name: Bob}
    steps: [Ann pass, Bob pass, home_1 holds 1 pig and 0 sheep, boat_6b holds nothing]

  contract 13 buys an animal, and no marker, contract or cabin:
    given: {players: [{name: Ann, cards: [contract_13]}, {name: Bob}]}
    steps:
      - Ann do contract_13
      - Ann cannot choose 1 start_marker
      - Ann cannot choose 1 contract
      - Ann cannot choose 1 cabin
      - Ann choose 1 cow
      - Ann choose home_1/2
      - home_1/2 holds 1 cow

  the marker is no contract and no extension:
    given:
      players:
        - name: Ann
          screen: 1 start_marker
          village: [home_1, {tile: muleteer, at: [0, -1]}, {tile: builder, at: [0, -2]}]
    steps: [Ann scores 3]  # as a cow

  with boat 5b wheat finishes a contract:
    given:
      players:
        - {name: Ann}
        - {name: Bob, screen: 3 wheat, cards: [contract_24], village: [home_2, {tile: boat_5b, at: [-1, 1]}]}
    steps: [Bob scores 7]

  a contract is not traded in during a use:
    given:
      players: [{name: Ann, screen: 1 red, cards: [contract_24], village: [{tile: home_1, fields: {1: 1 pig}}]}, {name: Bob}]
    steps: [Ann use home_1 1 red, Ann cannot do contract_24]

  the developer counts cabins:
    given:
      players:
        - {name: Ann}
        - {name: Bob, village: [{tile: home_2, attached: [cabin]}, {tile: developer, at: [0, -1], upgraded: true}]}
    steps: [Bob scores 6]

  the sorcerer ignores an extension's colour, and its animals enter its own fields:
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - home_1
            - {tile: sorcerer, at: [0, -2]}
            - {tile: cow_shed, at: [0, -3], upgraded: true, attached: [blue_extension_1]}
        - {name: Bob}
    steps: [Ann use sorcerer 1 red, Ann cannot choose home_1/1, Ann choose sorcerer/4, Ann choose sorcerer/4, sorcerer/4 holds 2 cows]

  outbid workers pay at the tavern, and a leading bid does not:
    given:
      offer: [tavern, miner, inn]
      boats: {}
      draws: [red, red]
      players: [{name: Ann, screen: 2 blue and 1 yellow and 1 green and 1 red}, {name: Bob, screen: 3 blue}]
    steps:
      - Ann bid miner 2 blue
      - Bob bid miner 3 blue
      - Ann bid inn 1 yellow
      - Bob pass
      - Ann use tavern 1 red
      - Ann cannot choose 1 yellow from inn
      - Ann choose 1 blue from miner
      - Bob pass
      - Ann pass
      - Ann has 0 blue and 1 green and 2 red

  outbid workers that use a tile do not pay its price too:
    given:
      offer: [store, miner]
      players: [{name: Ann, screen: 1 blue}, {name: Bob, screen: 2 blue}]
    steps: [Ann bid miner 1 blue, Bob bid miner 2 blue, Ann cannot use store 1 blue from miner]

  one outbid group pays both workers of Talton lodge:
    given:
      offer: [miner]
      boats: {}
      players:
        - {name: Ann, screen: 3 blue and 1 red, village: [home_1, {tile: talton_lodge, at: [0, -1]}]}
        - {name: Bob, screen: 4 blue}
    steps:
      - Ann bid miner 3 blue
      - Bob bid miner 4 blue
      - Ann use home_1 1 red
      - Ann upgrade talton_lodge
      - Bob pass
      - Ann pass
      - Ann has 0 blue

  boat 3a stands in for an extension's resource:
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: boat_3a, at: [0, 1]}, {tile: forge, at: [0, -2], upgraded: true, holds: 1 wood}]
        - {name: Bob}
    steps: [Ann use home_1 1 red, Ann upgrade forge with green_extension_2, forge holds nothing]
