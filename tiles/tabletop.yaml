# The four places where the printed rulebook differs from the base pack.
extends: base
name: Keyflower, as printed

rules:
  bid.losers: returned
  use.first_max: 6

pieces:
  green: {returns: blind}    # spent green workers go into the bag

change:
  sea_breese: {players: [3, 4, 5, 6]}
  flipper: {players: [4, 5, 6]}
  ianvincible: {players: [5, 6]}
  white_wind: {players: [6]}
