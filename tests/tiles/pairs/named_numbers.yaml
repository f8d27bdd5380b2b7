tests:
  "named numbers with named numbers: the side's value comes before the pack's":
    note: The belfry gives 5. The shed gives none, and has the pack's 1. 5 + 1 = 6.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: belfry, at: [0, 1]}, {tile: shed, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann scores 6]

  "named numbers with named numbers: an upgraded side keeps those that it does not give anew":
    note: Bells stay 2 and ropes become 4. 10 * 2 + 4 = 24.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: chapel, at: [0, 1], upgraded: true}]}
        - {name: Bob}
    steps: [Ann scores 24]

  "named numbers with named numbers: setting comes before adding, and adding before multiplying":
    note: Whatever the order of the tiles and the sentences, (2 + 1) * 3 = 9.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: founder, at: [0, 1]}, {tile: tuner, at: [0, 2]}, {tile: belfry, at: [0, 3]}]}
        - {name: Bob}
    steps: [Ann scores 9]

  "named numbers with named numbers: a total adds up the changed numbers":
    note: The founder makes the bells 6 and 3. The belfry scores 6, the chapel 33 and the census 9, which is 48.
    given:
      players:
        - name: Ann
          village:
            - home_1
            - {tile: belfry, at: [0, 1]}
            - {tile: chapel, at: [0, 2]}
            - {tile: founder, at: [0, 3]}
            - {tile: census, at: [0, 4]}
        - {name: Bob}
    steps: [Ann scores 48]

  "named numbers with named numbers: the actor's abilities count, and not the owner's":
    note: Ann's founder makes Bob's ringer 3 + 1 = 4 for her. For Bob, with his tuner, it is 2 * 3 = 6.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: founder, at: [0, 1]}]}
        - {name: Bob, screen: 2 red, village: [home_2, {tile: ringer, at: [0, 1]}, {tile: tuner, at: [0, 2]}]}
    steps: [Ann use ringer 1 red, Ann scores 4, Bob use ringer 2 red, Bob scores 6]

  "named numbers with attachments: a change here holds for its tile alone":
    note: The belfry has 5 + 2 = 7, and the shed keeps the pack's 1.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: belfry, at: [0, 1], attached: [rope]}, {tile: shed, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann scores 8]

  "named numbers with attachments: a change here holds for a rival who acts on the tile":
    note: Ann has 3 + 2 from the rope + 1 from her founder = 6.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: founder, at: [0, 1]}]}
        - {name: Bob, village: [home_2, {tile: ringer, at: [0, 1], attached: [rope]}]}
    steps: [Ann use ringer 1 red, Ann scores 6, Bob scores 0]

  "named numbers with attachments: a value set here comes before the owner's additions":
    note: = comes first, though an attachment says it. 1 + 1 = 2.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: belfry, at: [0, 1], attached: [mute]}, {tile: founder, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann scores 2]

  "named numbers with attachments: a trigger reads the attachment's own number":
    note: The ringer gives its 3 and the clapper its 4.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: ringer, at: [0, 1], attached: [clapper]}]}
        - {name: Bob}
    steps: [Ann use ringer 1 red, Ann scores 7]

  "named numbers with attachments: an attachment without the number has the pack's":
    note: The belfry has its own 5. The peg gives none, and so has the pack's 1.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: belfry, at: [0, 1], attached: [peg]}]}
        - {name: Bob}
    steps: [Ann scores 6]

  "named numbers with attachments: the owner's value is set before an addition here":
    note: = comes first and *= last, whoever says them. (2 + 2) * 3 = 12.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: belfry, at: [0, 1], attached: [rope]}, {tile: tuner, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann scores 12]

  "named numbers with attachments: a cost reads the attachment's own number":
    note: The vestry says 2, so it costs both wood.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: builder, at: [0, 1]}, {tile: lane, at: [0, 2], holds: 2 wood}]}
        - {name: Bob}
    steps: [Ann use builder 1 red, Ann upgrade lane with vestry, lane holds 0 wood]

  "named numbers with attachments: the limit of an action is the attachment's own number":
    note: The kiosk says 2, so the third wood stays.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: lane, at: [0, 1], attached: [kiosk], holds: 3 wood}]}
        - {name: Bob}
    steps: [Ann do kiosk, Ann do kiosk, Ann cannot do kiosk, Ann scores 2]

  "named numbers with cards: a card has its own number, which abilities change":
    note: The peal has 4, and the hymn adds 2 for its owner. Bob's shed keeps 1.
    given:
      players:
        - {name: Ann, cards: [peal, hymn]}
        - {name: Bob, village: [home_2, {tile: shed, at: [0, 1]}]}
    steps: [Ann scores 6, Bob scores 1]

  "named numbers with cards: a discarded card still has the number printed on it":
    note: The carol says 4, and the founder adds 1.
    given:
      players:
        - {name: Ann, cards: [carol], village: [home_1, {tile: founder, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann do carol, Ann scores 5]

  "named numbers with cards: a card that is paid changes the number no more":
    note: The hymn is paid first, so the gain is the tile's own 3.
    given:
      players:
        - {name: Ann, screen: 1 red, cards: [hymn], village: [home_1, {tile: bell_notary, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use bell_notary 1 red, Ann scores 3]

  "named numbers with cards: a number gives the points of a card's sets":
    note: 2 + 1 for each of 3 wood is 9.
    given:
      players:
        - {name: Ann, cards: [chant], village: [home_1, {tile: founder, at: [0, 1], holds: 3 wood}]}
        - {name: Bob}
    steps: [Ann scores 9]

  "named numbers with cards: a card keeps its number in each field":
    note: The words "each field" move only "here". A home has five fields, and 5 * 4 = 20.
    given:
      players:
        - {name: Ann, cards: [grazing]}
        - {name: Bob}
    steps: [Ann do grazing, Ann scores 20]

  "named numbers with copied uses: the actor's abilities change the copied number":
    note: The ringer says 3, and Ann's founder adds 1.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: founder, at: [0, 1]}]}
        - {name: Bob, village: [home_2, {tile: ringer, at: [0, 1]}, {tile: mimic, at: [0, 2]}]}
    steps: [Ann use mimic 1 red, Ann scores 4]

  "named numbers with copied uses: a copied price has the number printed with it":
    note: The price is 2 wood. Ann has 1 and cannot pay. Bob has 3, pays 2 and gains 7.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: lane, at: [0, 1], holds: 1 wood}]}
        - name: Bob
          screen: 1 red
          village: [home_2, {tile: yard, at: [0, 1], holds: 3 wood}, {tile: bell_stall, at: [0, 2]}, {tile: mimic, at: [0, 3]}]
    steps: [Ann cannot use mimic 1 red, Ann pass, Bob use mimic 1 red, yard holds 1 wood, Bob scores 7]

  "named numbers with copied uses: the copying tile's number is not the one printed in the use":
    note: The ringer's use says 3, whatever bells the mimic has.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: ringer, at: [0, 1]}, {tile: bell_mimic, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use bell_mimic 1 red, Ann scores 3]

  "named numbers with dice: a changed number multiplies a roll":
    note: (3 + 1) * 5 = 20.
    given:
      draws: [roll 5]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: bell_dice, at: [0, 1]}, {tile: founder, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use bell_dice 1 red, Ann scores 20]

  "named numbers with dice: a total adds the changed number to the die's average":
    note: 5 + 2 bells and the average 3 are 10.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: bell_dice_cart, at: [0, 1], attached: [rope]}, {tile: tally, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann scores 10]

  "named numbers with factors: the number is changed before the factor applies":
    note: (2 + 1) * 2 = 6, and as printed before any factor 3.
    given:
      players:
        - name: Ann
          village:
            - home_1
            - {tile: bell_cart, at: [0, 1]}
            - {tile: founder, at: [0, 2]}
            - {tile: team, at: [0, 3]}
            - {tile: tally, at: [0, 4]}
            - {tile: printed_tally, at: [0, 5]}
        - {name: Bob}
    steps: [Ann scores 9]

  "named numbers with factors: a total counts as the owner would use the tile":
    note: Bob's founder and team do nothing for Ann's total of 2.
    given:
      players:
        - {name: Ann, village: [home_1, {tile: bell_cart, at: [0, 1]}, {tile: tally, at: [0, 2]}]}
        - {name: Bob, village: [home_2, {tile: founder, at: [0, 1]}, {tile: team, at: [0, 2]}]}
    steps: [Ann scores 2]

  "named numbers with triggers: each actor's abilities change the number":
    note: Bob, the owner, gains 3. Then Ann, the user, gains 3 + 1.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: founder, at: [0, 1]}]}
        - {name: Bob, village: [home_2, {tile: bell_toll, at: [0, 1]}]}
    steps: [Ann use bell_toll 1 red, Bob scores 3, Ann scores 4]

  "named numbers with triggers: a trigger on an upgrade reads the new side":
    note: The trigger is carried out when the upgrade has finished, and the side then shows 6. The builder adds 1.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: builder, at: [0, 1]}, {tile: bell_tower, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use builder 1 red, Ann upgrade bell_tower, Ann scores 7]

  "named numbers with triggers: a trigger that watches another tile reads its own number":
    note: Ann gains the ringer's 3, and Bob the watch's 4.
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, village: [home_2, {tile: ringer, at: [0, 1]}, {tile: bell_watch, at: [0, 2]}]}
    steps: [Ann use ringer 1 red, Ann scores 3, Bob scores 4]
