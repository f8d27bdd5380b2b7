# Tiles that take other tiles away, in the middle of a season.
extends: base
tiles:
  wrecker: {deck: spring, roads: [1, 4], use: each tile of a rival (remove this tile)}
  grab: {deck: spring, roads: [1, 4], use: each tile on offer where leading (win this tile)}
  seize: {deck: spring, roads: [1, 4], use: each tile on offer where has bids (win this tile)}
  gift: {deck: spring, roads: [1, 4], ability: [on win do produce 2 green, rule bid.extra += 1]}
  once: {deck: spring, roads: [1, 4], use: produce 3 gold at home then remove this tile}
  counter: {deck: spring, roads: [1, 4], use: gain count(tiles on offer) points}
  census: {deck: spring, roads: [1, 4], use: each tile of a rival where not home (gain count(tiles where adjacent) points)}
  purge: {deck: spring, roads: [1, 4], use: each tile on offer where other (remove this tile)}
  tower: {deck: winter, roads: [1, 4], score: count(tiles where in line)}
  cutter: {deck: spring, roads: [1, 4], use: each tile of a rival where miner (remove this tile)}
  more: {deck: spring, roads: [1, 4], use: offer 1 from autumn then gain count(tiles on offer where autumn) points}
tests:
  a home is never removed, and an ability ends with its tile:
    given: {offer: [wrecker, miner], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 2 red, village: [{tile: home_2, at: [0, 0], holds: 1 gold}, {tile: gift, at: [0, -1], holds: 2 gold}]}]}
    steps: [Bob scores 3, Ann use wrecker 1 red, Bob scores 1, Bob bid miner 1 red, Ann cannot bid miner 1 red]
  a tile won at once fires and holds:
    given: {offer: [gift, grab, miner], players: [{name: Ann, screen: 4 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann bid gift 1 red, Bob pass, Ann use grab 1 red, Ann owns gift, Ann has 3 red and 2 green, Bob cannot bid gift 2 red, Bob bid miner 1 red, Ann bid miner 1 red]
  all bids go home:
    given: {offer: [miner, seize], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann bid miner 1 red, Bob bid miner 2 red, Ann use seize 1 red, Ann owns miner, Bob has 2 red, Ann has 1 red]
  turn-order tiles are not on offer:
    given: {offer: [miner, counter, seize], players: [{name: Ann, screen: 2 red and 1 start_marker}, {name: Bob, screen: 2 red}]}
    steps: [Ann use counter 1 red, Ann scores 4, Bob bid turn_order_1 1 red, Ann use seize 1 red, Bob has 1 red]
  a tile removes itself on offer:
    given: {offer: [once], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann bid once 1 red, Bob use once 1 red, home_2 holds 3 gold, Ann has 2 red, Bob has 1 red, Ann cannot bid once 1 red]
  a visit counts in the visited village:
    given: {offer: [census], players: [{name: Ann, screen: 1 red and 1 start_marker}, {name: Bob, village: [home_2, {tile: gift, at: [0, -1]}, {tile: tower, at: [0, -2]}]}]}
    steps: [Ann use census 1 red, Ann scores 4]
  a gap breaks the line:
    given: {offer: [cutter], players: [{name: Ann, screen: 1 red}, {name: Bob, village: [home_2, {tile: miner, at: [0, -1]}, {tile: tower, at: [0, -2]}]}]}
    steps: [Bob scores 2, Ann use cutter 1 red, Bob scores 0]
  other spares the tile itself:
    given: {offer: [purge, miner], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann use purge 1 red, Bob cannot bid miner 1 red, Bob bid purge 1 red]
  an offered tile counts at once:
    given: {offer: [more], players: [{name: Ann, screen: 1 red and 1 start_marker}, {name: Bob}]}
    steps: [Ann use more 1 red, Ann scores 2]
