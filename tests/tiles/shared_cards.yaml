# Shared cards that change the auction, score, and go away.
extends: base
decks: {law: {holds: cards, shared: true}}
setup: {add: lay out 2 from law}
tiles:
  curfew: {deck: law, ability: [rule pass.final = true, on pass do gain 2 points]}
  private: {deck: law, ability: [rule use.who = owner, in your turn (pay 1 saw then discard this card)]}
  tithe: {deck: law, score: 3 per wood}
  ceiling: {deck: law, ability: rule score.max = 4}
  wild: {deck: law, ability: green counts as any worker when using}
  dole: {deck: law, ability: in your turn (gain 1 point) at most 2 times a season}
  first_out: {deck: law, ability: on pass do discard this card then gain 5 points}
  mill: {deck: winter, roads: [1, 4], score: 3 per wood}
  kiln: {deck: winter, roads: [1, 4], score: 1 per wood}
tests:
  a final pass pays once:
    given: {offer: [miner, keywood], row: [curfew], players: [{name: Ann, screen: 1 start_marker}, {name: Bob, screen: 3 red}]}
    steps: [Ann pass, Bob bid miner 1 red, Bob bid keywood 1 red, Bob is next, Ann scores 3]
  a law that is repealed ends for all:
    given: {offer: [miner], row: [private], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 3 red and 1 saw}]}
    steps: [Ann cannot use miner 1 red, Ann cannot use home_2 1 red, Ann pass, Bob do private, Bob use miner 1 red, Ann use home_2 1 red]
  a shared score line holds for all:
    given: {row: [tithe], players: [{name: Ann, screen: 1 start_marker}, {name: Bob, village: [{tile: home_2, at: [0, 0], holds: 2 wood}]}]}
    steps: [Ann scores 3, Bob scores 6]
  capped tiles leave their pieces to others:
    given: {row: [ceiling], players: [{name: Ann}, {name: Bob, village: [{tile: home_2, at: [0, 0], holds: 5 wood}, {tile: mill, at: [0, -1]}, {tile: kiln, at: [0, -2]}]}]}
    steps: [Bob scores 7]
  wild for using is not wild for bidding:
    given: {offer: [miner], row: [wild], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 1 red and 1 green}]}
    steps: [Ann use miner 1 red, Bob cannot bid miner 1 red and 1 green, Bob use miner 1 red and 1 green]
  each player has their own limit, which outlasts the turn:
    given: {offer: [miner, keywood], row: [dole], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann do dole, Ann bid miner 1 red, Bob do dole, Bob do dole, Bob cannot do dole, Bob bid keywood 1 red, Ann do dole, Ann cannot do dole]
  a race has one winner:
    given: {offer: [miner], row: [first_out], players: [{name: Ann, screen: 1 start_marker}, {name: Bob}, {name: Cy, screen: 1 red}]}
    steps: [Ann pass, Bob pass, Ann scores 6, Bob scores 0]
