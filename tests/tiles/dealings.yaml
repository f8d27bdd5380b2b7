# Prices that go to a player, bids that are settled early or cheaply, and measures of a village.
extends: base
tiles:
  toll: {deck: spring, roads: [1, 4], use: give 1 skill to the owner then produce 2 gold}
  bribe: {deck: spring, roads: [1, 4], use: give (1 saw or 2 red) to a rival then gain 3 points}
  tribute: {deck: spring, roads: [1, 4], use: each rival (give 1 worker to the user)}
  barter: {deck: spring, roads: [1, 4], use: give 1 saw to a rival for 2 iron}
  gavel: {deck: spring, roads: [1, 4], use: each tile on offer (settle this tile)}
  squatter: {deck: spring, roads: [1, 4], use: neutral bids 2 then settle this tile}
  bargain: {deck: spring, roads: [1, 4], score: 6, rules: {bid.price: least, bid.min: 2, bid.raise: 2}}
  usurper: {deck: spring, roads: [1, 4], use: become start player}
  spy: {deck: spring, roads: [1, 4], use: use a tile on offer}
  tower: {deck: spring, roads: [1, 4], score: 100 * longest_line + 10 * distance(road) + longest_path(road)}
  gossip: {deck: spring, roads: [1, 4], score: count(tiles of a neighbour)}
  guild: {deck: spring, roads: [1, 4], ability: on upgrade of a tile where home do gain 2 points}
tests:
  an upgrade of another tile fires a trigger:
    given:
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, at: [0, 0], holds: 1 iron and 1 stone and 1 wood}, {tile: guild, at: [0, -1]}]}
        - {name: Bob, screen: 1 start_marker}
      start: Ann
    steps: [Ann use home_1 1 red, Ann upgrade home_1, Ann scores 7]

  a toll is a price, which the owner gets:
    given:
      players:
        - {name: Ann, screen: 2 red and 1 saw}
        - {name: Bob, screen: 2 red, village: [{tile: home_2, at: [0, 0]}, {tile: toll, at: [0, -1]}]}
        - {name: Cy, screen: 2 red}
    steps: [Ann use toll 1 red, Ann has 0 saws, Bob has 1 saw, home_1 holds 2 gold, Bob pass, Cy cannot use toll 2 red]

  with no owner, the price goes to the pools:
    given: {offer: [toll], players: [{name: Ann, screen: 1 red and 1 saw}, {name: Bob, screen: 1 red}]}
    steps: [Ann use toll 1 red, Ann has 0 saws, Bob has 0 saws, home_1 holds 2 gold]

  the giver chooses the goods and the rival:
    given: {start: Ann, offer: [bribe], players: [{name: Ann, screen: 3 red and 1 saw}, {name: Bob, screen: 1 start_marker}, {name: Cy}]}
    steps: [Ann use bribe 1 red, Ann choose 2 red, Ann choose Cy, Cy has 2 red, Bob has 0 red, Ann scores 3]

  those who can pay a tribute do:
    given: {offer: [tribute], players: [{name: Ann, screen: 1 red}, {name: Bob}, {name: Cy, screen: 2 blue}]}
    steps: [Ann use tribute 1 red, Ann has 1 blue, Cy has 1 blue]

  a barter takes what there is:
    given:
      offer: [barter]
      players: [{name: Ann, screen: 1 red and 1 saw}, {name: Bob, village: [{tile: home_2, at: [0, 0], holds: 1 iron}]}]
    steps: [Ann use barter 1 red, Bob has 1 saw, home_1 holds 1 iron, home_2 holds 0 iron]

  the gavel settles only tiles with bids, and their users go to the winner later:
    given: {offer: [gavel, well], players: [{name: Ann, screen: 3 red}, {name: Bob, screen: 2 red}]}
    steps:
      - Ann bid gavel 1 red
      - Bob bid gavel 2 red
      - Ann use gavel 1 red
      - Bob owns gavel
      - Ann has 1 red
      - Bob has nothing
      - Bob pass
      - Ann bid well 1 red
      - Bob pass
      - Ann pass
      - Bob has 1 red

  a neutral bid that is settled takes the tile out of the game:
    given: {offer: [squatter], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 3 red}]}
    steps: [Ann use squatter 1 red, Bob cannot bid squatter 3 red, Bob pass, Ann pass, Ann has 0 red]

  a lone bid costs the reserve price:
    given: {offer: [bargain], players: [{name: Ann, screen: 5 red}, {name: Bob}]}
    steps: [Ann bid bargain 5 red, Bob pass, Ann pass, Ann has 3 red]

  the price passes the second bid by the margin:
    given: {offer: [bargain], players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 7 red}]}
    steps: [Ann bid bargain 2 red, Bob bid bargain 7 red, Ann pass, Bob pass, Bob has 3 red]

  a new start player does not disturb the turns:
    given: {offer: [usurper], players: [{name: Ann, screen: 1 start_marker}, {name: Bob, screen: 1 red}, {name: Cy}]}
    steps: [Ann pass, Bob use usurper 1 red, Bob has 1 start_marker, Ann has nothing, Cy is next]

  a use is copied from the offer:
    given:
      offer: [keywood]
      players: [{name: Ann, screen: 1 red, village: [{tile: home_1, at: [0, 0]}, {tile: spy, at: [0, -1]}]}, {name: Bob}]
    steps: [Ann use spy 1 red, spy holds 1 wood]

  a line runs both ways, and a road need not start at home:
    given:
      players:
        - name: Ann
          village: [{tile: home_1, at: [0, 0]}, {tile: toll, at: [0, -1]}, {tile: tower, at: [0, -2]}, {tile: spy, at: [0, -3]}]
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 424]

  of four players, two are neighbours:
    given:
      players: [{name: Ann, village: [{tile: home_1, at: [0, 0]}, {tile: gossip, at: [0, -1]}]}, {name: Bob}, {name: Cy}, {name: Di, screen: 1 start_marker}]
    steps: [Ann scores 2]
