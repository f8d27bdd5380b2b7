# Sentences in which two constructs meet, and the marker beside pieces of a pack's own.
extends: base
families: {gem: {kept: screen}, beast: {kept: fields}}
pieces: {trophy: {count: 1}, ruby: {family: gem, count: 3}, goat: {family: beast, count: 3}}
decks: {errand: {holds: cards}, annex: {holds: attachments}}
numbers: {bells: 1}
tiles:
  clapper: {deck: annex, cost: 1 wood, numbers: {bells: 5}, score: bells}
  gong: {deck: annex, cost: 1 wood, numbers: {bells: 5}, score: total(bells)}
  echo: {deck: annex, cost: 1 wood, ability: rule bells *= 2 here}
  gilding: {deck: annex, cost: 1 wood, score: 3, ability: rule score.factor *= 2 here}
  belfry: {deck: spring, roads: [1, 4], numbers: {bells: 5}, score: bells, ability: rule bells += 1}
  ringer: {deck: spring, roads: [1, 4], numbers: {bells: 3}, use: gain bells points}
  mimic: {deck: spring, roads: [1, 4], use: use a tile where ringer}
  dice_cart: {deck: spring, roads: [1, 4], use: transport roll(6) + roll(6)}
  tally: {deck: spring, roads: [1, 4], score: total(transport where dice_cart)}
  podium: {deck: spring, roads: [1, 4], use: produce 1 trophy, score: 5 per trophy}
  post: {deck: spring, roads: [1, 4], use: gain 0 points, ability: on use do produce 1 random errand}
  windfall: {deck: errand, ability: on win do gain 5 points}
  voucher: {deck: errand, ability: in your turn (pay 1 errand then discard this card then gain 9 points)}
  boomerang: {deck: errand, ability: on win do (gain 1 point then discard this card then produce 1 random errand)}
  jewels: {deck: spring, roads: [1, 4], score: 5 per gem}
  pasture: {deck: spring, roads: [1, 4], score: 4 per field with goats}
  toll: {deck: spring, roads: [1, 4], use: pay 1 resource then pay 1 wood then gain 5 points}
  either: {deck: spring, roads: [1, 4], use: (pay 1 wood or 1 saw) then pay 1 wood then gain 5 points}
  depot: {deck: spring, roads: [1, 4], use: pay 1 wood here then pay 1 wood then gain 5 points}
  sweep: {deck: spring, roads: [1, 4], use: pay 1 wood then pay all wood then gain 5 points}
  best_die: {deck: spring, roads: [1, 4], use: "transport max(roll(6), roll(6))", score: total(transport where best_die)}
  many_dice: {deck: spring, roads: [1, 4], use: transport roll(1000) + roll(1000), score: total(transport where many_dice)}
  ledger: {deck: spring, roads: [1, 4], numbers: {bells: 3}, score: total(printed bells), ability: rule bells *= 2}
  chore: {deck: errand, numbers: {bells: 0}, score: bells for 1 saw}
  overseer: {deck: spring, roads: [1, 4], score: -3 per unfinished errand}
tests:
  an attachment has its own number:
    given: {players: [{name: Ann}, {name: Bob, village: [{tile: home_2, at: [0, 0], attached: [clapper]}]}]}
    steps: [Bob scores 5]
  a total counts the numbers of attachments:
    given: {players: [{name: Ann}, {name: Bob, village: [{tile: home_2, at: [0, 0], attached: [gong]}]}]}
    steps: [Bob scores 5]
  additions come before factors:
    given: {players: [{name: Ann}, {name: Bob, village: [{tile: home_2, at: [0, 0]}, {tile: belfry, at: [1, 0], attached: [echo]}]}]}
    steps: [Bob scores 12]
  an attachment doubles its tile and not itself:
    given: {players: [{name: Ann}, {name: Bob, village: [{tile: home_2, at: [0, 0], upgraded: true, attached: [gilding]}]}]}
    steps: [Bob scores 13]
  a copied use keeps the number that is printed in it:
    given: {players: [{name: Ann}, {name: Bob, screen: 1 red, village: [{tile: home_2, at: [0, 0]}, {tile: mimic, at: [1, 0]}, {tile: ringer, at: [0, 1]}]}]}
    steps: [Ann pass, Bob use mimic 1 red, Bob scores 3]
  two dice average seven:
    given: {players: [{name: Ann}, {name: Bob, village: [{tile: home_2, at: [0, 0]}, {tile: dice_cart, at: [1, 0]}, {tile: tally, at: [0, 1]}]}]}
    steps: [Bob scores 7]
  the marker is a worker, a skill or a resource, and no trophy:
    given: {players: [{name: Ann, village: [{tile: home_1, at: [0, 0]}, {tile: podium, at: [1, 0]}]}, {name: Bob}]}
    steps: [Ann scores 1]
  a card that a trigger brings is still won:
    given: {draws: [windfall], players: [{name: Ann}, {name: Bob, screen: 1 red, village: [{tile: home_2, at: [0, 0]}, {tile: post, at: [1, 0]}]}]}
    steps: [Ann pass, Bob use post 1 red, Bob owns windfall, Bob scores 5]
  one card cannot pay twice:
    given: {players: [{name: Ann, cards: [voucher]}, {name: Bob}]}
    steps: [Ann cannot do voucher]
  a card that is to be discarded does not pay for itself:
    given: {players: [{name: Ann}, {name: Bob, cards: [voucher, windfall]}]}
    steps: [Ann pass, Bob do voucher, Bob scores 9]
  one piece cannot pay twice:
    given: {offer: [toll, either], players: [{name: Ann, screen: 1 red, village: [{tile: home_1, holds: 1 wood}]}, {name: Bob}]}
    steps: [Ann cannot use toll 1 red, Ann cannot use either 1 red]
  one side of a price is enough:
    given: {offer: [either], players: [{name: Ann}, {name: Bob, screen: 1 red and 1 saw, village: [{tile: home_2, holds: 1 wood}]}]}
    steps: [Ann pass, Bob use either 1 red, Bob choose 1 saw, Bob scores 5]
  a piece on this tile cannot pay twice:
    given: {players: [{name: Ann, screen: 1 red, village: [home_1, {tile: depot, at: [0, 1], holds: 1 wood}]}, {name: Bob}]}
    steps: [Ann cannot use depot 1 red]
  all that is left is counted after the first price:
    given: {offer: [sweep], players: [{name: Ann}, {name: Bob, screen: 1 red, village: [{tile: home_2, holds: 2 wood}]}]}
    steps: [Ann pass, Bob use sweep 1 red, home_2 holds nothing, Bob scores 5]
  a card that draws itself again is won only once:
    given:
      gone: [windfall, voucher, chore]
      players: [{name: Ann}, {name: Bob, screen: 1 red, village: [home_2, {tile: post, at: [1, 0]}]}]
    steps: [Ann pass, Bob use post 1 red, Bob owns boomerang, Bob scores 1, Ann is next]
  the marker is no gem:
    given: {players: [{name: Ann, village: [home_1, {tile: jewels, at: [1, 0]}]}, {name: Bob}]}
    steps: [Ann scores 1]
  the marker can be an animal:
    given: {players: [{name: Ann, village: [home_1, {tile: pasture, at: [1, 0]}]}, {name: Bob}]}
    steps: [Ann scores 4]
  the better of two dice averages four:
    note: 161 / 36, rounded down.
    given: {players: [{name: Ann}, {name: Bob, village: [home_2, {tile: best_die, at: [1, 0]}]}]}
    steps: [Bob scores 4]
  large dice add up exactly:
    given: {players: [{name: Ann}, {name: Bob, village: [home_2, {tile: many_dice, at: [1, 0]}]}]}
    steps: [Bob scores 1001]
  a printed number is before its factor:
    given: {players: [{name: Ann}, {name: Bob, village: [home_2, {tile: ledger, at: [1, 0]}]}]}
    steps: [Bob scores 3]
  a card that scores nothing can still be finished:
    given: {players: [{name: Ann}, {name: Bob, screen: 1 saw, cards: [chore], village: [home_2, {tile: overseer, at: [1, 0]}]}]}
    steps: [Bob scores 0]
