# Run these with: kfdsl test merchants
tests:
  an open contract is replaced at once:
    given:
      row: [contract_1, contract_2, contract_3]
      draws: [contract_9]
      players: [{name: Ann, screen: 1 red, village: [home_1, {tile: merchant, at: [0, -1], upgraded: true}]}, {name: Bob}]
    steps:
      - Ann use merchant 1 red
      - Ann cannot take contract_9
      - Ann take contract_2
      - Ann take contract_9
      - Ann owns contract_2 and contract_9

  a contract can be drawn unseen:
    given:
      offer: [assayer]
      draws: [contract_9]
      row: [contract_1]
      players: [{name: Ann, screen: 1 red}, {name: Bob}]
    steps: [Ann use assayer 1 red, Ann choose 1 contract, Ann draw, Ann owns contract_9]

  the upgraded bookkeeper gives the skill first:
    given:
      row: [contract_1]
      players: [{name: Ann, screen: 1 red, village: [home_1, {tile: bookkeeper, at: [0, -1], upgraded: true}]}, {name: Bob}]
    steps: [Ann use bookkeeper 1 red, Ann has 1 skill, Ann take contract_1]

  a contract scores once, and its items score nothing else:
    given:
      players: [{name: Ann}, {name: Bob, cards: [contract_27], village: [{tile: home_2, holds: 5 gold}]}]
    steps: [Bob scores 10]

  gold and the marker stand in on a contract:
    given:
      players: [{name: Ann, screen: 1 start_marker, cards: [contract_14], village: [{tile: home_1, holds: 1 gold}]}]
    steps: [Ann scores 7]

  a contract is traded in before the turn's bid, use or pass:
    given:
      players: [{name: Ann, cards: [contract_2, contract_14]}, {name: Bob, cards: [contract_24]}]
    steps:
      - Ann do contract_2
      - Ann use home_1 1 red
      - Bob cannot do contract_14
      - Bob do contract_24
      - home_2 holds 1 wood
      - Bob is next

  the muleteer scores the contracts that are not finished:
    given:
      players:
        - {name: Ann}
        - {name: Bob, screen: 4 blue, cards: [contract_1, contract_2, contract_3], village: [home_2, {tile: muleteer, at: [0, -1]}]}
    steps: [Bob scores 13]

  an extension goes on an upgraded tile that has none:
    given:
      players:
        - name: Ann
          screen: 2 red and 1 blue
          village:
            - {tile: home_1, holds: 1 stone and 1 wood}
            - {tile: forge, at: [0, -1], upgraded: true}
            - {tile: well, at: [1, 0], upgraded: true, attached: [red_extension_2]}
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann cannot upgrade home_1 with red_extension_1
      - Ann cannot upgrade well with blue_extension_1
      - Ann cannot upgrade forge with red_extension_2
      - Ann upgrade forge with blue_extension_1
      - Ann has 0 blue

  an extension doubles fixed points only:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2, upgraded: true, attached: [blue_extension_1]}
            - {tile: barn, at: [0, -1], upgraded: true, holds: 3 wood, attached: [red_extension_1]}
    steps: [Bob scores 16]

  an extension is paid from its tile, and gold stands in:
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - {tile: home_1, upgraded: true, holds: 1 gold}
            - {tile: forge, at: [0, -1], upgraded: true}
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann cannot upgrade forge with red_extension_2
      - Ann cannot upgrade home_1 with blue_extension_2    # a red worker stands there
      - Ann upgrade home_1 with red_extension_2
      - home_1 holds nothing

  only its colour uses an extended tile, except with boat 4b:
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: miner, at: [0, -1], upgraded: true, attached: [blue_extension_1]}]}
        - {name: Bob, screen: 1 red and 1 yellow, village: [home_2, {tile: boat_4b, at: [-1, 1]}]}
        - {name: Cy, screen: 3 red and 3 blue}
    steps:
      - Ann cannot use miner 1 red
      - Ann pass
      - Bob use miner 1 red and 1 yellow
      - Cy cannot use miner 3 red
      - Cy use miner 3 blue

  outbid workers can pay for an extension, and their group goes whole:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 2 blue and 1 red, village: [home_1, {tile: forge, at: [0, -1], upgraded: true}]}
        - {name: Bob, screen: 3 blue}
      boats: {}
    steps:
      - Ann bid miner 2 blue
      - Bob bid miner 3 blue
      - Ann use home_1 1 red
      - Ann upgrade forge with blue_extension_1
      - Bob pass
      - Ann pass
      - Ann has 0 blue

  the builder and the artisan count extensions and upgraded tiles:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2, attached: [cabin]}
            - {tile: inn, at: [0, -1], upgraded: true, attached: [red_extension_1]}
            - {tile: tavern, at: [0, -2], upgraded: true}
            - {tile: builder, at: [1, 0]}
            - {tile: artisan, at: [0, 1]}
    steps: [Bob scores 7]

  a cabin gives another upgrade to anyone who uses that home:
    given:
      players:
        - name: Ann
          screen: 1 red and 2 saws
          village: [home_1, {tile: keywood, at: [0, -1]}, {tile: woodcutter, at: [1, 0]}]
        - {name: Bob, village: [{tile: home_2, attached: [cabin]}]}
    steps: [Ann use home_2 1 red, Ann upgrade keywood, Ann upgrade woodcutter]

  gold and cabins go on the home, and a contract behind the screen:
    given:
      boats: {keyflower_ii: 1 gold and 1 cabin and contract_5}
      players: [{name: Ann}, {name: Bob}]
    steps: [Ann pass, Bob pass, home_1 holds 1 gold, Ann owns cabin and contract_5]

  Keyflower II brings three gold:
    given: {season: winter, boats: {keyflower_ii: null}, players: [{name: Ann}, {name: Bob}]}
    steps: [Ann pass, Bob pass, home_1 holds 3 gold]

  Sea Bastion II is swapped in autumn for a boat that is not in the game:
    given:
      season: autumn
      boats: {keyflower: null, sea_bastion_ii: null}
      players: [{name: Ann}, {name: Bob}]
    steps:
      - Ann pass
      - Bob pass
      - Ann take sea_bastion_ii
      - Ann cannot choose keyflower
      - Ann choose white_wind_ii
      - Bob pass
      - Ann pass
      - Bob cannot take sea_bastion_ii
      - Bob take white_wind_ii

  Sea Bastion II stays in summer:
    given: {season: summer, boats: {sea_bastion_ii: null}, players: [{name: Ann}, {name: Bob}]}
    steps: [Ann pass, Bob pass, season is autumn, sea_bastion_ii holds 4 workers and 1 skill]

  Sea Breese II scores the tiles of the winter deck:
    given:
      players:
        - {name: Ann}
        - {name: Bob, village: [home_2, {tile: sea_breese_ii, at: [-1, 1]}, {tile: scholar, at: [0, -1]}, {tile: builder, at: [1, 0]}]}
    steps: [Bob scores 4]

  Flipper II gives a free extension:
    given:
      season: winter
      boats: {flipper_ii: null}
      players: [{name: Ann, village: [home_1, {tile: forge, at: [0, -1], upgraded: true}]}, {name: Bob}]
    steps:
      - Ann pass
      - Bob pass
      - Ann again
      - Ann cannot upgrade home_1 with green_extension_3
      - Ann upgrade forge with green_extension_3
      - Ann scores 20

  the free upgrade of Flipper buys no extension:
    given:
      season: winter
      boats: {flipper: null}
      players: [{name: Ann, screen: 1 red, village: [home_1, {tile: forge, at: [0, -1], upgraded: true}]}, {name: Bob}]
    steps: [Ann pass, Bob pass, Ann cannot upgrade forge with red_extension_1, Ann upgrade home_1]

  Ianvincible II scores upgrade numbers with cabins, and boat 2b doubles them:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2, attached: [cabin, cabin]}
            - {tile: wainwright, at: [0, -1]}
            - {tile: boat_2b, at: [-1, 1]}
            - {tile: ianvincible_ii, at: [-2, 2]}
    steps: [Bob scores 20]

  White Wind II raises finished contracts to ten:
    given:
      players:
        - {name: Ann}
        - {name: Bob, screen: 4 blue, cards: [contract_1, contract_2], village: [home_2, {tile: white_wind_ii, at: [-1, 1]}]}
    steps: [Bob scores 10]
