# Mixed bids, with prices, returns and early settling.
extends: base
abilities: {wild: green counts as any worker when bidding}
rules: {bid.losers: returned}
tiles:
  retreat: {deck: spring, roads: [1, 4], use: each tile on offer (return your bid)}
  undo: {deck: spring, roads: [1, 4], use: each tile on offer (return the bid)}
  shill: {deck: spring, roads: [1, 4], use: each tile on offer where miner (neutral bids 3 blue)}
  echo: {deck: spring, roads: [1, 4], use: each tile on offer (gain highest_bid points)}
  sore: {deck: spring, roads: [1, 4], ability: on outbid do gain 2 points}
  patron: {deck: spring, roads: [1, 4], ability: rule bid.extra += 2}
  hammer: {deck: spring, roads: [1, 4], use: each tile on offer where has bids (settle this tile)}
tests:
  a mixed bid comes back whole:
    given: &g {offer: [miner, keywood, retreat, undo, shill, echo, hammer], boats: {}, players: [{name: Ann, screen: 3 red and 2 yellow and 1 start_marker, village: [home_1, {tile: sore, at: [0, -1]}]}, {name: Bob, screen: 1 red and 2 green and 2 yellow}]}
    steps: [Ann bid miner 1 red, Bob bid miner 1 red and 1 green, Ann use undo 1 yellow, Bob has 1 red and 2 green, Bob pass, Ann pass, Ann owns miner]
  an outbid group can be withdrawn:
    given: *g
    steps: [Ann bid miner 1 red, Bob bid miner 1 red and 1 green, Ann use retreat 1 yellow, Ann has 3 red, Bob pass, Ann cannot bid miner 2 red, Ann cannot bid miner 1 yellow, Ann bid miner 3 red]
  a mixed group moves together:
    given: *g
    steps: [Ann bid miner 1 red, Bob bid miner 1 red and 1 green, Ann bid miner 3 red, Bob bid keywood 1 red and 1 green from miner, Bob has 1 green, Ann pass, Bob pass, Bob owns keywood]
  a neutral bid keeps to the colour:
    given: *g
    steps: [Ann bid miner 1 red, Bob use shill 1 yellow, Ann scores 1, Ann pass, Bob pass, Ann owns miner]
  a neutral bid outbids as any does:
    given: {offer: [miner, shill], boats: {}, players: [{name: Ann, screen: 1 blue and 1 start_marker, village: [home_1, {tile: sore, at: [0, -1]}]}, {name: Bob, screen: 1 red}]}
    steps: [Ann bid miner 1 blue, Bob use shill 1 red, Ann scores 3, Ann pass, Bob pass, Ann has 1 blue]
  highest_bid counts workers:
    given: {offer: [miner, echo], players: [{name: Ann, screen: 1 red, village: [home_1, {tile: patron, at: [0, -1]}]}, {name: Bob, screen: 1 red}]}
    steps: [Ann bid miner 1 red, Bob use echo 1 red, Bob scores 1]
  an early settling returns the losers:
    given: *g
    steps: [Ann bid miner 1 red, Bob bid miner 1 red and 1 green, Ann use hammer 1 yellow, Bob owns miner, Ann has 3 red, Bob has 0 red and 1 green]
  green alone on a red tile:
    given: *g
    steps: [Ann bid miner 1 red, Bob bid miner 2 green, Ann bid miner 3 red]
