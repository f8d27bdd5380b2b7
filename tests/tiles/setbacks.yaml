# Tiles that turn back, and the order of passing.
extends: base
abilities:
  early: on pass do produce 1 green if players_passed = 1 once a season
tiles:
  fire: {deck: spring, roads: [1, 4], use: choose a tile of a rival where upgraded (downgrade this tile)}
  kiln:
    deck: spring
    roads: [1, 4]
    use: produce 1 stone
    upgraded:
      cost: 1 saw
      use: produce 3 gold then downgrade this tile
      ability: on rival use do gain 2 points
      score: 4
tests:
  only the first to pass is rewarded, and only once:
    given: {offer: [miner, keywood], players: [{name: Ann, screen: 1 start_marker}, {name: Bob, screen: 2 red}, {name: Cy}]}
    steps: [Ann pass, Bob bid miner 1 red, Cy pass, Ann pass, Bob bid keywood 1 red, Ann has 1 green, Bob has 0 green, Cy has 0 green]
  a tile that turns back loses the points and abilities of its back:
    given:
      offer: [fire]
      players:
        - {name: Ann, screen: 2 red and 1 start_marker}
        - {name: Bob, village: [home_2, {tile: kiln, at: [0, -1], upgraded: true}]}
    steps: [Bob scores 4, Ann use fire 1 red, Bob scores 0, Bob pass, Ann use kiln 1 red, home_1 holds 1 stone, Bob scores 0]
  a tile can be charged again:
    given:
      players:
        - {name: Ann, screen: 4 red and 1 saw and 1 start_marker, village: [home_1, {tile: kiln, at: [0, -1], upgraded: true}]}
        - {name: Bob}
    steps: [Ann use kiln 1 red, kiln holds 3 gold, Bob pass, Ann use home_1 1 red, Ann done, Ann upgrade kiln, Bob pass, Ann use kiln 2 red, kiln holds 6 gold]
