# Positions, scenario tests and saved games.
bad-goods:
  summary: pieces are not written as a number and a name
  why: >
    Write "2 red and 1 saw". A position names each kind. A check may also count a family, as in "3 workers".
  command: kfdsl test example.yaml
  wrong: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 workers}, {name: Bob}]
        steps:
          - Ann has 2 workers
  right: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann has 2 workers

impossible-position:
  summary: a position could not lie on a table
  why: >
    A tile is in one place, a cell holds one tile, and there are only so many pieces of a kind. Resources
    lie on tiles, not behind the screen. Edges need not match.
  command: kfdsl test example.yaml
  wrong: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 50 red}, {name: Bob}]
        steps:
          - Ann is next
  right: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 40 red}, {name: Bob}]
        steps:
          - Ann is next

unknown-player:
  summary: a step names a player who is not at the table
  why: >
    The players are those of the position. Without names they are P1, P2 and so on.
  command: kfdsl test example.yaml
  wrong: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Anne pass
  right: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann pass

bad-step:
  summary: a step is neither a move nor a check
  why: >
    A move starts with its player. The checks are "Ann has", "Ann owns", "Ann scores", "Ann wins", "Ann is
    next", "TILE holds", "TILE is upgraded", "TILE is not upgraded", "season is" and "game is over".
  command: kfdsl test example.yaml
  wrong: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann passes
  right: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann pass

bad-move:
  summary: a move is not well formed
  why: >
    It lacks a part, or names something that the pack does not have. This is a mistake after "cannot" too,
    so that a slip of the pen does not make a test pass.
  command: kfdsl test example.yaml
  wrong: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann cannot bid turn_order_1 3 rde
  right: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann cannot bid turn_order_1 3 red

test-failed:
  summary: a step of a test does not hold
  why: >
    The game did not do what the test expects. The message shows what was there. Either the tile or the test
    is wrong.
  command: kfdsl test example.yaml
  wrong: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann has 3 red
  right: |
    extends: base
    tests:
      a small test:
        given:
          players: [{name: Ann, screen: 2 red}, {name: Bob}]
        steps:
          - Ann has 2 red

damaged-save:
  summary: a saved game cannot be replayed
  why: >
    The file was cut short or edited, or is no saved game at all. A save is replayed move by move when it is
    opened, and the message names the first thing that does not fit. kfdsl never writes over such a file.
  command: none
  wrong: game.json was copied only in part, and you run kfdsl replay game.json.
  right: Copy it again, or start a new game with another file name.

file-in-the-way:
  summary: writing this file would replace somebody's work
  why: >
    kfdsl replaces a picture or a report only if it wrote that file on this computer, and nobody has changed it
    since. It replaces a saved game only with the very same game, and a sheet only if it is an export that
    holds no edit that the pack lacks.
  command: none
  wrong: game.json holds a game that you left half way, and you run kfdsl play --save game.json.
  right: Run kfdsl play --resume game.json, or save under another name.
