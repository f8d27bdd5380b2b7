# An example of each construct that no published tile needs, alone and with others.
extends: [farmers, merchants]
name: Constructs

decks:
  favour: {holds: cards}
  annex: {holds: attachments}

abilities:
  barter: in your turn (pay 2 wheat then produce 1 stone) at most 2 times

setup: {add: lay out 2 from favour}

change:
  home_1: {order: 7}
  turn_order_1: {order: 5}
  keyflower:
    cargo: {spring: 5 random workers and 1 pig and 2 wheat and 1 favour and 1 annex}

tiles:
  casino: {deck: spring, roads: [1, 4], use: produce roll(6) wood}
  lottery: {deck: spring, roads: [1, 4], use: gain 3 points if roll(2) = 2 else produce 1 sheep}
  gallop: {deck: spring, roads: [1, 4], use: up to roll(3) times (gain roll(4) points)}
  bailiff: {deck: spring, roads: [1, 4], use: a rival (pay 1 wheat then gain 1 point)}
  barge: {deck: spring, roads: [1, 4], use: left player (produce 1 stone) then right player (produce 1 pig)}
  toll_gate:
    deck: spring
    roads: [1, 4]
    use: produce 1 iron
    ability: on rival use do (user (produce 1 wheat) then gain count(workers placed) points)
  foreman:
    deck: spring
    roads: [1, 4]
    ability: on use of a tile where adjacent and not home do (gain 1 point then user (produce 1 stone))
  auction: {deck: spring, roads: [1, 4], ability: on win bid do produce 1 favour}
  pedlar: {deck: spring, roads: [1, 4], use: pay 2 different resources then produce 2 different skills}
  courier: {deck: spring, roads: [1, 4], use: produce 2 iron and 1 cow anywhere}
  remittance: {deck: spring, roads: [1, 4], use: produce 1 gold at home}
  patron: {deck: spring, roads: [1, 4], use: produce 1 favour or 2 random favours}
  joiner: {deck: spring, roads: [1, 4], use: produce 1 annex}
  mimic: {deck: spring, roads: [1, 4], copies: 2, use: gain 1 point then use a tile where adjacent}
  notary: {deck: summer, roads: [1, 4], use: pay 1 contract then gain 4 points}
  butcher: {deck: summer, roads: [1, 4], use: pay 1 pig then produce 2 gold}
  rustler: {deck: summer, roads: [1, 4], use: take 1 any animal from a rival}
  common: {deck: summer, roads: [1, 4], use: take 1 sheep from here or produce 2 sheep here}
  plough: {deck: summer, roads: [1, 4], use: each field (gain count(animals here) points)}
  byre:
    deck: summer
    roads: [1, 4]
    upgraded: {cost: 1 cow and 1 wood, score: 9}
  pawnshop:
    deck: summer
    roads: [1, 4]
    ability:
      - in your turn (pay 1 wood then produce 1 saw) at most 1 times
      - while transporting (pay 1 saw then transport 2 more)
  relay:
    deck: summer
    roads: [1, 4]
    ability: while transporting (pay 1 contract then produce 1 random contract then transport 1) at most 1 times
  swap_shop:
    deck: summer
    roads: [1, 4]
    ability: in your turn (pay 1 iron then produce 1 stone) at most 1000 times
  swap_stall:
    deck: summer
    roads: [1, 4]
    ability: in your turn (pay 1 stone then produce 1 iron) at most 1000 times
  palace: {deck: autumn, roads: [1, 4], upgraded: {cost: 9 resources, score: 20}}
  highway: {deck: autumn, roads: [1, 4], ability: rule transport.extra += 1}
  belfry:
    deck: autumn
    roads: [1, 4]
    text: A point for each bell.
    numbers: {bells: 2}
    score: total(bells)
    upgraded: {cost: 1 iron, score: bells * total(bells)}
  museum: {deck: winter, roads: [4], score: 6 per 3 different resources}
  survey:
    deck: winter
    roads: [4]
    score: count(fields) + 10 * count(fields where sheep) + 100 * count(cards where favour)
  gallery: {deck: winter, roads: [4], score: 2 * count(tiles where has(annex)) + count(attachments)}
  pilgrim: {deck: winter, roads: [4], score: "longest_path(road, home)"}

  charter: {deck: favour, copies: 2, ability: rule transport.factor *= 2}
  tithe: {deck: favour, copies: 2, ability: on produce iron do gain 1 point}
  welcome: {deck: favour, copies: 2, ability: on win do produce 1 sheep}
  medal: {deck: favour, copies: 2, score: [2, 3 per 2 pigs]}
  tailwind: {deck: favour, copies: 2, ability: while transporting (discard this card then transport 2 more)}
  alchemy: {deck: favour, copies: 2, ability: wheat counts as any resource when upgrading}

  spire: {deck: annex, copies: 2, cost: 1 stone, score: 2 * count(tiles where adjacent)}
  shop: {deck: annex, copies: 2, cost: 1 sheep, fits: not home, ability: on use do produce 1 gold}
  cellar: {deck: annex, copies: 2, score: 2 per wood here}
  bell: {deck: annex, fits: belfry, cost: 1 iron, ability: rule bells += 1 here}
  crane: {deck: annex, copies: 2, cost: 2 workers, ability: in your turn (pay 1 wood here then gain 2 points)}

tests:
  a die gives an amount:
    given: {offer: [casino], draws: [roll 5], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann use casino 1 red, home_1 holds 5 wood]

  a die picks a branch:
    given: {offer: [lottery], draws: [1, 2], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 2 red}]}
    steps: [Ann use lottery 1 red, Ann choose home_1/1, Bob use lottery 2 red, Bob scores 3]

  the rounds are rolled once, and each round rolls anew:
    given: {offer: [gallop], draws: [2, 4, 1], players: [{name: Ann}, {name: Bob, screen: 1 red}]}
    steps: [Ann pass, Bob use gallop 1 red, Bob again, Bob again, Bob scores 5]

  a rival of the actor's choice acts:
    given: {offer: [bailiff], players: [{name: Ann, screen: 1 red}, {name: Bob, screen: 1 wheat}, {name: Cy, screen: 1 wheat}]}
    steps: [Ann use bailiff 1 red, Ann cannot choose Ann, Ann choose Cy, Cy scores 1, Cy has nothing, Bob has 1 wheat]

  the neighbours act on their own villages:
    given: {offer: [barge], players: [{name: Ann, screen: 1 red}, {name: Bob}, {name: Cy}]}
    steps: [Ann use barge 1 red, home_2 holds 1 stone, Cy choose home_3/3, home_3 holds 1 pig]

  a trigger knows the user and the workers:
    given:
      players: [{name: Ann, screen: 3 red}, {name: Bob, village: [home_2, {tile: toll_gate, at: [0, -1]}]}]
    steps: [Ann use toll_gate 3 red, Ann has 1 wheat, Bob scores 3]

  a trigger watches the tiles that pass its filter:
    given:
      players:
        - {name: Ann, screen: 3 red}
        - name: Bob
          village: [home_2, {tile: foreman, at: [0, -1]}, {tile: miner, at: [0, -2]}, {tile: inn, at: [0, 1]}]
    steps: [Ann use inn 1 red, Bob pass, Ann use miner 1 red, Bob scores 1, home_1 holds 1 stone]

  winning a bid can give a card, which is then won too:
    given: {offer: [auction], row: [welcome], players: [{name: Ann, screen: 1 red}, {name: Bob}], boats: {}}
    steps: [Ann bid auction 1 red, Bob pass, Ann pass, Ann take welcome, Ann choose home_1/1, home_1 holds 1 sheep]

  different kinds are paid and produced:
    given:
      offer: [pedlar]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, holds: 2 wood and 1 iron}]}
        - {name: Bob, screen: 2 red, village: [{tile: home_2, holds: 3 wood}]}
    steps:
      - Ann use pedlar 1 red
      - home_1 holds 1 wood and 0 iron
      - Ann cannot choose 2 saws
      - Ann choose 1 saw and 1 pick
      - Bob cannot use pedlar 2 red

  a stand-in counts as another kind:
    given:
      players: [{name: Ann}, {name: Bob, village: [{tile: home_2, holds: 2 gold and 4 wood}, {tile: museum, at: [0, -1]}]}]
    steps: [Bob scores 6]

  goods go anywhere, or home:
    given:
      players:
        - {name: Ann, screen: 2 red, village: [home_1, {tile: courier, at: [0, -1]}, {tile: remittance, at: [0, 2]}]}
        - {name: Bob}
    steps:
      - Ann use courier 1 red
      - Ann choose remittance
      - Ann choose remittance/1
      - Bob pass
      - Ann use remittance 1 red
      - remittance holds 2 iron and 1 cow and 0 gold
      - home_1 holds 1 gold

  a card's trigger fires as it is taken:
    given: {offer: [patron], row: [welcome, contract_1], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps:
      - Ann use patron 1 red
      - Ann choose option 1
      - Ann cannot take contract_1
      - Ann take welcome
      - Ann choose home_1/1
      - home_1 holds 1 sheep

  cards drawn blind score and trigger:
    given: {offer: [patron, miner], draws: [medal, tithe], players: [{name: Ann}, {name: Bob, screen: 2 red}], row: []}
    steps: [Ann pass, Bob use patron 1 red, Bob choose 2 random favours, Ann pass, Bob use miner 1 red, Bob scores 3]

  a card changes a rule, and another is spent on steps:
    given:
      players:
        - name: Ann
          screen: 1 red
          cards: [charter, tailwind]
          village: [{tile: home_1, holds: 7 iron and 1 gold and 1 stone}, {tile: highway, at: [0, -1]}]
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann do tailwind
      - Ann cannot do tailwind
      - Ann move iron home_1 highway
      - Ann move iron home_1 highway
      - Ann move iron home_1 highway
      - Ann move iron home_1 highway
      - Ann move iron home_1 highway
      - Ann move iron home_1 highway
      - Ann cannot move iron home_1 highway

  a card lets wheat pay for an upgrade:
    given: {players: [{name: Ann, screen: 1 red and 2 wheat, cards: [alchemy]}, {name: Bob}]}
    steps: [Ann use home_1 1 red, Ann upgrade home_1, Ann has 0 wheat]

  a price in cards is paid from that deck:
    given:
      offer: [notary]
      players:
        - {name: Ann, screen: 1 red, cards: [contract_1, contract_2, medal]}
        - {name: Bob, screen: 2 red, cards: [tithe]}
    steps:
      - Ann use notary 1 red
      - Ann cannot choose medal
      - Ann choose contract_2
      - Bob cannot use notary 2 red
      - Bob pass
      - Ann cannot do contract_2
      - Ann do contract_1

  an animal pays a price from any field:
    given:
      offer: [butcher]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, fields: {1: 1 pig, 2: 2 pigs}}]}
        - {name: Bob, screen: 2 red}
    steps: [Ann use butcher 1 red, Ann choose 1 pig from home_1/2, home_1 holds 2 pigs and 2 gold, Bob cannot use butcher 2 red]

  an animal pays for an upgrade from the fields of that tile:
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, fields: {2: 1 cow}}, {tile: byre, at: [0, -1], holds: 1 wood}, {tile: stable, at: [0, 2]}]
        - {name: Bob}
    steps:
      - Ann use stable 1 red
      - Ann cannot upgrade byre
      - Ann move cow home_1/2 home_1/1
      - Ann upgrade byre
      - home_1 holds 0 cows

  an animal is stolen:
    given:
      offer: [rustler]
      players: [{name: Ann, screen: 1 red}, {name: Bob, village: [{tile: home_2, fields: {1: 1 cow, 2: 1 pig}}]}]
    steps: [Ann use rustler 1 red, Ann choose 1 cow, Ann choose home_1/5, home_1 holds 1 cow, home_2 holds 0 cows]

  animals are put in a rival's field, and taken from it:
    given:
      players: [{name: Ann, screen: 3 red}, {name: Bob, village: [home_2, {tile: common, at: [0, -1]}]}]
    steps:
      - Ann use common 1 red
      - Ann choose option 2
      - Ann choose common/1
      - Ann choose common/1
      - Bob pass
      - Ann use common 2 red
      - Ann choose option 1
      - Ann choose home_1/1
      - common holds 1 sheep

  an effect runs for each field:
    given:
      offer: [plough]
      players: [{name: Ann}, {name: Bob, screen: 1 red, village: [{tile: home_2, fields: {1: 3 sheep, 2: 1 sheep}}]}]
    steps: [Ann pass, Bob use plough 1 red, Bob scores 6]

  a cargo holds animals, wheat, cards and attachments:
    given:
      boats: {keyflower: 1 pig and 2 wheat and medal and cellar}
      players: [{name: Ann}, {name: Bob}]
    steps: [Ann pass, Bob pass, Ann choose home_1/2, Ann has 2 wheat, Ann owns medal and cellar, Ann scores 4]

  an action has its limit for one turn, and a tile can have two:
    given:
      players:
        - {name: Ann, screen: 1 red and 9 wheat, village: [{tile: home_1, holds: 3 wood}, {tile: pawnshop, at: [0, -1]}]}
        - {name: Bob}
    steps:
      - Ann do barter
      - Ann do barter
      - Ann cannot do barter
      - Ann do pawnshop
      - Ann cannot do pawnshop
      - Ann cannot do pawnshop action 2
      - Ann use home_1 1 red
      - Ann do pawnshop action 2
      - Bob pass
      - Ann do barter

  a transport that an action opens allows no action, so they cannot nest for ever:
    given:
      players:
        - {name: Ann, screen: 1 red, cards: [contract_1], village: [{tile: home_1, holds: 1 wood}, {tile: relay, at: [0, -1]}]}
        - {name: Bob}
    steps: [Ann use home_1 1 red, Ann do relay, Ann cannot do relay, Ann move wood home_1 relay]

  a copied use copies nothing:
    given:
      players:
        - {name: Ann}
        - {name: Bob, screen: 1 red, village: [home_2, {tile: mimic, at: [0, -2]}, {tile: mimic_2, at: [0, -3]}]}
    steps: [Ann pass, Bob use mimic 1 red, Ann is next, Bob scores 2]

  attachments score on their tile:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2, holds: 2 wood, attached: [spire, cellar]}
            - {tile: gallery, at: [0, -1], holds: 5 wood}
    steps: [Bob scores 10]

  an attachment is bought with an animal, and has a trigger:
    given:
      players:
        - {name: Ann, screen: 2 red, village: [{tile: home_1, fields: {1: 1 sheep}}, {tile: keywood, at: [0, -1], turn: 3}]}
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann cannot upgrade home_1 with shop
      - Ann cannot upgrade home_1 with cellar  # it has no cost
      - Ann upgrade keywood with shop
      - Bob pass
      - Ann use keywood 1 red
      - keywood holds 1 wood and 1 gold and 0 sheep

  an attachment is given, and has an action:
    given:
      offer: [joiner]
      players: [{name: Ann}, {name: Bob, screen: 1 red, village: [{tile: home_2, holds: 1 wood}]}]
    steps:
      - Ann pass
      - Bob use joiner 1 red
      - Bob cannot upgrade home_2 with bell
      - Bob upgrade home_2 with crane
      - Ann pass
      - Bob do crane
      - Bob scores 2

  an attachment changes a number that the upgraded side inherits:
    given:
      players: [{name: Ann}, {name: Bob, village: [home_2, {tile: belfry, at: [0, -1], upgraded: true, attached: [bell]}]}]
    steps: [Bob scores 9]

  fields and cards are counted, and a walk starts at the home:
    given:
      players:
        - {name: Ann}
        - name: Bob
          cards: [tithe, contract_1]
          village: [{tile: home_2, fields: {2: 2 sheep}}, {tile: survey, at: [0, 3]}, {tile: pilgrim, at: [0, -1]}]
    steps: [Bob scores 118]  # 5 fields, of which one scores 10 and 1 for its sheep; a favour; a walk of 2

  the highest rank carries the marker:
    given: {boats: {}, players: [{name: Ann}, {name: Bob}, {name: Cy, screen: 1 red}]}
    steps: [Ann pass, Bob pass, Cy bid turn_order_1 1 red, Ann pass, Bob pass, Cy pass, Cy has 1 start_marker]

  the home of the lowest rank starts:
    given: {setup: true, draws: [home_1, home_6], players: [{name: Ann}, {name: Bob}]}
    steps: [Bob is next]
