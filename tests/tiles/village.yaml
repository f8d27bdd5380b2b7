# Tiles that pick other tiles, and new things to count.
extends: base
tiles:
  surveyor: {deck: spring, roads: [1, 4], use: choose a tile where adjacent and not home (rebuild this tile)}
  orchard: {deck: spring, roads: [1, 4], use: each tile where adjacent (produce 1 wood here)}
  toll_bridge: {deck: spring, roads: [1, 4], ability: on rival use of a tile do gain 1 point}
  almshouse: {deck: spring, roads: [1, 4], use: produce 2 green if points < best_rival(points)}
  tower: {deck: winter, roads: [4], score: 2 * count(tiles where in line)}
  guildhall: {deck: winter, roads: [4], score: "table(rank(count(skills)), 8, 4, 0)"}
tests:
  a tile moves with what lies on it:
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, at: [0, 0]}, {tile: surveyor, at: [0, -1]}, {tile: keythedral, at: [0, -2], turn: 1, holds: 2 iron}]
        - {name: Bob}
    steps: [Ann use surveyor 1 red, "Ann place keythedral 1,0 turn 3", keythedral holds 2 iron, Bob is next]

  each neighbour gets wood:
    given:
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, at: [0, 0]}, {tile: orchard, at: [0, -1]}, {tile: barn, at: [0, -2]}, {tile: well, at: [0, -3]}]}
        - {name: Bob}
    steps: [Ann use orchard 1 red, home_1 holds 1 wood, barn holds 1 wood, well holds 0 wood, orchard holds 0 wood]

  a toll on the whole village:
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, screen: 2 red, village: [{tile: home_2, at: [0, 0]}, {tile: toll_bridge, at: [0, -1]}, {tile: miner, at: [0, -2]}]}
    steps: [Ann use miner 1 red, Bob scores 1, Bob use miner 2 red, Bob scores 1]

  only who is behind gets help:
    given:
      offer: [almshouse]
      players: [{name: Ann, screen: 1 red, points: 5}, {name: Bob, screen: 2 red}]
    steps: [Ann use almshouse 1 red, Ann has 0 green, Bob use almshouse 2 red, Bob has 2 green]

  straight lines:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village: [{tile: home_2, at: [0, 0]}, {tile: tower, at: [0, -1]}, {tile: miner, at: [0, 1]}, {tile: keywood, at: [1, 0]}]
    steps: [Bob scores 4]

  second place:
    given:
      players:
        - {name: Ann, screen: 5 saw}
        - {name: Bob, screen: 3 pick, village: [{tile: home_2, at: [0, 0]}, {tile: guildhall, at: [0, -1]}]}
        - {name: Cy, screen: 3 anvil}
    steps: [Bob scores 4]
