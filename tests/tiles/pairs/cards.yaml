tests:
  "cards with cards: a piece finishes one card":
    note: 3 wood finish one order for 7. The other is unfinished, for 3.
    given:
      players:
        - {name: Ann, cards: [order, order_2], village: [home_1, {tile: archive, at: [0, 1], holds: 3 wood}]}
        - {name: Bob}
    steps: [Ann scores 10]

  "cards with cards: a card that is discarded cannot be paid too":
    note: The swap is gone, so the medal is the only card to pay. That leaves 9.
    given:
      players:
        - {name: Ann, cards: [swap, medal]}
        - {name: Bob}
    steps: [Ann do swap, Ann scores 9]

  "cards with cards: two prices need two cards":
    note: Ann's one card does not pay twice, so she cannot use it. Bob pays both of his and gains 9.
    given:
      players:
        - {name: Ann, screen: 1 red, cards: [blank]}
        - {name: Bob, screen: 2 red, cards: [medal, blank_2], village: [home_2, {tile: registry, at: [0, 1]}]}
    steps: [Ann cannot use registry 1 red, Ann pass, Bob use registry 2 red, Bob choose medal, Bob scores 9]

  "cards with copied uses: a copied price in cards is the actor's to pay":
    note: Ann pays her medal and gains 4. Bob's card stays his.
    given:
      players:
        - {name: Ann, screen: 1 red, cards: [medal]}
        - {name: Bob, cards: [blank], village: [home_2, {tile: notary, at: [0, 1]}, {tile: mimic, at: [0, 2]}]}
    steps: [Ann use mimic 1 red, Ann scores 4, Bob owns blank]

  "cards with copied uses: the owner's cards do not pay for a rival":
    note: The only use to copy has a price that Ann cannot pay.
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, cards: [blank], village: [home_2, {tile: notary, at: [0, 1]}, {tile: mimic, at: [0, 2]}]}
    steps: [Ann cannot use mimic 1 red]

  "cards with copied uses: a card that a copy gives is won":
    note: Ann draws the windfall, which gains 5.
    given:
      draws: [windfall]
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, village: [home_2, {tile: post, at: [0, 1]}, {tile: mimic, at: [0, 2]}]}
    steps: [Ann use mimic 1 red, Ann owns windfall, Ann scores 5]

  "cards with dice: a discarded card rolls":
    note: The die shows 5, and the card is gone.
    given:
      draws: [roll 5]
      players:
        - {name: Ann, cards: [flutter]}
        - {name: Bob}
    steps: [Ann do flutter, Ann scores 5, Ann cannot do flutter]

  "cards with dice: a die says how many are drawn, and a drawn card rolls":
    note: Two cards are drawn. When the use has finished, the lucky find rolls 6. The medal scores 3.
    given:
      draws: [roll 2, lucky_find, medal, roll 6]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: dice_post, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use dice_post 1 red, Ann scores 9]

  "cards with factors: a card's factor multiplies with a tile's":
    note: 1 * 2 * 2 = 4.
    given:
      players:
        - name: Ann
          cards: [charter]
          village: [home_1, {tile: cart, at: [0, 1]}, {tile: team, at: [0, 2]}, {tile: tally, at: [0, 3]}]
        - {name: Bob}
    steps: [Ann scores 4]

  "cards with factors: a card that pays for a transport does not double it":
    note: The charter is paid first, so one step ends the transport.
    given:
      players:
        - name: Ann
          screen: 1 red
          cards: [charter]
          village: [home_1, {tile: lane, at: [0, 1], holds: 3 wood}, {tile: courier, at: [0, 2]}]
        - {name: Bob}
    steps: [Ann use courier 1 red, Ann move wood lane courier, Ann scores 1]

  "cards with factors: a card that discards itself does not double its own transport":
    note: The card is gone when the transport starts, so one step ends it.
    given:
      players:
        - {name: Ann, cards: [last_ride], village: [home_1, {tile: lane, at: [0, 1], holds: 3 wood}, {tile: yard, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann do last_ride, Ann move wood lane yard, Ann scores 1]

  "cards with factors: no factor changes the steps that a card adds":
    note: 1 * 2 + 1 = 3 steps come before the point.
    given:
      players:
        - name: Ann
          screen: 1 red
          cards: [tailwind]
          village: [home_1, {tile: team, at: [0, 1]}, {tile: lane, at: [0, 2], holds: 4 wood}, {tile: cart, at: [0, 3]}]
        - {name: Bob}
    steps:
      - Ann use cart 1 red
      - Ann do tailwind
      - Ann move wood lane cart
      - Ann move wood lane cart
      - Ann scores 0
      - Ann move wood lane cart
      - Ann scores 1

  "cards with triggers: a card that is paid fires no more":
    note: The tithe has gone when the iron is produced.
    given:
      players:
        - {name: Ann, screen: 1 red, cards: [tithe], village: [home_1, {tile: furnace, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use furnace 1 red, furnace holds 1 iron, Ann scores 0]

  "cards with triggers: what a card's action produces fires triggers":
    note: The ore's iron lands on the home, and the tithe gains 2.
    given:
      players:
        - {name: Ann, cards: [ore, tithe]}
        - {name: Bob}
    steps: [Ann do ore, home_1 holds 1 iron, Ann scores 2]

  "cards with triggers: a card watches its owner's village":
    note: Ann gains 1 from Bob's booth. Bob's spy gains him 2.
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, cards: [spy], village: [home_2, {tile: booth, at: [0, 1]}]}
    steps: [Ann use booth 1 red, Ann scores 1, Bob scores 2]

  "cards with triggers: a card in a cargo is won":
    note: Ann takes the cargo first, and the windfall gains 5.
    given:
      boats: {keyflower: windfall, flipper: 1 red}
      players:
        - {name: Ann}
        - {name: Bob}
    steps: [Ann pass, Bob pass, Ann take keyflower, Ann scores 5]

  "cards with triggers: a card can discard itself in a field":
    note: The booth gains 1. The first field discards the card and gains 1, and the others cannot pay.
    given:
      players:
        - {name: Ann, screen: 1 red, cards: [harvest], village: [home_1, {tile: booth, at: [0, 1]}]}
        - {name: Bob}
    steps: [Ann use booth 1 red, Ann scores 2]
