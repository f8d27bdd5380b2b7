# The boats of the base game: what they score, and what they do for their owners.
extends: base
tests:
  keyflower adds up the transport numbers as the tiles now lie:
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - {tile: home_1}
            - {tile: keyflower, at: [0, 1]}
            - {tile: stable, at: [0, -1], upgraded: true}
            - {tile: farrier, at: [1, -1]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 13]    # 1 + 4 + 3, and 5 for the stable

  sea bastion counts a loop of roads, which need not pass the home:
    given:
      players:
        - name: Ann
          village:
            - {tile: home_1}
            - {tile: sea_bastion, at: [0, 1]}
            - {tile: key_mine, at: [0, -1]}
            - {tile: workshop, at: [0, -2], turn: 2}
            - {tile: woodcutter, at: [1, -2]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 3]

  sea bastion scores nothing without a loop, even with boat 2a:
    given:
      players:
        - name: Ann
          village:
            - {tile: home_1}
            - {tile: sea_bastion, at: [0, 1]}
            - {tile: boat_2a, at: [1, 0]}
            - {tile: key_mine, at: [1, -1]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 0]

  sea breese counts the boats that water joins to the home:
    given:
      players:
        - name: Ann
          village:
            - {tile: home_1}
            - {tile: boat_1a, at: [0, 1]}
            - {tile: boat_2a, at: [0, 2]}
            - {tile: sea_breese, at: [0, 3]}
            - {tile: boat_4a, at: [1, 1]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 8]

  sea breese scores nothing when it is cut off:
    given:
      players:
        - {name: Ann, village: [{tile: home_1}, {tile: sea_breese, at: [0, 1], turn: 1}]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 0]

  flipper upgrades one tile for free, which boat 2b does not double:
    given:
      season: winter
      boats: {flipper: null, keyflower: null}
      players:
        - name: Ann
          village: [{tile: home_1}, {tile: forge, at: [0, -1]}, {tile: boat_2b, at: [0, 1]}]
        - {name: Bob}
    steps:
      - Ann pass
      - Bob pass
      - Ann take flipper
      - Ann upgrade forge
      - forge is upgraded
      - Ann cannot upgrade home_1

  boats 1a and 1b bring workers with each cargo:
    given:
      boats: {keyflower: 1 saw, flipper: null}
      players:
        - {name: Ann, village: [{tile: home_1}, {tile: boat_1a, at: [0, 1]}]}
        - {name: Bob, village: [{tile: home_2}, {tile: boat_1b, at: [-1, 1], turn: 1}]}
    steps:
      - Ann pass
      - Bob pass
      - Ann take keyflower
      - Ann has 2 workers and 0 green and 1 saw
      - Bob has 1 green and 1 worker

  boat 1a works in the season that it is won:
    given:
      season: summer
      offer: [boat_1a]
      boats: {keyflower: null, flipper: null}
      players: [{name: Ann, screen: 1 red}, {name: Bob}]
    steps:
      - Ann bid boat_1a 1 red
      - Bob pass
      - Ann pass
      - Ann take flipper
      - Ann has 2 workers
      - Bob has 0 workers

  boat 1b works on taking the boat itself:
    given:
      season: winter
      boats: {keyflower: null, ianvincible: null}
      players: [{name: Ann, village: [{tile: home_1}, {tile: boat_1b, at: [0, 1]}]}, {name: Bob}]
    steps: [Ann pass, Bob pass, Ann take keyflower, Ann has 1 green]

  boat 2a transports across any edge, and places without matching:
    given:
      offer: [miner]
      boats: {}
      players:
        - name: Ann
          screen: 2 red
          village:
            - {tile: home_1, holds: 1 iron}
            - {tile: boat_2a, at: [0, 1]}
            - {tile: well, at: [1, 0]}
        - {name: Bob}
    steps:
      - Ann use home_1 1 red
      - Ann move iron home_1 well
      - Bob pass
      - Ann bid miner 1 red
      - Bob pass
      - Ann pass
      - Ann cannot place miner 3,3
      - Ann place miner 0,2

  boat 2b doubles transport and upgrades, on a rival's tile too:
    given:
      players:
        - name: Ann
          screen: 1 red and 2 anvil
          village:
            - {tile: home_1, holds: 3 iron and 1 stone and 1 wood}
            - {tile: boat_2b, at: [0, 1]}
            - {tile: key_mine, at: [0, -1]}
            - {tile: miner, at: [1, -1]}
        - {name: Bob, screen: 1 blue and 1 saw, village: [{tile: home_2}, {tile: keywood, at: [0, -1]}]}
    steps:
      - Ann use home_2 1 red
      - Ann move iron home_1 key_mine
      - Ann move iron home_1 key_mine
      - Ann cannot move iron home_1 key_mine
      - Ann upgrade key_mine
      - Ann upgrade miner
      - Bob use home_1 1 blue
      - Bob upgrade keywood
      - Ann is next

  boat 2b doubles what keyflower counts:
    given:
      players:
        - name: Ann
          village: [{tile: home_1}, {tile: boat_2b, at: [0, 1]}, {tile: keyflower, at: [0, 2]}]
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 2]

  boat 3a pays an upgrade with any resource, even for gold:
    given:
      players:
        - name: Ann
          screen: 1 red
          village:
            - {tile: home_1}
            - {tile: boat_3a, at: [0, 1]}
            - {tile: goldsmith, at: [1, -1], holds: 1 wood and 1 iron}
        - {name: Bob}
    steps: [Ann use home_1 1 red, Ann upgrade goldsmith, goldsmith holds 0 resources]

  boat 3a does not help with scoring:
    given:
      players:
        - {name: Ann, village: [{tile: home_1, holds: 2 wood}, {tile: boat_3a, at: [0, 1]}]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 0]

  boat 3b scores any resource as any other, so a spare one as gold:
    given:
      players:
        - name: Ann
          village:
            - {tile: home_1, holds: 4 wood}
            - {tile: boat_3b, at: [0, 1]}
            - {tile: mercers_guild, at: [0, -1]}
        - {name: Bob, screen: 1 start_marker}
    steps: [Ann scores 6]

  boat 4a outbids in another colour, and raises in that colour:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 5 red and 5 green}
        - name: Bob
          screen: 5 green and 5 red and 5 blue
          village: [{tile: home_2}, {tile: boat_4a, at: [2, 2]}]
    steps:
      - Ann bid miner 1 red
      - Bob cannot bid miner 1 green
      - Bob cannot use miner 1 green
      - Bob bid miner 2 green
      - Ann cannot bid miner 3 green
      - Ann bid miner 3 red
      - Bob cannot bid miner 4 blue
      - Bob cannot bid miner 4 red
      - Bob bid miner 4 green
      - Ann cannot use miner 1 green
      - Ann use miner 1 red

  boat 4a does not outbid green, nor a tile that was only used:
    given:
      offer: [miner, keywood]
      players:
        - {name: Ann, screen: 1 red and 1 green}
        - {name: Bob, screen: 5 blue, village: [{tile: home_2}, {tile: boat_4a, at: [2, 2]}]}
    steps:
      - Ann bid miner 1 green
      - Bob cannot bid miner 2 blue
      - Bob pass
      - Ann use keywood 1 red
      - Bob cannot bid keywood 1 blue

  the colour of boat 4a becomes the tile's when the old bids move away:
    given:
      offer: [miner, keywood]
      players:
        - {name: Ann, screen: 4 red and 3 blue}
        - {name: Bob, screen: 2 blue, village: [{tile: home_2}, {tile: boat_4a, at: [2, 2]}]}
    steps:
      - Ann bid miner 1 red
      - Bob bid miner 2 blue
      - Ann bid keywood 1 red from miner
      - Bob pass
      - Ann cannot bid miner 3 red
      - Ann cannot use miner 1 red
      - Ann bid miner 3 blue

  a tile that was used keeps its colour against boat 4a:
    given:
      offer: [miner]
      players:
        - {name: Ann, screen: 4 red and 3 blue}
        - {name: Bob, screen: 2 blue, village: [{tile: home_2}, {tile: boat_4a, at: [2, 2]}]}
    steps:
      - Ann bid miner 1 red
      - Bob bid miner 2 blue
      - Ann use miner 1 red from miner
      - Bob pass
      - Ann cannot bid miner 3 blue
      - Ann bid miner 3 red

  boat 4b uses a tile that has a colour with any workers:
    given:
      offer: [miner, keywood]
      players:
        - {name: Ann, screen: 4 red and 3 blue}
        - name: Bob
          screen: 2 blue and 1 green
          village: [{tile: home_2}, {tile: boat_4b, at: [2, 2]}]
    steps:
      - Ann use miner 1 red
      - Bob cannot use keywood 1 blue and 1 green
      - Bob cannot bid miner 1 blue
      - Bob use miner 1 blue and 1 green
      - Ann cannot use miner 3 blue
      - Ann use miner 3 red
