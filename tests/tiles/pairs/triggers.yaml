tests:
  "triggers with triggers: what a trigger does fires no trigger":
    note: The tribute's iron gains the assayer nothing.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: tribute, at: [0, 1]}, {tile: assayer, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use tribute 1 red, tribute holds 1 iron, Ann scores 0]

  "triggers with triggers: one event fires each trigger once":
    note: Two iron are one event, which gains 1 and 2.
    given:
      players:
        - {name: Ann, screen: 1 red, cards: [tithe], village: [home_1, {tile: pit, at: [0, 1]}, {tile: assayer, at: [0, 2]}]}
        - {name: Bob}
    steps: [Ann use pit 1 red, Ann scores 3]

  "triggers with triggers: a rival who produces fires their own":
    note: Bob produces the iron, so his tithe gains 2 and Ann's assayer nothing.
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: alms, at: [0, 1]}, {tile: assayer, at: [0, 2]}]}
        - {name: Bob, cards: [tithe]}
    steps: [Ann use alms 1 red, Ann scores 0, Bob scores 2]
