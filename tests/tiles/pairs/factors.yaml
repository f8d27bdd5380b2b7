tests:
  "factors with factors: a tile's value replaces the pack's, and abilities then change it":
    note: 1 * 3 * 2 = 6, and as printed 1.
    given:
      players:
        - name: Ann
          village:
            - home_1
            - {tile: fast_cart, at: [0, 1]}
            - {tile: team, at: [0, 2]}
            - {tile: tally, at: [0, 3]}
            - {tile: printed_tally, at: [0, 4]}
        - {name: Bob}
    steps: [Ann scores 7]

  "factors with factors: the bonus is multiplied too":
    note: As with a cabin and boat 2b, (1 + 1) * 2 = 4.
    given:
      players:
        - name: Ann
          village:
            - home_1
            - {tile: cart, at: [0, 1]}
            - {tile: highway, at: [0, 2]}
            - {tile: team, at: [0, 3]}
            - {tile: tally, at: [0, 4]}
        - {name: Bob}
    steps: [Ann scores 4]

  "factors with factors: a free upgrade is not doubled":
    note: One upgrade ends it, though another tile could be upgraded. The hut scores 2 and the patron 1.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: team, at: [0, 1]}, {tile: patron, at: [0, 2]}, {tile: hut, at: [0, 3]}]
        - {name: Bob}
    steps: [Ann use patron 1 red, Ann upgrade hut, Ann scores 3]

  "factors with triggers: a trigger has its owner's factor, and not the user's":
    note: Bob carries it out without a factor, so one step ends it.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: team, at: [0, 1]}]}
        - {name: Bob, village: [home_2, {tile: lane, at: [0, 1], holds: 3 wood}, {tile: wharf, at: [0, 2]}]}
    steps: [Ann use wharf 1 red, Bob move wood lane wharf, Bob scores 1]

  "factors with triggers: a factor doubles a trigger's transport":
    note: 1 * 2 = 2 steps come before the point.
    given:
      players:
        - {name: Ann, screen: 1 red}
        - name: Bob
          village: [home_2, {tile: team, at: [0, 1]}, {tile: lane, at: [0, 2], holds: 3 wood}, {tile: wharf, at: [0, 3]}]
    steps: [Ann use wharf 1 red, Bob move wood lane wharf, Bob scores 0, Bob move wood lane wharf, Bob scores 1]

  "factors with triggers: the factor of a watched tile is not the trigger's":
    note: Ann has nothing to move. Bob acts on the slipway, so he has one step and not three.
    given:
      players:
        - {name: Ann, screen: 1 red}
        - name: Bob
          village: [home_2, {tile: lane, at: [0, 1], holds: 3 wood}, {tile: slipway, at: [0, 2]}, {tile: fast_cart, at: [0, 3]}]
    steps: [Ann use fast_cart 1 red, Bob move wood lane slipway, Bob scores 10]
