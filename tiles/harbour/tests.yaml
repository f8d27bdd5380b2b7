# Ann is the start player. Scores are Bob's, for Ann's would count her marker too.
tests:
  a fishing hut lands its catch:
    given:
      players:
        - name: Ann
          screen: 2 red
          village: [{tile: home_1}, {tile: fishing_hut, at: [0, -1], turn: 3, upgraded: true}]
        - {name: Bob, screen: 1 red}
      offer: [fishing_hut_2]
    steps:
      - Ann use fishing_hut 1 red
      - fishing_hut holds 3 fish
      - Bob use fishing_hut_2 1 red
      - home_2 holds 2 fish

  the fish weir fills each season, and one rival can empty it:
    given:
      players:
        - {name: Ann}
        - name: Bob
          screen: 2 red
          village: [{tile: home_2}, {tile: fish_weir, at: [0, -1], holds: 1 fish}]
        - {name: Cy, screen: 1 red}
      boats: {}
    steps:
      - Ann pass
      - Bob pass
      - Cy pass
      - fish_weir holds 3 fish
      - Bob pass
      - Cy use fish_weir 1 red
      - home_3 holds 3 fish
      - Ann pass
      - Bob cannot use fish_weir 2 red

  the herring fleet has a lean summer and a fat autumn:
    given:
      season: summer
      boats: {}
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1}, {tile: herring_fleet, at: [0, -1], turn: 3}]
        - {name: Bob, screen: 1 red}
    steps:
      - Ann use herring_fleet 1 red
      - herring_fleet holds 1 fish
      - Bob pass
      - Ann pass
      - Bob use herring_fleet 1 red
      - home_2 holds 4 fish

  the beachcomber never finds gold:
    given:
      players:
        - name: Ann
          screen: 2 red
          village: [{tile: home_1}, {tile: beachcomber, at: [0, -1], upgraded: true}]
        - {name: Bob}
    steps:
      - Ann use beachcomber 1 red
      - Ann cannot choose 1 gold
      - Ann choose 1 fish and 1 iron
      - beachcomber holds 1 fish and 1 iron

  the ferry needs no road, and once upgraded it takes a fare:
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, holds: 1 fish}, {tile: boat_1a, at: [0, 1]}]
        - {name: Bob, village: [{tile: home_2}, {tile: ferry, at: [-1, 1], turn: 4, upgraded: true}]}
    steps: [Ann use ferry 1 red, Ann move fish home_1 boat_1a, Bob is next, Bob scores 4]

  a fish tempts a second sailor:
    given:
      offer: [sailors_rest]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, holds: 1 fish}]}
        - {name: Bob, screen: 2 red}
    steps:
      - Ann use sailors_rest 1 red
      - Ann again
      - Ann has 2 workers
      - home_1 holds 0 fish
      - Bob use sailors_rest 2 red
      - Bob has 1 worker

  the smokehouse takes fish or wood:
    given:
      offer: [smokehouse]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, holds: 2 fish and 1 wood}]}
        - {name: Bob, screen: 2 red, village: [{tile: home_2, holds: 1 fish}]}
    steps:
      - Ann use smokehouse 1 red
      - Ann choose 2 fish
      - home_1 holds 2 gold and 1 wood and 0 fish
      - Bob cannot use smokehouse 2 red

  the owner of the customs house takes a duty:
    given:
      players:
        - {name: Ann, screen: 1 red}
        - {name: Bob, village: [{tile: home_2}, {tile: customs_house, at: [0, -1], turn: 3}]}
    steps:
      - Ann use customs_house 1 red
      - Ann cannot choose 1 iron and 1 wood
      - Ann choose 2 iron
      - home_1 holds 2 iron
      - Bob scores 1

  the press gang takes two of a rival's workers:
    given:
      offer: [press_gang]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1, holds: 1 fish}]}
        - {name: Bob, screen: 3 blue}
        - {name: Cy, screen: 3 green}
    steps:
      - Ann use press_gang 1 red
      - Ann choose Cy
      - Ann has 2 green
      - Cy has 1 green
      - home_1 holds 0 fish

  the shipwright upgrades any tile for wood and a skill:
    given:
      offer: [shipwright]
      players:
        - name: Ann
          screen: 1 red and 1 saw
          village: [{tile: home_1, holds: 2 wood}, {tile: forge, at: [0, -1]}]
        - {name: Bob}
    steps: [Ann use shipwright 1 red, Ann upgrade forge, Ann has 0 saw, home_1 holds 0 wood]

  the lighthouse brings a losing bid home:
    given:
      offer: [miner]
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1}, {tile: lighthouse, at: [0, -1], turn: 3}]
        - {name: Bob, screen: 2 red}
    steps: [Ann bid miner 1 red, Bob bid miner 2 red, Ann pass, Bob pass, Ann has 1 red]

  lighting the lighthouse brings everyone a fish:
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1}, {tile: lighthouse, at: [0, -1], turn: 3, holds: 3 stone}]
        - {name: Bob}
    steps: [Ann use home_1 1 red, Ann upgrade lighthouse, lighthouse holds 1 fish, home_2 holds 1 fish]

  the pilot cutter makes up for a lost lead:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 1 red, village: [{tile: home_1}, {tile: pilot_cutter, at: [0, 1]}]}
        - {name: Bob, screen: 3 red}
    steps:
      - Ann bid miner 1 red
      - Bob bid miner 2 red
      - Ann pass
      - Bob bid miner 3 red
      - pilot_cutter holds 1 fish

  the trawler pays with fish, and lands two with each cargo:
    given:
      boats: {keyflower: null}
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, holds: 2 fish}, {tile: trawler, at: [0, 1]}]
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann upgrade home_1
      - home_1 holds 0 fish
      - Bob pass
      - Ann pass
      - trawler holds 2 fish

  the fish market buys up to three fish, and its owner is given one:
    given:
      players:
        - {name: Ann}
        - name: Bob
          screen: 1 red
          village:
            - {tile: home_2, holds: 4 fish}
            - {tile: fish_market, at: [0, -1], turn: 3, upgraded: true}
    steps:
      - Ann pass
      - Bob use fish_market 1 red
      - Bob again
      - Bob again
      - Bob again
      - Ann is next
      - fish_market holds 1 fish
      - Bob scores 9

  the upgraded ice house fetches the catch:
    given:
      offer: [fishing_hut]
      players:
        - {name: Ann}
        - name: Bob
          screen: 1 red
          village:
            - {tile: home_2}
            - {tile: ice_house, at: [0, -1], turn: 2, upgraded: true, holds: 1 fish}
    steps:
      - Ann pass
      - Bob use fishing_hut 1 red
      - Bob scores 0
      - Bob move fish home_2 ice_house
      - Bob scores 5

  the salt pans come with fish, which anyone can salt:
    given:
      offer: [salt_pans]
      boats: {}
      players: [{name: Ann, screen: 2 red}, {name: Bob, screen: 1 red}]
    steps:
      - Ann cannot use salt_pans 1 red
      - Ann bid salt_pans 1 red
      - Bob pass
      - Ann pass
      - Ann place salt_pans 0,-1 turn 3
      - Bob use salt_pans 1 red
      - salt_pans holds 0 fish
      - home_2 holds 3 gold

  the upgraded salt pans score their fish each season:
    given:
      boats: {}
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2}
            - {tile: salt_pans, at: [0, -1], turn: 3, upgraded: true, holds: 5 fish}
        - {name: Cy, screen: 1 start_marker}
    steps: [Bob scores 4, Cy pass, Ann pass, Bob pass, Bob scores 8]

  the dry dock saves a resource on each upgrade:
    given:
      players:
        - name: Ann
          screen: 1 red
          village: [{tile: home_1, holds: 1 wood}, {tile: dry_dock, at: [0, -1], turn: 2}]
        - {name: Bob}
    steps: [Ann use home_1 1 red, Ann upgrade home_1, home_1 holds 0 wood]

  the regatta scores by the crowd, and feeds it:
    given:
      offer: [regatta]
      players: [{name: Ann}, {name: Bob, screen: 1 red}, {name: Cy}, {name: Di}]
    steps: [Ann pass, Bob use regatta 1 red, Bob scores 3, home_2 holds 0 fish, home_1 holds 1 fish]

  there is no regatta in winter:
    given:
      season: winter
      offer: [regatta]
      players: [{name: Ann}, {name: Bob, screen: 1 red}]
    steps: [Ann pass, Bob use regatta 1 red, Bob scores 0]

  the fishmongers score three sets at most:
    given:
      players:
        - {name: Ann}
        - name: Bob
          screen: 4 saw
          village: [{tile: home_2, holds: 8 fish}, {tile: fishmongers_guild, at: [0, -1], turn: 2}]
    steps: [Bob scores 18]

  the admiralty counts quays and boats:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2}
            - {tile: admiralty, at: [0, -1]}
            - {tile: trawler, at: [-1, 1], turn: 1}
            - {tile: ferry, at: [1, 0], turn: 1}
    steps: [Bob scores 7]

  the chapel wants the largest congregation:
    given:
      offer: [alehouse]
      players:
        - {name: Ann, screen: 2 red}
        - name: Bob
          screen: 2 blue
          village: [{tile: home_2}, {tile: seamens_chapel, at: [0, -1], turn: 3}]
    steps: [Bob scores 8, Ann bid alehouse 1 red, Bob scores 15]

  the promenade likes old houses:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2}
            - {tile: promenade, at: [0, -1], turn: 1}
            - {tile: alehouse, at: [1, -1], upgraded: true}
    steps: [Bob scores 6]    # 2 for the home, and at least 4 for the walk

  the merchants want producers on their roads:
    given:
      players:
        - {name: Ann}
        - name: Bob
          village:
            - {tile: home_2}
            - {tile: merchants_hall, at: [0, -1], turn: 5}
            - {tile: miner, at: [0, 1]}
            - {tile: keywood, at: [-1, 1], turn: 1}
    steps: [Bob scores 4]    # 2 for the miner, and 2 for the home's upgrade

  the almshouse takes fish, and frowns on gold:
    given:
      offer: [gold_mine]
      players:
        - {name: Ann}
        - name: Bob
          screen: 1 red
          village: [{tile: home_2, holds: 3 fish}, {tile: almshouse, at: [0, -1], turn: 4}]
    steps: [Bob scores 13, Ann pass, Bob use gold_mine 1 red, Bob scores 10]

  most fish breaks a tie:
    given:
      players: [{name: Ann}, {name: Bob, points: 1, village: [{tile: home_2, holds: 1 fish}]}]
    steps: [Ann scores 1, Bob scores 1, Bob wins]
