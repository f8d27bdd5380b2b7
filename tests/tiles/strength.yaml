# Strength, margins and neutral bids together.
extends: base
rules: {bid.raise: 2}
tiles:
  patron: {deck: spring, roads: [1, 4], ability: rule bid.extra += 2}
  capped: {deck: spring, roads: [1, 4], score: 3, rules: {bid.min: 2, bid.max: 3, bid.raise: 0}}
  sticky: {deck: spring, roads: [1, 4], score: 3, rules: {bid.movable: false}}
  shill: {deck: spring, roads: [1, 4], use: each tile on offer where has bids (neutral bids (highest_bid + 2))}
  weak_shill: {deck: spring, roads: [1, 4], use: each tile on offer where has bids (neutral bids (highest_bid + 1))}
  undo: {deck: spring, roads: [1, 4], use: each tile on offer where has bids (return the bid)}
tests:
  only workers are paid, and the margin counts strength:
    given: &g {offer: [miner, capped, sticky, shill, weak_shill, undo], players: [{name: Ann, screen: 6 red and 2 blue, village: [home_1, {tile: patron, at: [0, -1]}]}, {name: Bob, screen: 9 red and 3 blue}]}
    steps: [Ann bid miner 1 red, Bob cannot bid miner 4 red, Bob bid miner 5 red, Ann cannot bid miner 4 red, Ann bid miner 5 red, Ann has 1 red]
  min and max count workers and not strength:
    given: *g
    steps: [Ann cannot bid capped 1 red, Ann cannot bid capped 4 red, Ann bid capped 2 red, Bob cannot bid capped 3 red, Bob cannot bid capped 4 red]
  a tie takes the lead on the tile:
    given: *g
    steps: [Ann pass, Bob bid capped 3 red, Ann cannot bid capped 1 red, Ann bid capped 2 red, Bob pass, Ann pass, Ann owns capped]
  stuck workers can be added to:
    given: {offer: [miner, sticky], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 3 red}]}
    steps: [Ann bid sticky 1 red, Bob bid sticky 3 red, Ann cannot bid miner 1 red, Ann cannot use miner 1 red]
  a neutral bid must pass the strength:
    given: *g
    steps: [Ann bid miner 1 red, Bob use shill 1 blue, Ann pass, Bob pass, Ann owns miner]
  a neutral bid that misses the margin is not made:
    given: *g
    steps: [Ann pass, Bob bid miner 1 red, Ann use weak_shill 1 blue, Bob pass, Ann pass, Bob owns miner]
  a neutral bid has not the actor's strength:
    given: *g
    steps: [Ann pass, Bob bid miner 1 red, Ann use shill 1 blue, Bob cannot bid miner 4 red, Bob bid miner 5 red]
  a neutral bid keeps to the limit:
    given: *g
    steps: [Ann pass, Bob bid capped 2 red, Ann use shill 1 blue, Bob pass, Ann pass, Bob owns capped]
  returning a neutral bid restores the lead:
    given: *g
    steps: [Ann pass, Bob bid miner 1 red, Ann use shill 1 blue, Bob use undo 1 blue, Ann pass, Bob pass, Bob owns miner]
  an emptied tile has no colour:
    given: *g
    steps: [Ann bid miner 1 red, Bob use undo 1 blue, Ann has 6 red, Ann bid miner 1 blue]
