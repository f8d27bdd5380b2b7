tests:
  "attachments with attachments: their changes come in the order of the signs":
    note: Though the echo was attached first, (1 + 2 + 2) * 2 = 10.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: belfry, at: [0, 1], attached: [echo, rope, mute, rope]}]}
        - {name: Bob}
    steps: [Ann scores 10]

  "attachments with attachments: two on one tile score each piece once":
    note: 3 wood lie on the tile of both cellars, and score 2 each. The wood in the yard is not here.
    given:
      players:
        - name: Ann
          village:
            - home_1
            - {tile: lane, at: [0, 1], attached: [cellar, cellar], holds: 3 wood}
            - {tile: yard, at: [0, 2], holds: 2 wood}
        - {name: Bob}
    steps: [Ann scores 6]

  "attachments with attachments: one keeps the next from fitting":
    note: >
      The team allows two upgrades, but the lane no longer passes "not has(annex)". The porch scores 2 and the builder 1.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: builder, at: [0, 1]}, {tile: team, at: [0, 2]}, {tile: lane, at: [0, 3], holds: 2 wood}]
        - {name: Bob}
    steps: [Ann use builder 1 red, Ann upgrade lane with porch, Ann cannot upgrade lane with porch_2, Ann done, Ann scores 3]

  "attachments with attachments: tiles that have some are counted once":
    note: One tile has three attachments, which is 10 + 3. The spire has its tile's two neighbours, which is 6.
    given:
      players:
        - name: Ann
          village:
            - home_1
            - {tile: gallery, at: [0, 1]}
            - {tile: lane, at: [0, 2], attached: [spire, rope, rope]}
            - {tile: yard, at: [0, 3]}
        - {name: Bob}
    steps: [Ann scores 19]

  "attachments with attachments: a discount here pays for another on the same tile":
    note: The rebate holds for whoever acts on the lane, and waives the rope's wood. The builder gains 1.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: builder, at: [0, 1]}, {tile: lane, at: [0, 2], attached: [rebate]}]}
        - {name: Bob}
    steps: [Ann use builder 1 red, Ann upgrade lane with rope, Ann scores 1]

  "attachments with cards: a card gives an attachment for nothing":
    note: The porch fits only the lane, and scores 2. The wood stays.
    given:
      players:
        - {name: Ann, cards: [permit], village: [home_1, {tile: lane, at: [0, 1], holds: 1 wood}]}
        - {name: Bob}
    steps: [Ann do permit, Ann upgrade lane with porch, Ann owns porch, lane holds 1 wood, Ann scores 2]

  "attachments with cards: a piece scores on the card or on the attachment":
    note: Of 3 wood, 2 go to the order for 7 and 1 to the cellar for 2. The inventory has 2 for the attachment.
    given:
      players:
        - {name: Ann, cards: [order, inventory], village: [home_1, {tile: lane, at: [0, 1], attached: [cellar], holds: 3 wood}]}
        - {name: Bob}
    steps: [Ann scores 11]

  "attachments with cards: an attachment's action is paid in cards":
    note: The medal is paid and scores no more. The iron lands on the attachment's tile.
    given:
      players:
        - {name: Ann, cards: [medal], village: [home_1, {tile: lane, at: [0, 1], attached: [letterbox]}]}
        - {name: Bob}
    steps: [Ann do letterbox, lane holds 1 iron, Ann scores 0, Ann cannot do letterbox]

  "attachments with cards: a card's stand-in pays for an attachment":
    note: An attachment is bought by an upgrade, in which stone counts as wood. The porch scores 2 and the builder 1.
    given:
      players:
        - name: Ann
          screen: 1 red
          cards: [alchemy]
          village: [home_1, {tile: builder, at: [0, 1]}, {tile: lane, at: [0, 2], holds: 1 stone}]
        - {name: Bob}
    steps: [Ann use builder 1 red, Ann upgrade lane with porch, lane holds 0 stone, Ann scores 3]

  "attachments with copied uses: those of the copied tile are not copied":
    note: The axle is on the cart and holds only there, so the copy has one step, and then gains its point.
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - home_1
            - {tile: lane, at: [0, 1], holds: 3 wood}
            - {tile: cart, at: [0, 2], attached: [axle]}
            - {tile: mimic, at: [0, 3]}
        - {name: Bob}
    steps: [Ann use mimic 1 red, Ann move wood lane cart, Ann scores 1]

  "attachments with copied uses: those of the copying tile count":
    note: It is as if the mimic had the use, so its axle gives two steps before the point.
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - home_1
            - {tile: lane, at: [0, 1], holds: 3 wood}
            - {tile: cart, at: [0, 2]}
            - {tile: mimic, at: [0, 3], attached: [axle]}
        - {name: Bob}
    steps: [Ann use mimic 1 red, Ann move wood lane cart, Ann scores 0, Ann move wood lane cart, Ann scores 1]

  "attachments with copied uses: a number is changed where the workers stand":
    note: Ann acts on the mimic, so its rope holds and the ringer's echo does not. 3 + 2 = 5.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: ringer, at: [0, 1], attached: [echo]}, {tile: mimic, at: [0, 2], attached: [rope]}]
        - {name: Bob}
    steps: [Ann use mimic 1 red, Ann scores 5]

  "attachments with copied uses: an attachment's action copies a neighbour of its tile":
    note: The hatch's "here" is the lane, so the iron of the copied use lands there.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: pit, at: [0, 1]}, {tile: lane, at: [0, 2], attached: [hatch], holds: 1 wood}]}
        - {name: Bob}
    steps: [Ann do hatch, lane holds 2 iron and 0 wood, pit holds 0 iron]

  "attachments with dice: a die in an attachment's trigger":
    note: The owner rolls 5, and the stone lands on the attachment's tile.
    given:
      draws: [roll 5]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: booth, at: [0, 1], attached: [dice_box]}]}
        - {name: Bob}
    steps: [Ann use booth 1 red, booth holds 5 stone]

  "attachments with dice: each action rolls anew":
    note: 2 + 6 = 8, and the wood in the yard is not here.
    given:
      draws: [roll 2, roll 6]
      players:
        - name: Ann
          village:
            - home_1
            - {tile: lane, at: [0, 1], attached: [slot_machine], holds: 2 wood}
            - {tile: yard, at: [0, 2], holds: 1 wood}
        - {name: Bob}
    steps: [Ann do slot_machine, Ann do slot_machine, Ann scores 8, Ann cannot do slot_machine]

  "attachments with dice: a die says how many are given":
    note: Two are given. Both fit only the lane, and the porch scores 2.
    given:
      draws: [roll 2]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: dice_joiner, at: [0, 1]}, {tile: lane, at: [0, 2]}]}
        - {name: Bob}
    steps:
      - Ann use dice_joiner 1 red
      - Ann upgrade lane with porch
      - Ann upgrade lane with ribbon
      - Ann owns porch and ribbon
      - Ann scores 2

  "attachments with factors: two factors here multiply":
    note: 4 * 2 * 2 = 16.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: statue, at: [0, 1], attached: [gilding, gilding]}]}
        - {name: Bob}
    steps: [Ann scores 16]

  "attachments with factors: only the fixed points of its tile are doubled":
    note: The plaza has 4 * 2, then 3 for the tiles and 2 for the wood. The statue keeps 4. That is 17.
    given:
      players:
        - name: Ann
          village: [home_1, {tile: plaza, at: [0, 1], attached: [gilding], holds: 2 wood}, {tile: statue, at: [0, 2]}]
        - {name: Bob}
    steps: [Ann scores 17]

  "attachments with factors: an addition here comes before the owner's factor":
    note: (1 + 1) * 2 = 4.
    given:
      players:
        - name: Ann
          village: [home_1, {tile: cart, at: [0, 1], attached: [wheel]}, {tile: team, at: [0, 2]}, {tile: tally, at: [0, 3]}]
        - {name: Bob}
    steps: [Ann scores 4]

  "attachments with factors: the owner's addition comes before a factor here":
    note: 4 * (1 + 1) * 2 = 16.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: statue, at: [0, 1], attached: [gilding]}, {tile: fame, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann scores 16]

  "attachments with factors: the attachments of a tile are not doubled with it":
    note: The statue has 4 * 2, and the porch its own 2.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: statue, at: [0, 1], attached: [gilding, porch]}]}
        - {name: Bob}
    steps: [Ann scores 10]

  "attachments with triggers: the owner carries out a trigger on a rival's use":
    note: Ann gains the booth's 1, and Bob the turnstile's 3. His own use then gains 1 and the shop's stone, on its tile.
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, screen: 2 red, village: [home_2, {tile: booth, at: [0, 1], attached: [shop, turnstile]}]}
    steps: [Ann use booth 1 red, Ann scores 1, Bob scores 3, Bob use booth 2 red, Bob scores 4, booth holds 1 stone]

  "attachments with triggers: an upgrade of its tile fires it":
    note: The hut scores 2, the builder 1 and the plaque 6.
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [home_1, {tile: builder, at: [0, 1]}, {tile: hut, at: [0, 2], attached: [plaque], holds: 1 wood}]
        - {name: Bob}
    steps: [Ann use builder 1 red, Ann upgrade hut, Ann scores 9]

  "attachments with triggers: one that is bought is won":
    note: The ribbon's iron lands on the tile for which it was bought.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: builder, at: [0, 1]}, {tile: lane, at: [0, 2], holds: 1 wood}]}
        - {name: Bob}
    steps: [Ann use builder 1 red, Ann upgrade lane with ribbon, lane holds 1 iron and 0 wood]

  "attachments with triggers: one that is given is won":
    note: The ribbon fits only the lane, and its iron lands there.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: joiner, at: [0, 1]}, {tile: lane, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use joiner 1 red, Ann upgrade lane with ribbon, lane holds 1 iron]

  "attachments with triggers: one that a trigger brings is still won":
    note: As with a card, the ribbon's "on win" is a part of getting it. Its iron lands on the lane.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: hook, at: [0, 1]}, {tile: lane, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use hook 1 red, Ann upgrade lane with ribbon, lane holds 1 iron]
