# A pack of format 1, with what the second release added. Never edit the files in this folder.
format: 1
extends: base
name: Górska hala
players: [2, 3]
families:
  beast: {kept: fields, draw: open, icon: hoof, name: farm animal}
pieces:
  goat: {family: beast, count: 20, colour: ivory, icon: sheep}
  goose: {family: beast, count: 12, plural: geese}
  hay: {count: 20, plural: hay, colour: goldenrod, icon: grain}
decks:
  errand: {holds: cards, icon: scroll}
  annex: {holds: attachments, icon: annex}
  loft: {holds: attachments}
numbers: {goat_points: 2, errand_points: 6}
tiles:
  pen:
    name: Zagroda
    deck: spring
    roads: [1, 4]
    numbers: {bells: 1}
    use: produce 1 goat and count(workers placed) hay
    upgraded:
      cost: 1 wood
      numbers: {bells: 2}
      text: Goats breed, and a goose comes home.
      use: each field with 2 goats (produce 1 goat here) then produce 1 goose at home
  post_office:
    deck: spring
    roads: [2, 5]
    use: produce 1 errand or 1 random errand or (pay 1 errand then produce 2 different skills)
    ability: on use of a tile where adjacent do gain 1 point
  toll_gate:
    deck: summer
    roads: [1, 3]
    use: use a tile where adjacent
    ability: on rival use do user (pay 1 hay)
  wind_mill:
    deck: summer
    roads: [1, 2]
    use: produce roll(3) wood anywhere then left player (produce 1 hay)
    ability: [rule field.mixed = true, rule transport.extra += 1]
  belfry:
    deck: winter
    roads: [4]
    score:
      - 2 * total(bells)
      - count(fields where goose) + count(tiles where linked(field, here))
      - count(tiles where has(annex) or produces(hay)) + total(printed upgrade)
      - longest_path(road, here)
      - 1 per unfinished errand
    ability: hay counts as any resource when scoring but not here
  ferry:
    deck: boat
    instead_of: flipper
    water: [1, 4]
    ability: on take this cargo do swap this boat if season is autumn
    cargo: {spring: 3 random workers and 1 errand, summer: 3 random workers and 1 loft, autumn: 4 random workers}
  cheese:
    deck: errand
    copies: 5
    score: errand_points for 2 hay and 1 saw
    ability: in your turn (discard this card then produce 1 saw)
  dairy:
    deck: annex
    copies: 2
    cost: 1 hay
    fits: upgraded and not has(annex)
    ability: [rule score.factor *= 2 here, rule use.colour = red here, rule goat_points += 1]
  hay_loft:
    deck: loft
    copies: 2
    fits: home
    ability: rule upgrade.extra += 1 here
change:
  keythedral: {score: {add: 1 per green}, tags: {add: [church]}}
  home_6: {order: 1}
  turn_order_1: {ability: on win bid do produce 1 hay}
rules: {pay.outbid: true, produce.anywhere: false}
abilities:
  fodder: while transporting (pay 1 hay then transport 1 more) at most 2 times
score:
  herds: goat_points per field with goats
setup:
  add: [lay out 2 from errand, produce 1 hay if seat <= 1]
routines:
  deal_hands: {add: deal up to 4 from winter where not church preferring belfry}
  play_the_season: {after build: lay out 2 from errand}
tiebreak: {add: -boat_order}
tests:
  a card is traded in, and goats breed:
    given:
      start: Ann
      row: [cheese_2, cheese_3]
      players:
        - name: Ann
          screen: 1 red
          cards: [cheese]
          village:
            - {tile: home_1, at: [0, 0]}
            - {tile: pen, at: [0, -1], upgraded: true, fields: {2: 2 goats}}
        - {name: Bob, screen: 1 start_marker}
    steps:
      - Ann do cheese
      - Ann has 1 saw
      - Ann use pen 1 red
      - pen/2 holds 3 goats
      - Ann choose home_1/2
      - home_1/2 holds 1 goose
      - Ann scores 2
