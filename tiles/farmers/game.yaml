# The Farmers: animals in the fields between the roads, and wheat.
# A line marked "stand-in figure" is ours, as no source gives the printed one. The manual says how to correct them.
extends: tabletop
name: The Farmers

families:
  animal: {kept: fields, draw: open, icon: hoof, also: [livestock, beast]}

pieces:
  sheep: {family: animal, count: 32, plural: sheep, colour: ivory, icon: sheep}
  pig: {family: animal, count: 24, colour: pink, icon: pig, also: [hog]}
  cow: {family: animal, count: 12, colour: peru, icon: cow, also: [cattle]}
  wheat: {count: 30, plural: wheat, colour: goldenrod, icon: grain, also: [grain]}

numbers:
  sheep_points: 1
  pig_points: 2
  cow_points: 3

score:
  sheep_fields: sheep_points per field with sheep
  pig_fields: pig_points per field with pigs
  cow_fields: cow_points per field with cows

abilities:
  wild_marker: start_marker counts as any worker or any skill or any resource or any animal or wheat when scoring
  wheat: while transporting (pay 1 wheat then transport 1 more)

rules:
  pay.outbid: true

tiebreak: -boat_order    # whoever took a boat earlier in winter

routines:
  deal_hands: {add: deal up to (4 if players <= 4 else 3) from winter}
  play_the_season: {before build: do breed}
  breed:
    - each field with 2 sheep (produce 1 sheep here)
    - each field with 2 pigs (produce 1 pig here)
    - each field with 2 cows (produce 1 cow here)

change:
  turn_order_1:
    ability: {add: on win bid do produce 1 gold}    # stand-in figure
  turn_order_2:
    ability: {add: on win bid do produce 1 iron and 1 stone and 1 wood}    # stand-in figure
  turn_order_3:
    ability: {add: on win bid do produce 1 any resource except gold}    # stand-in figure
