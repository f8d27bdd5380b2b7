# The pieces, the set-up and the year of Keyflower. The tiles are in the files beside this one.
format: 1
name: Keyflower
players: [2, 3, 4, 5, 6]

families:
  worker: {kept: screen, draw: blind, icon: figure, also: [keyple, meeple, dude, villager, pawn, guy, figure]}
  skill: {kept: screen, draw: blind, icon: square, also: [skill tile, skill chit, tool, tool tile]}
  resource: {kept: tiles, draw: open, icon: barrel, also: [good, material, raw material, cube, res]}

pieces:
  blue: {family: worker, count: 40, colour: royalblue}
  red: {family: worker, count: 40, colour: crimson}
  yellow: {family: worker, count: 40, colour: "#ffd700"}
  green: {family: worker, count: 20, colour: forestgreen, draw: open}
  anvil: {family: skill, count: 16, colour: slategray, icon: block, also: [anvil tile]}
  pick: {family: skill, count: 16, colour: darkgray, icon: pickaxe, also: [pickaxe, pick axe, pick tile, pickaxe tile]}
  saw: {family: skill, count: 16, colour: peru, icon: blade, also: [saw tile]}
  gold: {family: resource, count: 48, colour: goldenrod, icon: coin, also: [gold nugget, gold coin]}
  iron: {family: resource, count: 24, colour: darkslategray, icon: ingot, also: [iron ore]}
  stone: {family: resource, count: 24, colour: silver, icon: rock, also: [rock]}
  wood: {family: resource, count: 24, colour: saddlebrown, icon: log, also: [timber, lumber, log]}
  start_marker: {count: 1, colour: rebeccapurple, icon: flag, also: [start player marker, first player marker]}

decks:
  home: {colour: tan, icon: house}
  boat: {colour: skyblue, icon: sail, also: [ship]}
  turn_order: {colour: thistle, icon: flag}
  spring: {colour: yellowgreen, icon: sprout}
  summer: {colour: khaki, icon: sun}
  autumn: {colour: sandybrown, icon: leaf, also: [fall]}
  winter: {colour: lightsteelblue, icon: snowflake}

# The engine knows these five roles, and nothing else by name.
roles:
  home: home
  boat: boat
  turn order: turn_order
  bidder: worker
  marker: start_marker

params:
  starting_workers: 8

# These hold for every player.
abilities:
  wild_gold: gold counts as any resource when upgrading or scoring
  wild_marker: start_marker counts as any worker or any skill or any resource or any animal when scoring
score:
  spare_gold: 1 per gold

setup:
  - deal the homes
  - set out players boats
  - produce starting_workers random workers
  - do deal_hands

routines:
  deal_hands:
    - deal (3 if players <= 4 else 2) from winter
  play_the_season:
    - take turns
    - settle the bids
    - take the cargo
    - build

seasons:
  spring:
    - load the boats
    - offer (players + 4) from spring
    - do play_the_season
  summer:
    - load the boats
    - offer (players + 4) from summer
    - do play_the_season
  autumn:
    - load the boats
    - offer (players + 4) from autumn
    - do play_the_season
    - choose tiles to offer
  winter:
    - offer the chosen tiles
    - take turns
    - settle the bids
    - take the boats
    - build
