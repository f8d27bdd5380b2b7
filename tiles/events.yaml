# An event changes each season for everyone, and three prizes go to whoever earns them first.
extends: base
name: Keyflower Events

decks:
  event: {holds: cards, shared: true, colour: plum, icon: sun}
  prize: {holds: cards, shared: true, colour: gold, icon: star}

setup:
  add: lay out 3 from prize

routines:
  play_the_season:
    before take turns: lay out 1 from event

seasons:
  winter:
    before take turns: lay out 1 from event

tiles:
  dry_roads: {deck: event, ability: rule transport.extra += 2}
  building_boom: {deck: event, ability: rule upgrade.discount += 1}
  dear_times: {deck: event, ability: rule bid.min = 2}
  fair_dealing: {deck: event, ability: rule bid.losers = returned}
  early_dusk: {deck: event, ability: rule pass.final = true}
  gold_rush: {deck: event, ability: in your turn (pay 1 skill then produce 2 gold) once a season}
  newcomers: {deck: event, ability: on season start do produce 2 random workers}

  master_builder:
    deck: prize
    ability: on upgrade do (discard this card then gain 6 points) if count(tiles where upgraded) >= 2
  landowner:
    deck: prize
    ability: on build do (discard this card then gain 5 points) if count(tiles) >= 6
  high_bidder:
    deck: prize
    ability: on bid do (discard this card then gain 4 points) if count(workers placed) >= 4
  guild_feast:
    deck: prize
    ability: in your turn (pay 3 different skills then discard this card then gain 7 points)
  tribute:
    deck: prize
    ability: in your turn (pay 1 iron and 1 stone and 1 wood then discard this card then gain 7 points)

tests:
  an event holds for everyone:
    given: {offer: [miner, keywood], row: [dear_times], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann cannot bid miner 1 red, Ann bid miner 2 red, Bob cannot bid keywood 1 red]

  the next season has another event, and the prizes stay:
    given:
      boats: {}
      row: [dear_times, high_bidder]
      players: [{name: Ann, screen: 1 blue}, {name: Bob, screen: 4 red}]
      draws: [brewer, carpenter, farrier, mason, smelter, tavern, dry_roads]
    steps: [Ann pass, Bob pass, Bob bid mason 4 red, Ann bid brewer 1 blue, Bob scores 5]

  a prize is won only once:
    given:
      row: [guild_feast]
      players: [{name: Ann, screen: 1 anvil and 1 pick and 1 saw}, {name: Bob, screen: 1 anvil and 1 pick and 1 saw}]
    steps: [Ann do guild_feast, Ann scores 8, Ann pass, Bob cannot do guild_feast]
