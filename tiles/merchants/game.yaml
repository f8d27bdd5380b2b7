# The Merchants: contracts, extensions, cabins and a second set of boats.
extends: tabletop
name: The Merchants

decks:
  contract: {holds: cards, colour: wheat, icon: scroll}
  extension: {holds: attachments, colour: thistle, icon: annex}
  cabin: {holds: attachments, colour: peru, icon: cabin}

numbers:
  contract_points: 7

rules:
  pay.outbid: true

tiebreak: -boat_order    # whoever took a boat earlier in winter

setup: {add: lay out 3 from contract}

routines:
  deal_hands: {add: deal up to (4 if players <= 3 else 3 if players <= 5 else 2) from winter}
  play_the_season: {after build: lay out 3 from contract}
