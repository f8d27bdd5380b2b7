# Each game has either a boat of the base game or its II, at random.
tiles:
  keyflower_ii:
    name: Keyflower II
    deck: boat
    tags: [market]
    instead_of: keyflower
    water: [1, 4]
    ability: on win do produce 3 gold at home
    cargo:
      spring: 7 random workers and 1 gold
      summer: 4 random workers and 1 random skill and 1 gold
      autumn: 4 random workers and 1 random skill and 1 gold

  sea_bastion_ii:
    name: Sea Bastion II
    deck: boat
    tags: [market]
    instead_of: sea_bastion
    water: [1, 4]
    ability: on take this cargo do swap this boat if season is autumn
    cargo:
      spring: 6 random workers and 1 random skill and 1 cabin
      summer: 6 random workers and 1 random skill and 1 cabin
      autumn: 4 random workers and 1 random skill and 1 cabin

  sea_breese_ii:
    name: Sea Breese II
    deck: boat
    tags: [market]
    instead_of: sea_breese
    water: [1, 4]
    score: 2 * count(tiles where winter)
    cargo:
      spring: 5 random workers and 1 random skill and 1 contract
      summer: 5 random workers and 1 random skill and 1 contract
      autumn: 5 random workers and 1 random skill and 1 contract

  flipper_ii:
    name: Flipper II
    deck: boat
    tags: [market]
    instead_of: flipper
    water: [1, 4]
    ability: on win do may (produce 1 extension)
    cargo:
      spring: 4 random workers and 2 random skills and 1 green
      summer: 2 random workers and 2 random skills and 1 green
      autumn: 2 random workers and 2 random skills and 1 green

  ianvincible_ii:
    name: Ianvincible II
    deck: boat
    tags: [market]
    instead_of: ianvincible
    water: [1, 4]
    score: 2 * total(upgrade)
    cargo:
      spring: 5 random workers and 1 random skill and 1 cabin
      summer: 5 random workers and 1 random skill and 1 cabin
      autumn: 5 random workers and 1 random skill and 1 cabin

  white_wind_ii:
    name: White Wind II
    deck: boat
    tags: [market]
    instead_of: white_wind
    water: [1, 4]
    ability: rule contract_points = 10
    cargo:
      spring: 5 random workers and 2 random skills and 1 contract
      summer: 3 random workers and 2 random skills and 1 contract
      autumn: 3 random workers and 2 random skills and 1 contract
