# A pack of format 1. Never edit the files in this folder: users have others like them.
format: 1
extends: [harbour, open]
name: Żółta wioska
note: Kept as it was released.
players: [2, 3, 4]
params: {firing: 2}
families:
  ware: {kept: tiles, draw: open, icon: barrel}
pieces:
  pot: {family: ware, count: 12, colour: chocolate, returns: supply}
  green: {returns: bag}
decks:
  market_day: {colour: "#aa7744", icon: sun}
tiles:
  kiln:
    name: Garncarnia
    note: The potter's pride.
    deck: market_day
    roads: 1 3 5
    water: [2]
    tags: [craft]
    copies: 2
    players: [2, 3, 4]
    use: pay 1 worker then produce firing pots
    rules: {use.times: 2}
    score: 2 per pot here at most 4 times
    upgraded:
      cost: 1 pot and 1 skill
      use: up to 2 times (pay 1 pot then gain 3 points)
      ability: on season end do produce 1 pot here
  pot_stall:
    deck: market_day
    other_face: empty_stall
    roads: [1, 4]
    score: [3 * count(tiles where craft), 5 per 2 wares]
    ability: pot counts as any resource when upgrading or scoring
  empty_stall:
    deck: market_day
    roads: [1, 4]
    use: take 1 random skill from a rival
    allow: [twin-tiles]
change:
  keythedral: {score: 10}
  keyflower:
    cargo: {fair_day: 2 random workers and 1 pot}
remove: [well]
rules:
  bid.losers: returned
  score.allocation: by_hand
abilities:
  thrift: on outbid do gain 1 point
score:
  spare_pots: 1 per pot
routines:
  hold_the_fair: [load the boats, offer 3 from market_day]
seasons:
  summer: null
  fair_day: [do hold_the_fair, produce 1 random skill, do play_the_season]
season_order: [spring, fair_day, autumn, winter]
tiebreak: [count(wares), count(workers)]
tests:
  the kiln fires two pots:
    given:
      season: fair_day
      offer: [kiln_2]
      players: [{name: Ann, screen: 1 red and 1 blue}, {name: Bob}]
    steps:
      - Ann use kiln_2 1 red
      - Ann has 0 workers
      - home_1 holds 2 pots
      - Ann scores 3
      - Bob is next
