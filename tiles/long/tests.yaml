tests:
  the harvest comes between summer and autumn, and the boats come in for it:
    given:
      season: summer
      boats: {keyflower: null, ianvincible: null}
      players: [{name: Ann}, {name: Bob}]
    steps:
      - Ann pass
      - Bob pass
      - Ann take keyflower
      - season is harvest
      - keyflower holds 5 workers and 1 skill
      - Bob pass
      - Ann pass
      - Bob take ianvincible
      - Bob has 4 workers
      - season is autumn

  cornfields score for every farm:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2}
            - {tile: cornfield, at: [0, -1]}
            - {tile: cornfield_2, at: [0, -2], upgraded: true}
            - {tile: orchard, at: [0, 1]}
    steps: [Bob scores 14]

  the orchard gives wood and a point:
    given:
      offer: [orchard]
      players: [{name: Ann}, {name: Bob, screen: 1 red}]
    steps: [Ann pass, Bob use orchard 1 red, home_2 holds 1 wood, Bob scores 1]

  the sheepfold brings a worker each season, and a green once upgraded:
    given:
      boats: {}
      players:
        - {name: Ann, village: [{tile: home_1}, {tile: sheepfold, at: [0, -1], upgraded: true}]}
        - {name: Bob}
    steps: [Ann pass, Bob pass, Ann has 1 green and 1 worker, Bob has 0 workers]

  the cider press turns wood into workers:
    given:
      offer: [cider_press]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, holds: 1 wood}]}
        - {name: Bob, screen: 2 red}
    steps:
      - Ann use cider_press 1 red
      - Ann has 2 workers
      - home_1 holds 0 wood
      - Bob cannot use cider_press 2 red

  the corn exchange wants two of a kind:
    given:
      offer: [corn_exchange]
      players:
        - {name: Ann, screen: 3 red, village: [{tile: home_1, holds: 2 iron and 1 wood}]}
        - {name: Bob, screen: 2 red, village: [{tile: home_2, holds: 1 iron and 1 wood and 2 gold}]}
    steps:
      - Ann use corn_exchange 1 red
      - home_1 holds 2 gold and 1 wood and 0 iron
      - Bob cannot use corn_exchange 2 red

  the harvest supper turns workers into points:
    given:
      offer: [harvest_supper]
      players: [{name: Ann}, {name: Bob, screen: 3 red}]
    steps: [Ann pass, Bob cannot use harvest_supper 2 red, Bob use harvest_supper 1 red, Bob scores 5]

  the hay wain goes a step further for each farm:
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - {tile: home_1, holds: 4 iron}
            - {tile: cornfield, at: [0, -1]}
            - {tile: hay_wain, at: [-1, 0]}
        - {name: Bob}
    steps:
      - Ann use hay_wain 1 red
      - Ann move iron home_1 cornfield
      - Ann move iron home_1 cornfield
      - Ann move iron home_1 cornfield
      - Bob pass
      - cornfield holds 3 iron

  the ploughwright makes the skill of your choice:
    given:
      offer: [ploughwright]
      players: [{name: Ann, screen: 1 red, village: [{tile: home_1, holds: 1 iron}]}, {name: Bob}]
    steps: [Ann use ploughwright 1 red, Ann choose 1 saw, Ann has 1 saw, home_1 holds 0 iron]

  the threshing floor gives stone and wood:
    given:
      offer: [threshing_floor]
      players: [{name: Ann, screen: 1 red}, {name: Bob}]
    steps: [Ann use threshing_floor 1 red, home_1 holds 1 stone and 1 wood]

  the tithe barn scores the sets that lie on it:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2, holds: 1 wood}
            - {tile: tithe_barn, at: [0, -1], holds: 2 iron and 2 stone and 1 wood}
    steps: [Bob scores 4]
