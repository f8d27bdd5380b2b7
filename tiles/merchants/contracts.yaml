# A contract scores once, at the end, for all its items. Until then it can be traded in for a piece that it names.
tiles:
  contract_1:
    deck: contract
    score: contract_points for 4 blue
    ability: in your turn (discard this card then produce 1 blue)

  contract_2:
    deck: contract
    score: contract_points for 4 red
    ability: in your turn (discard this card then produce 1 red)

  contract_3:
    deck: contract
    score: contract_points for 4 yellow
    ability: in your turn (discard this card then produce 1 yellow)

  contract_4:
    deck: contract
    score: contract_points for 2 green
    ability: in your turn (discard this card then produce 1 green)

  contract_5:
    deck: contract
    score: contract_points for 2 blue and 4 workers
    ability: in your turn (discard this card then produce 1 blue)

  contract_6:
    deck: contract
    score: contract_points for 2 red and 4 workers
    ability: in your turn (discard this card then produce 1 red)

  contract_7:
    deck: contract
    score: contract_points for 2 yellow and 4 workers
    ability: in your turn (discard this card then produce 1 yellow)

  contract_8:
    deck: contract
    score: contract_points for 1 green and 4 workers
    ability: in your turn (discard this card then produce 1 green)

  contract_9:
    deck: contract
    score: contract_points for 2 blue and 2 red and 1 worker
    ability: in your turn (discard this card then (produce 1 blue or 1 red))

  contract_10:
    deck: contract
    score: contract_points for 2 red and 2 yellow and 1 worker
    ability: in your turn (discard this card then (produce 1 red or 1 yellow))

  contract_11:
    deck: contract
    score: contract_points for 2 yellow and 2 blue and 1 worker
    ability: in your turn (discard this card then (produce 1 yellow or 1 blue))

  contract_12:
    deck: contract
    score: contract_points for 1 blue and 1 red and 1 yellow and 1 green
    ability: in your turn (discard this card then (produce 1 blue or 1 red or 1 yellow or 1 green))

  contract_13:
    deck: contract
    score: contract_points for 1 start_marker
    ability: in your turn (discard this card then produce 1 any piece except start_marker)

  contract_14:
    deck: contract
    score: contract_points for 1 saw and 1 wood
    ability: in your turn (discard this card then (produce 1 saw or 1 wood))

  contract_15:
    deck: contract
    score: contract_points for 1 pick and 1 stone
    ability: in your turn (discard this card then (produce 1 pick or 1 stone))

  contract_16:
    deck: contract
    score: contract_points for 1 anvil and 1 iron
    ability: in your turn (discard this card then (produce 1 anvil or 1 iron))

  contract_17:
    deck: contract
    score: contract_points for 1 saw and 2 resources
    ability: in your turn (discard this card then produce 1 saw)

  contract_18:
    deck: contract
    score: contract_points for 1 pick and 2 resources
    ability: in your turn (discard this card then produce 1 pick)

  contract_19:
    deck: contract
    score: contract_points for 1 anvil and 2 resources
    ability: in your turn (discard this card then produce 1 anvil)

  contract_20:
    deck: contract
    score: contract_points for 1 saw and 1 skill
    ability: in your turn (discard this card then produce 1 saw)

  contract_21:
    deck: contract
    score: contract_points for 1 pick and 1 skill
    ability: in your turn (discard this card then produce 1 pick)

  contract_22:
    deck: contract
    score: contract_points for 1 anvil and 1 skill
    ability: in your turn (discard this card then produce 1 anvil)

  contract_23:
    deck: contract
    score: contract_points for 1 saw and 1 pick and 1 anvil
    ability: in your turn (discard this card then (produce 1 saw or 1 pick or 1 anvil))

  contract_24:
    deck: contract
    score: contract_points for 3 wood
    ability: in your turn (discard this card then produce 1 wood)

  contract_25:
    deck: contract
    score: contract_points for 3 stone
    ability: in your turn (discard this card then produce 1 stone)

  contract_26:
    deck: contract
    score: contract_points for 3 iron
    ability: in your turn (discard this card then produce 1 iron)

  contract_27:
    deck: contract
    score: contract_points for 2 gold
    ability: in your turn (discard this card then produce 1 gold)

  contract_28:
    deck: contract
    score: contract_points for 2 wood and 2 stone
    ability: in your turn (discard this card then (produce 1 wood or 1 stone))

  contract_29:
    deck: contract
    score: contract_points for 2 wood and 2 iron
    ability: in your turn (discard this card then (produce 1 wood or 1 iron))

  contract_30:
    deck: contract
    score: contract_points for 2 stone and 2 iron
    ability: in your turn (discard this card then (produce 1 stone or 1 iron))

  contract_31:
    deck: contract
    score: contract_points for 2 wood and 2 resources
    ability: in your turn (discard this card then produce 1 wood)

  contract_32:
    deck: contract
    score: contract_points for 2 stone and 2 resources
    ability: in your turn (discard this card then produce 1 stone)

  contract_33:
    deck: contract
    score: contract_points for 2 iron and 2 resources
    ability: in your turn (discard this card then produce 1 iron)

  contract_34:
    deck: contract
    score: contract_points for 1 gold and 2 resources
    ability: in your turn (discard this card then produce 1 gold)

  contract_35:
    deck: contract
    score: contract_points for 1 wood and 1 stone and 1 iron
    ability: in your turn (discard this card then (produce 1 wood or 1 stone or 1 iron))

  contract_36:
    deck: contract
    score: contract_points for 1 gold and 1 skill
    ability: in your turn (discard this card then produce 1 gold)
