# Points, ranks and tolls.
extends: base
tiles:
  club: {deck: spring, roads: [1, 4], use: gain 3 points, rules: {use.who: rivals}}
  gate: {deck: spring, roads: [1, 4], ability: on rival use of a tile where adjacent do gain 2 points}
  alms: {deck: spring, roads: [1, 4], use: each player (produce rank(points) green)}
  statue: {deck: winter, roads: [1, 4], score: 5}
  hoard: {deck: winter, roads: [1, 4], score: 4 per saw}
  mirror: {deck: winter, roads: [1, 4], score: points}
  podium: {deck: winter, roads: [1, 4], score: "table(rank(count(tiles)), 6, 3, 0)"}
  crier: {deck: spring, roads: [1, 4], ability: on bid do gain count(tiles on offer where leading) points}
  setter: {deck: spring, roads: [1, 4], ability: on build do gain 1 point, use: choose a tile where statue (rebuild this tile)}
tests:
  rivals only, and anyone on offer:
    given: {players: [{name: Ann, screen: 2 red and 1 start_marker, village: [home_1, {tile: club, at: [0, -1]}, {tile: gate, at: [0, -2]}]}, {name: Bob, screen: 2 red}]}
    steps: [Ann cannot use club 1 red, Ann pass, Bob use club 1 red, Bob scores 3, Ann scores 3, Ann pass, Bob use home_1 1 red, Ann scores 3]
  a tile on offer has no owner:
    given: {offer: [club], players: [{name: Ann, screen: 2 red}, {name: Bob}]}
    steps: [Ann use club 1 red]
  points are fixed scores and gains, and ties share a rank:
    given:
      offer: [alms]
      players:
        - {name: Ann, screen: 1 red, points: 5}
        - {name: Bob, village: [home_2, {tile: statue, at: [0, -1]}]}
        - {name: Cy, screen: 3 saws, village: [home_3, {tile: hoard, at: [0, -1]}]}
    steps: [Ann use alms 1 red, Ann has 1 green, Bob has 1 green, Cy has 3 green]
  a score of points does not count itself:
    given: {players: [{name: Ann}, {name: Bob, points: 2, village: [home_2, {tile: statue, at: [0, -1]}, {tile: mirror, at: [0, -2]}]}]}
    steps: [Bob scores 14]
  rivals count their own villages:
    given: {players: [{name: Ann, village: [home_1, {tile: statue, at: [0, -1]}, {tile: hoard, at: [0, -2]}]}, {name: Bob, village: [home_2, {tile: podium, at: [0, -1]}]}, {name: Cy}]}
    steps: [Bob scores 3]
  a trigger sees the bid that fired it:
    given: {offer: [miner, keywood], players: [{name: Ann, screen: 2 red and 1 start_marker, village: [home_1, {tile: crier, at: [0, -1]}]}, {name: Bob}]}
    steps: [Ann bid miner 1 red, Bob pass, Ann bid keywood 1 red, Ann scores 4]
  to rebuild is to place a tile:
    given: {players: [{name: Ann, screen: 1 red and 1 start_marker, village: [home_1, {tile: setter, at: [0, -1]}, {tile: statue, at: [0, -2]}]}, {name: Bob}]}
    steps: [Ann use setter 1 red, "Ann place statue 0,-2", Ann scores 7]
