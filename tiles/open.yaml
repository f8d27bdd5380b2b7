# Less luck and less to remember: screens are open, and the winter hands are drafted.
extends: base
name: Open Keyflower

rules:
  screen.open: true

routines:
  deal_hands:
    - draft (3 if players <= 4 else 2) from winter
