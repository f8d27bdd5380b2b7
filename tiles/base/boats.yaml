# Boats bring workers and skills. In winter each player takes one into their village.
tiles:
  keyflower:
    deck: boat
    water: [1, 4]
    score: total(transport)
    cargo:
      spring: 7 random workers and 1 random skill
      summer: 7 random workers and 1 random skill
      autumn: 3 random workers and 2 random skills

  sea_bastion:
    name: Sea Bastion
    deck: boat
    water: [1, 4]
    score: longest_loop(road)
    cargo:
      spring: 6 random workers and 2 random skills
      summer: 6 random workers and 2 random skills
      autumn: 6 random workers and 2 random skills

  sea_breese:
    name: Sea Breese
    deck: boat
    water: [1, 4]
    score: table(count(tiles where boat and linked(water, home)), 2, 4, 8, 16, 32)
    cargo:
      spring: 6 random workers and 1 random skill
      summer: 4 random workers and 1 random skill
      autumn: 4 random workers and 1 random skill

  flipper:
    deck: boat
    water: [1, 4]
    score: 2
    ability: on win do upgrade 1 free
    cargo:
      spring: 5 random workers and 2 random skills
      summer: 5 random workers and 2 random skills
      autumn: 2 random workers and 2 random skills

  ianvincible:
    deck: boat
    water: [1, 4]
    score: 5
    cargo:
      spring: 5 random workers and 1 random skill
      summer: 5 random workers and 1 random skill
      autumn: 3 random workers and 1 random skill

  white_wind:
    name: White Wind
    deck: boat
    water: [1, 4]
    score: 1 per worker
    cargo:
      spring: 4 random workers and 2 random skills
      summer: 4 random workers and 2 random skills
      autumn: 4 random workers and 1 random skill
