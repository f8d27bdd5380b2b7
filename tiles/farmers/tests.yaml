# Run these with: kfdsl test farmers
# home_1/2 is the field at corner 2 of home_1, between its edges 2 and 3.
tests:
  an animal from outside enters a field of the home that is empty or holds its kind:
    given:
      offer: [sheep_fold]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, fields: {1: 1 pig, 2: 1 sheep}}]}
        - {name: Bob}
    steps: [Ann use sheep_fold 1 red, Ann cannot choose home_1/1, Ann choose home_1/2, home_1/2 holds 2 sheep]

  animals from your own tile enter its fields, and may part:
    given:
      players:
        - {name: Ann, screen: 1 red, village: [home_1, {tile: pigsty, at: [0, -1], turn: 5, upgraded: true}]}
        - {name: Bob}
    steps:
      - Ann use pigsty 1 red
      - Ann cannot choose home_1/2
      - Ann choose pigsty/2
      - Ann choose pigsty/5
      - pigsty/2 holds 1 pig
      - pigsty/5 holds 1 pig

  with no field for it, you get no animal:
    given:
      offer: [ranch]
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, fields: {1: 1 pig, 2: 1 pig, 3: 1 pig, 5: 1 pig, 6: 1 pig and 1 cow}}]
        - {name: Bob}
    steps: [Ann use ranch 1 red, Bob is next, home_1 holds 1 cow, Ann has 1 wheat]

  an animal may cross a field of another kind, but not stop there:
    given:
      offer: [paddock]
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, fields: {1: 1 sheep, 2: 1 pig}}]
        - {name: Bob}
    steps:
      - Ann use paddock 1 red
      - Ann move sheep home_1/1 home_1/2
      - Ann cannot done
      - Ann move sheep home_1/2 home_1/3
      - Ann cannot move sheep home_1/3 home_1/2    # the last step
      - Ann do wheat    # the paddock's own
      - Ann move sheep home_1/3 home_1/2
      - Ann move sheep home_1/2 home_1/5
      - home_1/5 holds 1 sheep

  boat 2a changes nothing for animals:
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, fields: {1: 1 sheep}}, {tile: boat_2a, at: [0, -1]}]
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann cannot move sheep home_1/1 boat_2a/1    # water meets a road, which joins nothing
      - Ann move sheep home_1/1 home_1/5

  a pair breeds one, but not beside another kind:
    given:
      boats: {}
      players:
        - {name: Ann, village: [{tile: home_1, fields: {1: 4 sheep, 2: 1 pig, 3: 2 cows, 5: 2 pigs and 1 cow}}]}
        - {name: Bob}
    steps:
      - Ann pass
      - Bob pass
      - home_1/1 holds 5 sheep
      - home_1/2 holds 1 pig
      - home_1/3 holds 3 cows
      - home_1/5 holds 2 pigs

  nothing breeds in winter:
    given:
      season: winter
      boats: {}
      players: [{name: Ann, village: [{tile: home_1, fields: {1: 2 sheep}}]}, {name: Bob}]
    steps: [Ann pass, Bob pass, game is over, home_1 holds 2 sheep]

  a new tile can merge fields of different animals, after they have bred:
    given:
      offer: [sheep_shelter]
      boats: {}
      players:
        - name: Ann
          screen: 1 red
          village:
            - {tile: home_1, fields: {1: 2 sheep}}
            - {tile: sawmill, at: [0, -1]}
            - {tile: weaver, at: [2, -3], fields: {1: 2 pigs}}
        - {name: Bob}
    steps:
      - Ann bid sheep_shelter 1 red
      - Bob pass
      - Ann pass
      - Ann place sheep_shelter 1,-2
      - home_1/1 holds 3 sheep and 3 pigs

  each field scores once for each kind in it, and wheat alone scores nothing:
    given:
      players:
        - {name: Ann}
        - {name: Bob, screen: 5 wheat, village: [{tile: home_2, fields: {1: 3 sheep, 2: 1 sheep and 2 pigs, 3: 1 cow}}]}
    steps: [Bob scores 7]

  the marker scores as an animal in any field:
    given:
      players: [{name: Ann, screen: 1 start_marker}, {name: Bob}]
    steps: [Ann scores 3]

  the marker scores as wheat:
    given:
      players: [{name: Ann, screen: 1 start_marker and 1 saw, village: [{tile: home_1, holds: 1 wood}, {tile: bakery, at: [0, -1]}]}]
    steps: [Ann scores 4]

  wheat is no resource, and is paid only while transporting:
    given:
      players: [{name: Ann, screen: 1 red and 2 wheat, village: [{tile: home_1, holds: 1 wood}]}, {name: Bob}]
    steps: [Ann cannot do wheat, Ann use home_1 1 red, Bob is next, home_1 is not upgraded]

  boat 2b does not double the step that wheat gives:
    given:
      players:
        - name: Ann
          screen: 1 red and 1 wheat
          village: [{tile: home_1, holds: 4 wood}, {tile: sawmill, at: [0, -1]}, {tile: boat_2b, at: [0, 1]}]
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann do wheat
      - Ann move wood home_1 sawmill
      - Ann move wood home_1 sawmill
      - Ann move wood home_1 sawmill
      - Ann cannot move wood home_1 sawmill

  turn-order tiles pay their winner, however many one player wins:
    given:
      boats: {}
      players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 1 red}, {name: Cy}, {name: Di}]
    steps:
      - Ann bid turn_order_1 1 red
      - Bob bid turn_order_3 1 red
      - Cy pass
      - Di pass
      - Ann bid turn_order_2 1 red
      - Bob pass
      - Cy pass
      - Di pass
      - Ann pass
      - home_1 holds 1 gold and 1 iron and 1 stone and 1 wood
      - Bob cannot choose 1 gold
      - Bob choose 1 stone
      - home_2 holds 1 stone

  a turn-order tile pays in winter too:
    given: {season: winter, boats: {}, players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann bid turn_order_1 1 red, Bob pass, Ann pass, home_1 holds 1 gold]

  the farm yard gives one of three things:
    given: {offer: [farm_yard], players: [{name: Ann, screen: 1 red}, {name: Bob}]}
    steps: [Ann use farm_yard 1 red, Ann choose 1 wheat, Bob is next, Ann has 1 wheat and 0 skills]

  a sheep in the shelter does not also score its field:
    given:
      players:
        - {name: Ann}
        - {name: Bob, village: [home_2, {tile: sheep_shelter, at: [0, -1], upgraded: true, fields: {1: 3 sheep}}]}
    steps: [Bob scores 6]

  with boat 5a kinds share a field, and each pair breeds:
    given:
      offer: [cow_shed]
      boats: {}
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, fields: {1: 2 sheep and 1 cow}}, {tile: boat_5a, at: [0, 1]}]
        - {name: Bob}
    steps:
      - Ann use cow_shed 1 red
      - Ann choose home_1/1
      - Bob pass
      - Ann pass
      - home_1/1 holds 3 sheep and 3 cows

  with boat 5b wheat scores as a resource, but not on a storage tile:
    given:
      players:
        - {name: Ann}
        - name: Bob
          screen: 2 wheat
          village: [home_2, {tile: boat_5b, at: [-1, 1]}, {tile: timber_yard, at: [0, -1]}]
    steps: [Bob scores 2]    # as spare gold

  with boat 5b a resource scores as wheat:
    given:
      players:
        - {name: Ann}
        - {name: Bob, village: [{tile: home_2, holds: 2 iron}, {tile: boat_5b, at: [-1, 1]}, {tile: granary, at: [0, -1]}]}
    steps: [Bob scores 3]

  boat 6a brings wheat from the season in which it is won:
    given:
      offer: [boat_6a]
      boats: {keyflower: null}
      players: [{name: Ann, screen: 1 red}, {name: Bob}]
    steps: [Ann bid boat_6a 1 red, Bob pass, Ann pass, Ann has 2 wheat]

  boat 6b brings a pig and a sheep, in time to breed:
    given:
      boats: {keyflower: null}
      players:
        - {name: Ann, village: [{tile: home_1, fields: {1: 1 pig}}, {tile: boat_6b, at: [0, 1]}]}
        - {name: Bob}
    steps:
      - Ann pass
      - Bob pass
      - Ann choose home_1/1
      - Ann choose home_1/2
      - home_1/1 holds 3 pigs
      - home_1/2 holds 1 sheep

  the hillside counts the tiles that its field reaches, and itself:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - home_2
            - {tile: hillside, at: [0, -1]}
            - {tile: weaver, at: [0, -2]}
            - {tile: dairy, at: [0, 1], turn: 1}    # in other fields of the home
    steps: [Bob scores 3]

  the weaver, the truffle orchard and the dairy raise their fields:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2, fields: {1: 1 sheep, 2: 1 pig, 3: 1 cow}}
            - {tile: weaver, at: [0, -1], turn: 1}
            - {tile: truffle_orchard, at: [0, -2]}
            - {tile: dairy, at: [0, -3]}
    steps: [Bob scores 15]

  the fields of two boats do not join:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - home_2
            - {tile: boat_2b, at: [3, 0], fields: {2: 1 cow}}
            - {tile: boat_3a, at: [4, 0], fields: {5: 1 cow}}
    steps: [Bob scores 6]
