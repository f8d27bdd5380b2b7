# Less luck and less to remember: screens are open, and the winter hands are drafted.
extends: base
name: Open Keyflower

rules:
  screen.open: true

routines:
  deal_hands:
    - draft (3 if players <= 4 else 2) from winter

tests:
  the winter hands are drafted:
    given:
      setup: true
      players: [{name: Ann}, {name: Bob}]
      draws: [home_1, home_2, keyflower, flipper,
              red, red, red, red, red, red, red, red, blue, blue, blue, blue, blue, blue, blue, blue,
              scholar, windmill, scribes, watermill, jeweller, keythedral]
    steps:
      - Ann cannot take keythedral
      - Ann take scholar
      - Bob take keythedral
      - Ann cannot take scribes
      - Ann take windmill
      - Bob take scribes
      - season is spring
