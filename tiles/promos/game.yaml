# The promotional tiles. Key Celeste, Keymelequin and the Pig shelter are left out, as no source describes them.
extends: tabletop
name: Promos

# Talton lodge scores the workers that are pictured on other tiles.
change:
  alehouse: {numbers: {worker_icons: 1}, upgraded: {numbers: {worker_icons: 2}}}
  inn: {numbers: {worker_icons: 1}, upgraded: {numbers: {worker_icons: 3}}}
  peddler: {numbers: {worker_icons: 2}, upgraded: {numbers: {worker_icons: 3}}}
  store: {numbers: {worker_icons: 2}, upgraded: {numbers: {worker_icons: 3}}}
  fair: {numbers: {worker_icons: 2}, upgraded: {numbers: {worker_icons: 3}}}
  brewer: {numbers: {worker_icons: 2}, upgraded: {numbers: {worker_icons: 3}}}
  tavern: {numbers: {worker_icons: 3}, upgraded: {numbers: {worker_icons: 4}}}
  boat_1b: {numbers: {worker_icons: 1}}
  boat_4a: {numbers: {worker_icons: 1}}
  boat_4b: {numbers: {worker_icons: 1}}
  village_hall: {numbers: {worker_icons: 1}}
  key_market: {numbers: {worker_icons: 1}}
  boat_1a: {numbers: {worker_icons: 2}}
  craftsmans_guild: {numbers: {worker_icons: 3}}
  apothecary: {numbers: {worker_icons: 5}}

  # Of the turn-order tiles, only the one that carries the marker shows a worker.
  turn_order_1: {numbers: {worker_icons: 1 if players = 2}}
  turn_order_2: {numbers: {worker_icons: 1 if players = 3}}
  turn_order_3: {numbers: {worker_icons: 1 if players = 4}}
  turn_order_4: {numbers: {worker_icons: 1}}
