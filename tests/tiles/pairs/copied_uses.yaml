tests:
  "copied uses with copied uses: a copied use copies nothing":
    note: The mimic copies the parrot's 10 points, but not its copy of the booth.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: booth, at: [0, 1]}, {tile: parrot, at: [0, 2]}, {tile: mimic, at: [0, 3]}]
        - {name: Bob}
    steps: [Ann use mimic 1 red, Ann scores 10]

  "copied uses with copied uses: each of two copies pays its price here":
    note: Here is the twin, whose 1 wood pays for the first copy only. The stall's wood stays.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: stall, at: [0, 1], holds: 2 wood}, {tile: twin, at: [0, 2], holds: 1 wood}]
        - {name: Bob}
    steps: [Ann use twin 1 red, Ann scores 4, stall holds 2 wood, twin holds 0 wood]

  "copied uses with copied uses: one piece does not pay for the copy and for the copied use":
    note: The wood pays the mimic's own price, and none is left for the stall's.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: wood_stall, at: [0, 1], holds: 1 wood}, {tile: paid_mimic, at: [0, 2]}]
        - {name: Bob}
    steps: [Ann use paid_mimic 1 red, wood_stall holds 0 wood, Ann scores 0]

  "copied uses with dice: each copy rolls anew":
    note: 12 + 34 = 46.
    given:
      draws: [roll 1, roll 2, roll 3, roll 4]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: casino, at: [0, 1]}, {tile: twin, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use twin 1 red, Ann scores 46]

  "copied uses with dice: a rolled amount lands as if the copying tile made it":
    note: 3 - 1 = 2 iron, on the mimic.
    given:
      draws: [roll 3]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: dice_pit, at: [0, 1]}, {tile: mimic, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use mimic 1 red, mimic holds 2 iron, dice_pit holds 0 iron]

  "copied uses with factors: the rules are those of the copying tile":
    note: The mimic's factor of 2 holds, and the cart's 3 does not. Two steps come before the point.
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - home_1
            - {tile: lane, at: [0, 1], holds: 4 wood}
            - {tile: fast_cart, at: [0, 2]}
            - {tile: fast_mimic, at: [0, 3]}
        - {name: Bob}
    steps: [Ann use fast_mimic 1 red, Ann move wood lane fast_cart, Ann scores 0, Ann move wood lane fast_cart, Ann scores 1]

  "copied uses with factors: the actor's factor applies once, in their own village":
    note: 1 * 2 = 2 steps come before the point.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: team, at: [0, 1]}, {tile: lane, at: [0, 2], holds: 4 wood}, {tile: yard, at: [0, 3]}]
        - {name: Bob, village: [home_2, {tile: cart, at: [0, 1]}, {tile: mimic, at: [0, 2]}]}
    steps: [Ann use mimic 1 red, Ann move wood lane yard, Ann scores 0, Ann move wood lane yard, Ann scores 1]

  "copied uses with triggers: only the copying tile is used":
    note: Ann gains the gate's 1, and Bob no toll. His own use gains 1, and 20 from the mimic's trigger.
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, screen: 2 red, village: [home_2, {tile: toll_gate, at: [0, 1]}, {tile: proud_mimic, at: [0, 2]}]}
    steps: [Ann use proud_mimic 1 red, Ann scores 1, Bob scores 0, Bob use proud_mimic 2 red, Bob scores 21]

  "copied uses with triggers: a copy is no use of the copied tile":
    note: The foreman watches the booth, on which no worker was placed.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: foreman, at: [0, 1]}, {tile: booth, at: [0, 2]}, {tile: mimic, at: [0, 3]}]
        - {name: Bob}
    steps: [Ann use mimic 1 red, Ann scores 1]

  "copied uses with triggers: what a copy produces fires the actor's triggers":
    note: Ann produces the iron, once. Bob's tithe does not fire.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: assayer, at: [0, 1]}]}
        - {name: Bob, cards: [tithe], village: [home_2, {tile: pit, at: [0, 1]}, {tile: mimic, at: [0, 2]}]}
    steps: [Ann use mimic 1 red, home_1 holds 2 iron, Ann scores 1, Bob scores 0]
