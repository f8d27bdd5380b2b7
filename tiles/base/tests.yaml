# A scenario is a position, then moves and checks. Run these with: kfdsl test base
tests:
  the highest bid wins a tile:
    given:
      offer: [alehouse]
      players: [{name: Ann, screen: 3 yellow}, {name: Bob, screen: 2 yellow}]
    steps:
      - Ann bid alehouse 1 yellow
      - Bob cannot bid alehouse 1 yellow
      - Bob bid alehouse 2 yellow
      - Ann pass
      - Bob pass
      - Bob owns alehouse

  the scribes score sets of skills:
    given:
      players:
        - {name: Ann}
        - name: Bob
          screen: 2 anvil and 1 pick and 1 saw
          village: [{tile: home_2}, {tile: scribes, at: [0, -1], turn: 4}]
    steps:
      - Bob scores 10
