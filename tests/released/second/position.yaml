format: 1
season: winter
row: [cheese_3]
discards: [cheese_4]
boats: {ferry: 2 red and hay_loft_2 and cheese_5, keyflower: null}
players:
  - name: Ann
    screen: 3 hay and 1 saw and 1 start_marker
    cards: [cheese, cheese_2]
    boat_order: 2
    village:
      - {tile: home_1, at: [0, 0], upgraded: true, attached: [dairy, hay_loft], fields: {2: 1 goose}}
      - {tile: pen, at: [0, -1], upgraded: true, fields: {2: 2 goats, 5: 1 goat}}
      - {tile: belfry, at: [0, -2]}
  - name: Bob
    screen: 2 green
    boat_order: 1
    village: [{tile: home_2, at: [0, 0], fields: {1: 1 goat}}, {tile: keythedral, at: [0, -1]}]
