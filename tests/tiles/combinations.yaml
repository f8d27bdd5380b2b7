# The constructs that act on the auction and on other tiles, where they meet each other and the older ones.
extends: base
abilities: {wild_marker: null}    # so that the first seat has no point more
families: {animal: {kept: fields}}
pieces: {pig: {family: animal, count: 10}}
decks:
  event: {holds: cards, shared: true}
  annex: {holds: attachments}
numbers: {bells: 1}
routines:
  play_the_season: {before take turns: lay out 1 from event}
seasons:
  summer: {before do play_the_season: start player (choose a random tile on offer (neutral bids 1))}
x-tile: &tile {deck: spring, roads: [1, 4]}
tiles:
  calm: {deck: event, ability: rule transport.extra += 0}
  tithe: {deck: event, score: 2 per wood, ability: in your turn (pay 1 saw then discard this card then gain 4 points)}
  dear_times: {deck: event, ability: rule bid.min = 2}
  porch: {deck: annex, cost: 1 wood, score: 2}
  tie_breaker: {<<: *tile, score: 1, rules: {bid.raise: 0, bid.max: 2}}
  inn_of_others: {<<: *tile, use: gain 1 point, rules: {use.who: rivals}}
  auctioneer: {<<: *tile, ability: rule bid.extra += 1}
  herald: {<<: *tile, ability: green counts as any worker when bidding}
  usher: {<<: *tile, ability: green counts as any worker when using}
  quitter: {<<: *tile, ability: rule pass.final = true}
  ghost: {<<: *tile, use: choose a tile on offer where has bids (return the bid)}
  recall: {<<: *tile, use: each tile on offer where not leading (return your bid)}
  heckler: {<<: *tile, use: choose a tile on offer where other (neutral bids (highest_bid + 1))}
  buy_now: {<<: *tile, use: pay 1 saw then win this tile, ability: on win do gain 2 points}
  wrecker: {<<: *tile, use: choose a tile of a rival (remove this tile then produce 1 wood here)}
  censor: {<<: *tile, use: choose a tile on offer where other (remove this tile)}
  mover: {<<: *tile, use: choose a tile of yours where other (rebuild this tile)}
  collector: {<<: *tile, use: choose a tile of yours (pay 1 iron here then gain bells points)}
  belfry: {<<: *tile, numbers: {bells: 5}, score: 1}
  teller: {<<: *tile, ability: [on bid do gain count(workers placed) points, on pass do gain 10 points once a season]}
  mason_lodge: {<<: *tile, ability: on build do gain 1 point}
  tourist: {<<: *tile, ability: on your use of a tile where not home do gain 1 point}
  spring_well: {<<: *tile, ability: in your turn (gain 1 point) once a season}
  spy: {<<: *tile, use: gain count(tiles on offer where has bids) + 10 * count(tiles of a rival) points}
  small_shop: {<<: *tile, score: [1, 4 per same skill], rules: {score.max: 10}}
  scrap_heap: {<<: *tile, score: 1 per skill}
  statue: {<<: *tile, score: [4, 1 per wood], use: gain points points}
tests:
  an equal bid takes the lead, and none passes the limit:
    given: {row: [calm], offer: [tie_breaker], players: [{name: Ann, screen: 3 red}, {name: Bob, screen: 2 red}]}
    steps:
      - Ann bid tie_breaker 2 red
      - Bob bid tie_breaker 2 red
      - Ann cannot bid tie_breaker 2 red
      - Ann cannot bid tie_breaker 3 red
      - Ann pass
      - Bob pass
      - Bob owns tie_breaker
  a tile for rivals is for anyone while it is on offer:
    given:
      row: [calm]
      players: [{name: Ann, screen: 1 red, village: [home_1, {tile: inn_of_others, at: [0, 1]}]}, {name: Bob, screen: 1 red}]
    steps: [Ann cannot use inn_of_others 1 red, Ann pass, Bob use inn_of_others 1 red, Bob scores 1]
  a stronger bid needs fewer workers to pass the leader:
    given:
      row: [calm]
      offer: [miner]
      players: [{name: Ann, screen: 3 red}, {name: Bob, screen: 2 red, village: [home_2, {tile: auctioneer, at: [0, 1]}]}]
    steps: [Ann bid miner 2 red, Bob bid miner 2 red, Ann cannot bid miner 3 red]
  a mixed bid moves whole, and only where its colours may mix:
    given:
      row: [calm]
      offer: [miner, keywood]
      players:
        - {name: Ann, screen: 1 red and 1 green, village: [home_1, {tile: herald, at: [0, 1]}]}
        - {name: Bob, screen: 3 red}
    steps:
      - Ann bid miner 1 red and 1 green
      - Bob bid miner 3 red
      - Ann cannot bid keywood 1 red from miner
      - Ann cannot use keywood 1 red and 1 green from miner
      - Ann bid keywood 1 red and 1 green from miner
      - Bob pass
      - Ann pass
      - Ann owns keywood
  stand-ins alone keep the colour of the tile:
    given:
      row: [calm]
      offer: [miner]
      players:
        - {name: Ann, screen: 4 red and 3 green}
        - {name: Bob, screen: 2 green, village: [home_2, {tile: usher, at: [0, 1]}]}
    steps: [Ann use miner 1 red, Bob cannot bid miner 1 green, Bob use miner 2 green, Ann cannot use miner 3 green, Ann use miner 3 red]
  only one player's pass is final:
    given:
      row: [calm]
      offer: [miner, keywood]
      players: [{name: Ann, village: [home_1, {tile: quitter, at: [0, 1]}]}, {name: Bob}, {name: Cy, screen: 1 red}]
    steps: [Ann pass, Bob pass, Cy bid miner 1 red, Bob is next, Bob pass, Cy pass, Cy owns miner]
  the next bid leads, and an empty tile has no colour:
    given:
      row: [calm]
      offer: [miner, ghost]
      players: [{name: Ann, screen: 1 red and 3 blue}, {name: Bob, screen: 2 red and 1 yellow}]
    steps:
      - Ann bid miner 1 red
      - Bob bid miner 2 red
      - Ann use ghost 1 blue
      - Bob has 2 red
      - Bob cannot bid miner 1 yellow
      - Bob pass
      - Ann use ghost 2 blue
      - Bob bid miner 1 yellow
  outbid workers come home, and a leading bid stays:
    given:
      row: [calm]
      offer: [miner, keywood, recall]
      players: [{name: Ann, screen: 2 red and 1 blue}, {name: Bob, screen: 2 red}]
    steps: [Ann bid miner 1 red, Bob bid miner 2 red, Ann bid keywood 1 red, Bob pass, Ann use recall 1 blue, Ann has 1 red]
  a neutral bid outbids, and its tile leaves the game:
    given:
      row: [calm]
      boats: {}
      offer: [miner, heckler]
      players: [{name: Ann, screen: 1 red and 1 blue}, {name: Bob, screen: 1 blue}]
    steps:
      - Ann bid miner 1 red
      - Bob use heckler 1 blue
      - Ann bid turn_order_1 1 red from miner
      - Bob pass
      - Ann pass
      - season is summer
  a neutral bid keeps to a shared card's reserve price:
    given: {row: [dear_times], offer: [miner, heckler], players: [{name: Ann, screen: 1 blue and 2 yellow}, {name: Bob, screen: 2 red}]}
    steps: [Ann cannot bid miner 1 blue, Ann use heckler 1 blue, Bob bid miner 2 red]
  a tile that is won at once sends its bids home, and brings its workers:
    given: {row: [calm], boats: {}, offer: [buy_now], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 1 red and 1 saw}]}
    steps:
      - Ann bid buy_now 2 red
      - Bob use buy_now 1 red
      - Ann has 2 red
      - Bob owns buy_now
      - Bob scores 2
      - Ann cannot bid buy_now 2 red
      - Ann pass
      - Bob pass
      - Bob has 1 red
      - Bob place buy_now 0,1
  a removed tile takes its pieces and attachments with it, but no home goes:
    given:
      row: [calm]
      offer: [wrecker]
      players:
        - {name: Ann, screen: 3 red}
        - {name: Bob, village: [home_2, {tile: statue, at: [0, 1], holds: 2 wood, attached: [porch]}]}
    steps: [Bob scores 8, Ann use wrecker 1 red, Ann choose statue, Bob scores 0, Bob pass, Ann use wrecker 2 red, home_2 holds 1 wood]
  a tile that is removed from the offer sends its bids home:
    given: {row: [calm], offer: [miner, censor], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 1 blue}]}
    steps: [Ann bid miner 2 red, Bob use censor 1 blue, Ann has 2 red, Ann cannot bid miner 1 red]
  a home can be rebuilt, and animals of its own fields go with it:
    given:
      row: [calm]
      players: [{name: Ann, screen: 1 red, village: [{tile: home_1, fields: {1: 1 pig}}, {tile: mover, at: [0, 1]}]}, {name: Bob}]
    steps: [Ann use mover 1 red, "Ann place home_1 0,2", home_1 holds 1 pig, Bob is next]
  only a tile whose price can be paid is offered, and its number counts:
    given:
      row: [calm]
      offer: [collector]
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: belfry, at: [0, 1], holds: 1 iron}]}
        - {name: Bob, screen: 2 red}
    steps: [Ann use collector 1 red, Ann scores 6, Bob cannot use collector 2 red]
  triggers on bids and passes:
    given: {row: [calm], offer: [miner], players: [{name: Ann, screen: 2 red, village: [home_1, {tile: teller, at: [0, 1]}]}, {name: Bob, screen: 2 blue}]}
    steps:
      - Ann pass
      - Bob use home_2 1 blue
      - Ann bid miner 2 red
      - Bob bid turn_order_1 1 blue
      - Ann pass
      - Ann scores 12
  a tile sees itself built:
    given: {row: [calm], boats: {}, offer: [mason_lodge], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann bid mason_lodge 1 red, Bob pass, Ann pass, "Ann place mason_lodge 0,-1", Ann scores 1]
  a use of one's own counts anywhere:
    given: {row: [calm], offer: [miner], players: [{name: Ann, screen: 1 red, village: [home_1, {tile: tourist, at: [0, 1]}]}, {name: Bob, screen: 2 red}]}
    steps: [Ann use miner 1 red, Bob use miner 2 red, Ann scores 1]
  a limit lasts the season:
    given: {row: [calm], boats: {}, players: [{name: Ann, village: [home_1, {tile: spring_well, at: [0, 1]}]}, {name: Bob, screen: 1 red}]}
    steps:
      - Ann do spring_well
      - Ann pass
      - Bob use home_2 1 red
      - Ann cannot do spring_well
      - Ann pass
      - Bob pass
      - season is summer
      - Bob pass
      - Ann do spring_well
      - Ann scores 2
  tiles elsewhere are counted:
    given: {row: [calm], offer: [miner, spy], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 1 blue}, {name: Cy}]}
    steps: [Ann bid miner 1 red, Bob use spy 1 blue, Bob scores 21]
  a shared card scores for everyone until somebody discards it:
    given:
      row: [tithe]
      players: [{name: Ann, screen: 1 saw}, {name: Bob, screen: 1 saw, village: [{tile: home_2, holds: 2 wood}]}]
    steps: [Bob scores 4, Ann do tithe, Ann scores 4, Bob scores 0, Ann pass, Bob cannot do tithe]
  a tile at its limit leaves pieces to another:
    note: 1 + 4 + 4, and the third saw is worth 1 on either tile. The other two score 1 each.
    given:
      row: [calm]
      players: [{name: Ann, screen: 5 saw, village: [home_1, {tile: small_shop, at: [0, 1]}, {tile: scrap_heap, at: [0, 2]}]}, {name: Bob}]
    steps: [Ann scores 12]
  the set that reaches the limit is of the same kind:
    given: {row: [calm], players: [{name: Ann, screen: 2 saw and 1 pick, village: [home_1, {tile: small_shop, at: [0, 1]}]}, {name: Bob}]}
    steps: [Ann scores 9]
  points are those that all can see:
    note: 3 gained, 4 fixed and 2 on the attachment. The wood scores only at the end.
    given:
      row: [calm]
      players: [{name: Ann, screen: 1 red, points: 3, village: [home_1, {tile: statue, at: [0, 1], holds: 1 wood, attached: [porch]}]}, {name: Bob}]
    steps: [Ann use statue 1 red, Ann scores 19]
