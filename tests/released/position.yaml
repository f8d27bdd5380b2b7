format: 1
season: winter
seed: 3
offer: [scholar]
boats: {keyflower: 2 red and 1 saw, flipper: null}
players:
  - name: Ann
    screen: 1 anvil and 1 pick and 3 blue and 1 start_marker
    hand: [jeweller]
    points: 4
    village:
      - {tile: home_3, at: [0, 0], upgraded: true, holds: 2 gold}
      - {tile: scribes, at: [1, -1], turn: 3}
      - {tile: blacksmith, at: [0, 1], holds: 3 iron}
  - name: Bob
    screen: 2 green
    village: [{tile: home_1, at: [0, 0]}, {tile: keythedral, at: [0, -1], turn: 1}]
