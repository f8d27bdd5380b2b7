# Rules and cards that hold for everyone.
extends: base
rules: {pass.final: true, bid.movable: false, score.max: 10}
decks:
  event: {holds: cards, shared: true}
routines:
  play_the_season: {before take turns: lay out 1 from event}
tiles:
  fair_winds: {deck: event, ability: rule transport.extra += 1}
  first_to_build: {deck: event, ability: on upgrade do (discard this card then gain 5 points)}
tests:
  a pass is final:
    given: {offer: [miner, keywood], row: [fair_winds], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann pass, Bob bid miner 1 red, Bob is next, Bob bid keywood 1 red, Bob pass, Bob owns miner and keywood]

  outbid workers stay where they are:
    given: {offer: [miner, keywood], row: [fair_winds], players: [{name: Ann, screen: 3 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann bid miner 1 red, Bob bid miner 2 red, Ann cannot bid keywood 1 red from miner, Ann bid miner 3 red]

  no tile scores more than ten:
    given:
      row: [fair_winds]
      players: [{name: Ann}, {name: Bob, village: [{tile: home_2, at: [0, 0]}, {tile: keythedral, at: [0, -1]}]}]
    steps: [Bob scores 10]

  the first to upgrade takes the prize:
    given:
      row: [first_to_build]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, at: [0, 0], holds: 1 stone and 1 wood}]}
        - {name: Bob, screen: 1 red, village: [{tile: home_2, at: [0, 0], holds: 1 stone and 1 iron}]}
    steps: [Ann use home_1 1 red, Ann upgrade home_1, Bob use home_2 1 red, Bob upgrade home_2, Ann scores 11, Bob scores 5]
