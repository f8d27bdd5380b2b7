# The tiles, cards and attachments of the scenarios in this folder. Each scenario's note works out its result from the manual.
extends: base
name: Pairs

abilities: {wild_marker: null}    # so that the first seat has no point more

decks:
  errand: {holds: cards}
  annex: {holds: attachments}

numbers: {bells: 1}

x-tile: &tile {deck: spring, roads: [1, 4]}

tiles:
  lane: {<<: *tile, allow: empty-tile}
  yard: {<<: *tile, allow: empty-tile}
  statue: {<<: *tile, score: 4}
  plaza: {<<: *tile, score: [4, count(tiles), 1 per wood]}
  hut: {<<: *tile, upgraded: {cost: 1 wood, score: 2}}
  booth: {<<: *tile, use: gain 1 point}
  pit: {<<: *tile, use: produce 2 iron}
  stall: {<<: *tile, use: pay 1 wood here then gain 4 points}
  builder: {<<: *tile, use: upgrade 1 then gain 1 point}
  patron: {<<: *tile, use: upgrade 1 free then gain 1 point}
  cart: {<<: *tile, use: transport 1 then gain 1 point}

  belfry: {<<: *tile, numbers: {bells: 5}, score: bells}
  chapel:
    <<: *tile
    numbers: {bells: 2, ropes: 3}
    score: 10 * bells + ropes
    upgraded: {cost: none, numbers: {ropes: 4}}
  shed: {<<: *tile, score: bells}
  census: {<<: *tile, score: total(bells where belfry or chapel)}
  founder: {<<: *tile, ability: rule bells += 1}
  tuner: {<<: *tile, ability: [rule bells *= 3, rule bells = 2]}
  ringer: {<<: *tile, numbers: {bells: 3}, use: gain bells points}
  bell_stall: {<<: *tile, numbers: {bells: 2}, use: pay bells wood then gain 7 points}
  bell_cart: {<<: *tile, numbers: {bells: 2}, use: transport bells then gain 1 point}
  bell_toll:
    <<: *tile
    numbers: {bells: 3}
    use: gain 0 points
    ability: on rival use do (gain bells points then user (gain bells points))
  bell_tower:
    <<: *tile
    numbers: {bells: 2}
    ability: on upgrade do gain bells points
    upgraded: {cost: none, numbers: {bells: 6}}
  bell_watch: {<<: *tile, numbers: {bells: 4}, ability: on use of a tile where ringer do gain bells points}
  bell_dice: {<<: *tile, numbers: {bells: 3}, use: gain (bells * roll(6)) points}
  bell_dice_cart: {<<: *tile, numbers: {bells: 5}, use: transport bells + roll(5)}

  mimic: {<<: *tile, use: use a tile where adjacent}
  parrot: {<<: *tile, use: gain 10 points then use a tile where adjacent}
  twin: {<<: *tile, use: use a tile where adjacent then use a tile where adjacent}
  paid_mimic: {<<: *tile, use: pay 1 wood then use a tile where adjacent}
  fast_mimic: {<<: *tile, use: use a tile where adjacent, rules: {transport.factor: 2}}
  proud_mimic: {<<: *tile, use: use a tile where adjacent, ability: on use do gain 20 points}
  bell_mimic: {<<: *tile, numbers: {bells: 9}, use: use a tile where adjacent}
  wood_stall: {<<: *tile, use: pay 1 wood then gain 4 points}

  casino: {<<: *tile, use: gain (10 * roll(6) + roll(6)) points}
  gallop: {<<: *tile, use: up to roll(3) times (gain roll(4) points)}
  party: {<<: *tile, use: each player (gain roll(6) points)}
  dice_cart: {<<: *tile, use: transport roll(6) then gain 1 point}
  double_dice_cart: {<<: *tile, use: transport 2 * roll(6)}
  dice_builder: {<<: *tile, use: upgrade roll(2) then gain 1 point}
  dice_pit: {<<: *tile, use: produce (roll(3) - 1) iron}
  dice_toll: {<<: *tile, use: gain roll(6) points, ability: on rival use do gain roll(6) points}
  dice_post: {<<: *tile, use: produce roll(3) random errands}
  dice_joiner: {<<: *tile, use: produce roll(2) annex}

  team: {<<: *tile, ability: [rule transport.factor *= 2, rule upgrade.factor *= 2]}
  highway: {<<: *tile, ability: rule transport.extra += 1}
  fast_cart: {<<: *tile, use: transport 1 then gain 1 point, rules: {transport.factor: 3}}
  tally: {<<: *tile, score: total(transport where not home)}
  printed_tally: {<<: *tile, score: total(printed transport where not home)}
  fame: {<<: *tile, ability: rule score.factor += 1}
  wharf: {<<: *tile, use: gain 0 points, ability: on rival use do (transport 1 then gain 1 point)}
  slipway: {<<: *tile, use: gain 0 points, ability: on use of a tile where fast_cart do (transport 1 then gain 10 points)}

  post: {<<: *tile, use: produce 1 random errand}
  notary: {<<: *tile, use: pay 1 errand then gain 4 points}
  furnace: {<<: *tile, use: pay 1 errand then produce 1 iron}
  courier: {<<: *tile, use: pay 1 errand then transport 1 then gain 1 point}
  registry: {<<: *tile, use: pay 1 errand then pay 1 errand then gain 9 points}
  bell_notary: {<<: *tile, numbers: {bells: 3}, use: pay 1 errand then gain bells points}
  joiner: {<<: *tile, use: produce 1 annex}
  hook: {<<: *tile, use: gain 0 points, ability: on use do produce 1 annex}
  gallery: {<<: *tile, score: 10 * count(tiles where has(annex)) + count(attachments)}
  archive: {<<: *tile, score: 3 per unfinished errand}

  assayer: {<<: *tile, ability: on produce iron do gain 1 point}
  tribute: {<<: *tile, use: gain 0 points, ability: on use do produce 1 iron}
  toll_gate: {<<: *tile, use: gain 1 point, ability: on rival use do gain 3 points}
  foreman: {<<: *tile, ability: on use of a tile where booth do gain 5 points}
  alms: {<<: *tile, use: each rival (produce 1 iron)}

  peal: {deck: errand, numbers: {bells: 4}, score: bells}
  hymn: {deck: errand, ability: rule bells += 2}
  carol: {deck: errand, numbers: {bells: 4}, ability: in your turn (discard this card then gain bells points)}
  chant: {deck: errand, numbers: {bells: 2}, score: bells per wood}
  grazing: {deck: errand, numbers: {bells: 4}, ability: in your turn (discard this card then each field (gain bells points))}
  blank: {deck: errand, copies: 3}
  medal: {deck: errand, score: 3}
  order: {deck: errand, copies: 2, score: 7 for 2 wood}
  swap: {deck: errand, ability: in your turn (discard this card then pay 1 errand then gain 9 points)}
  charter: {deck: errand, ability: rule transport.factor *= 2}
  tailwind: {deck: errand, ability: while transporting (discard this card then transport 1 more)}
  last_ride: {deck: errand, ability: [rule transport.factor *= 2, in your turn (discard this card then transport 1 then gain 1 point)]}
  tithe: {deck: errand, ability: on produce iron do gain 2 points}
  windfall: {deck: errand, ability: on win do gain 5 points}
  ore: {deck: errand, ability: in your turn (discard this card then produce 1 iron)}
  spy: {deck: errand, ability: on use of a tile where booth do gain 2 points}
  harvest: {deck: errand, ability: on use of a tile do each field (discard this card then gain 1 point)}
  flutter: {deck: errand, ability: in your turn (discard this card then gain roll(6) points)}
  lucky_find: {deck: errand, ability: on win do gain roll(6) points}
  permit: {deck: errand, ability: in your turn (discard this card then produce 1 annex) at most 1 time}
  inventory: {deck: errand, score: 2 * count(attachments)}
  alchemy: {deck: errand, ability: stone counts as wood when upgrading}

  rope: {deck: annex, copies: 2, cost: 1 wood, ability: rule bells += 2 here}
  mute: {deck: annex, cost: 1 wood, ability: rule bells = 1 here}
  echo: {deck: annex, cost: 1 wood, ability: rule bells *= 2 here}
  peg: {deck: annex, cost: 1 wood, score: bells}
  clapper: {deck: annex, cost: 1 wood, numbers: {bells: 4}, ability: on use do gain bells points}
  vestry: {deck: annex, numbers: {bells: 2}, cost: bells wood, score: 1}
  kiosk: {deck: annex, cost: 1 wood, numbers: {bells: 2}, ability: in your turn (pay 1 wood then gain 1 point) at most bells times}
  porch: {deck: annex, copies: 2, cost: 1 wood, fits: lane and not has(annex), score: 2}
  cellar: {deck: annex, copies: 2, cost: 1 wood, score: 2 per wood here}
  spire: {deck: annex, cost: 1 wood, score: 3 * count(tiles where adjacent)}
  gilding: {deck: annex, copies: 2, cost: 1 wood, ability: rule score.factor *= 2 here}
  axle: {deck: annex, cost: 1 wood, ability: rule transport.factor *= 2 here}
  wheel: {deck: annex, cost: 1 wood, ability: rule transport.factor += 1 here}
  rebate: {deck: annex, cost: 1 wood, ability: rule upgrade.discount += 1 here}
  shop: {deck: annex, cost: 1 wood, ability: on use do produce 1 stone}
  turnstile: {deck: annex, cost: 1 wood, ability: on rival use do gain 3 points}
  plaque: {deck: annex, cost: 1 wood, ability: on upgrade do gain 6 points}
  ribbon: {deck: annex, cost: 1 wood, fits: lane, ability: on win do produce 1 iron here}
  dice_box: {deck: annex, cost: 1 wood, ability: on use do produce roll(6) stone here}
  slot_machine: {deck: annex, cost: 1 wood, ability: in your turn (pay 1 wood here then gain roll(6) points)}
  letterbox: {deck: annex, cost: 1 wood, ability: in your turn (pay 1 errand then produce 1 iron here)}
  hatch: {deck: annex, cost: 1 wood, ability: in your turn (pay 1 wood here then use a tile where adjacent) at most 1 time}
