# Tiles that are hard to draw.
extends: base
name: Żółta łódź <b>&</b>
families:
  animal: {kept: tiles, draw: open}
pieces:
  black: {family: worker, count: 9}
  brown: {family: worker, count: 9, colour: saddlebrown}
  clay: {family: resource, count: 9}
  coal: {family: resource, count: 9}
  cow: {family: animal, count: 9}
  cat: {family: animal, count: 9}
decks:
  monsoon: {}
  night: {colour: midnightblue, icon: moon}
tiles:
  polish: {name: Zażółć gęślą jaźń, deck: monsoon, roads: [1, 2], water: [3, 4], use: produce 1 cow and 2 cats}
  markup: {name: '<script>alert("x")</script>', deck: night, use: pay 1 black and 1 brown then produce 1 any animal}
  long_name:
    name: The worshipful company of tallow chandlers, wax chandlers and makers of lanterns of the lower town
    deck: spring
    tags: [guild, lighting, lower_town, chartered]
    players: [2, 4]
    water: [1, 2, 3, 4, 5, 6]
    use: produce 1 clay or 1 coal or (2 iron and 1 wood) or 3 same animals
  one_word: {name: Konstantynopolitańczykowianeczkówna, deck: summer, roads: [1, 2, 3, 4, 5, 6], score: 123456}
  foreign: {name: 村 Мельница, deck: winter, score: [-4, 1 per piece, 2 per 2 same pieces]}
  idle: {deck: night, roads: [3]}
  wordy:
    deck: autumn
    roads: [2, 5]
    use: >-
      (pay 1 wood and 1 stone here then each rival (may (pay 1 worker then gain 2 points))) or
      (produce (count(tiles where upgraded and not adjacent) + 1) any resources except gold except iron
      if count(workers) > 3 and (season is autumn or players = 2) else transport (players - 1))
    ability:
      - on rival use do up to (players) times (take 1 random skill from a rival then gain -1 points)
      - rule use.max += count(green)
    score:
      - table(count(tiles where produces(iron) or linked(road, home)), 1, 3, players * 3)
      - (players + 1) per 2 clay and 1 coal here at most (players) times if count(gold) < 2
    upgraded: {cost: 2 same resources and 1 skill and 1 blue and 1 red and 1 cow, score: 30}
  endless:
    deck: autumn
    ability:
      - &long on season end do gain best_rival(count(tiles where not (upgraded or linked(water, home)))) points
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
      - *long
    upgraded: {cost: none, ability: none}
  barge:
    deck: boat
    water: [1, 4]
    use: pay 1 clay then pay 1 coal then upgrade 2 free
    cargo: {spring: 2 blue and 1 saw, summer: 3 random workers, autumn: 1 green, winter: 2 random skills}
    upgraded: {cost: 1 cat, score: 2}
