tests:
  "dice with dice: two dice in one sum are rolled from left to right":
    note: 10 * 5 + 4 = 54.
    given:
      draws: [roll 5, roll 4]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: casino, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use casino 1 red, Ann scores 54]

  "dice with dice: the rounds are rolled once, and each round rolls anew":
    note: Two rounds gain 4 + 1.
    given:
      draws: [roll 2, roll 4, roll 1]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: gallop, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use gallop 1 red, Ann again, Ann again, Ann scores 5, Bob cannot again]

  "dice with dice: each player rolls their own":
    note: The actor is first, with 2.
    given:
      draws: [roll 2, roll 6]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: party, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use party 1 red, Ann scores 2, Bob scores 6]

  "dice with factors: a factor doubles the roll":
    note: 2 * 2 = 4 steps come before the point.
    given:
      draws: [roll 2]
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: team, at: [0, 1]}, {tile: lane, at: [0, 2], holds: 5 wood}, {tile: dice_cart, at: [0, 3]}]
        - {name: Bob}
    steps:
      - Ann use dice_cart 1 red
      - Ann move wood lane dice_cart
      - Ann move wood lane dice_cart
      - Ann move wood lane dice_cart
      - Ann scores 0
      - Ann move wood lane dice_cart
      - Ann scores 1

  "dice with factors: a total rounds after it has multiplied":
    note: Twice a die has the average 7.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: double_dice_cart, at: [0, 1]}, {tile: tally, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann scores 7]

  "dice with factors: a factor doubles the rolled upgrades":
    note: 1 * 2 = 2 upgrades. The hut scores 2, the porch 2 and the builder 1.
    given:
      draws: [roll 1]
      players:
        - name: Ann
          screen: 1 red
          village:
            - home_1
            - {tile: team, at: [0, 1]}
            - {tile: dice_builder, at: [0, 2]}
            - {tile: hut, at: [0, 3], holds: 1 wood}
            - {tile: lane, at: [0, 4], holds: 1 wood}
        - {name: Bob}
    steps: [Ann use dice_builder 1 red, Ann upgrade hut, Ann upgrade lane with porch, Ann scores 5]

  "dice with triggers: the use rolls before the trigger":
    note: Ann's use rolls 2. When it has finished, Bob's trigger rolls 5.
    given:
      draws: [roll 2, roll 5]
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, village: [home_2, {tile: dice_toll, at: [0, 1]}]}
    steps: [Ann use dice_toll 1 red, Ann scores 2, Bob scores 5]

  "dice with triggers: a roll that produces nothing fires nothing":
    note: 1 - 1 is no iron. Then 3 - 1 is 2 iron, and one event.
    given:
      draws: [roll 1, roll 3]
      players:
        - {name: Ann, screen: 3 red, village: [home_1, {tile: assayer, at: [0, 1]}, {tile: dice_pit, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use dice_pit 1 red, Ann scores 0, Bob pass, Ann use dice_pit 2 red, Ann scores 1]
