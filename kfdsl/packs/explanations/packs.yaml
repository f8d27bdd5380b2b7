# The keys of a pack, merging, and the names that it declares.
unknown-key:
  summary: a key is misspelt, or stands in the wrong place
  why: >
    Each part of a pack has fixed keys. If the key is spelt right, look at its indentation: it may belong one
    level further in or out. At the top of a file, keys that start with x- are skipped.
  wrong: |
    extends: base
    change:
      well: {scroe: 4}
  right: |
    extends: base
    change:
      well: {score: 4}

missing-key:
  summary: something that is needed is not given
  why: A tile needs a deck, an upgraded side a cost, and a piece a count. A game needs roles, a set-up and a season.
  wrong: |
    extends: base
    tiles:
      statue: {roads: [1], score: 4}
  right: |
    extends: base
    tiles:
      statue: {deck: autumn, roads: [1], score: 4}

wrong-shape:
  summary: a value is of the wrong sort
  why: A key takes a number, a text, a list or a map of names and values. The message says which.
  wrong: |
    extends: base
    change:
      well: 4
  right: |
    extends: base
    change:
      well: {score: 4}

unknown-value:
  summary: a value is not one of the words allowed
  why: Some keys take one of a few fixed words. The message lists them, or names the nearest.
  wrong: |
    extends: base
    pieces:
      green: {draw: hidden}
  right: |
    extends: base
    pieces:
      green: {draw: blind}

out-of-range:
  summary: a number is too small or too large
  why: The message gives the range. A tile's edges, for one, are numbered 1 to 6, clockwise from the top.
  wrong: |
    extends: base
    change:
      well: {roads: [0, 3]}
  right: |
    extends: base
    change:
      well: {roads: [1, 4]}

bad-name:
  summary: a name could not be typed in a sentence or a move
  why: >
    A name starts with a letter, and holds letters of any alphabet, digits, and _ or spaces. A tile's id may
    also start with a digit, and hold hyphens. The name printed on a tile may hold anything: give it as "name".
  wrong: |
    extends: base
    tiles:
      miller's house: {deck: autumn, roads: [1], score: 4}
  right: |
    extends: base
    tiles:
      millers_house: {name: Miller's house, deck: autumn, roads: [1], score: 4}

newer-format:
  summary: a file was written for a newer kfdsl
  why: The words of a pack are fixed by its format. Upgrade kfdsl, or lower the number if it is a slip.
  wrong: |
    format: 2
    extends: base
  right: |
    format: 1
    extends: base

no-game:
  summary: a pack builds on nothing
  why: >
    Tiles alone make no game. A pack extends another, or declares its own pieces, roles, set-up and seasons.
    If the file is one part of a folder pack, name the folder.
  wrong: |
    change:
      well: {score: 4}
  right: |
    extends: base
    change:
      well: {score: 4}

unknown-parent:
  summary: '"extends" names a pack that does not exist'
  why: It takes the name of a shipped pack, a path that starts from this file's folder, or a list of them.
  wrong: "extends: tabeltop"
  right: "extends: tabletop"

cycle:
  summary: packs extend each other, or routines call each other, in a ring
  why: Following the ring would never end. The message lists it; take out one of its links.
  wrong: "extends: example.yaml"
  right: "extends: base"

conflict:
  summary: two parents set one field differently
  why: The order of parents decides nothing. The pack that joins them settles the matter by setting the field itself.
  beside:
    - name: strict.yaml
      text: |
        extends: base
        rules: {use.first_max: 2}
  wrong: |
    extends: [tabletop, strict.yaml]
  right: |
    extends: [tabletop, strict.yaml]
    rules: {use.first_max: 2}

duplicate-tile:
  summary: a new tile has the id of one that exists
  why: >
    "tiles" adds and "change" alters, so that you never replace a tile by accident. Copies take ids too:
    kiln_2, kiln_3 and so on.
  wrong: |
    extends: base
    tiles:
      well: {score: 4}
  right: |
    extends: base
    change:
      well: {score: 4}

unknown-tile:
  summary: no tile has this id
  why: '"kfdsl show" lists the tiles. A new tile goes under "tiles", not under "change".'
  wrong: |
    extends: base
    remove: [keythedrall]
  right: |
    extends: base
    remove: [keythedral]

removed-tile:
  summary: a tile that is removed is changed
  why: The change would do nothing. Removing one face of a tile removes the other too.
  wrong: |
    extends: base
    remove: [boat_1a]
    change:
      boat_1b: {score: 2}
  right: |
    extends: base
    change:
      boat_1b: {score: 2}

nothing-to-drop:
  summary: null stands by a name that no parent has
  why: null drops something inherited. By a misspelt name it would do nothing.
  wrong: |
    extends: base
    seasons: {sumer: null}
  right: |
    extends: base
    seasons: {summer: null}

nothing-to-add-to:
  summary: steps are added to a season or a routine that is misspelt or dropped
  why: They would become a season or a routine of their own. To start one, list its steps without "add".
  wrong: |
    extends: base
    seasons:
      sumer: {add: produce 1 gold}
  right: |
    extends: base
    seasons:
      summer: {add: produce 1 gold}

unknown-step:
  summary: 'a change to a list names a step or a line that the list does not have'
  why: The step must be in that very list. To add beside a step of a routine, add to the routine.
  wrong: |
    extends: base
    seasons:
      spring: {before build: produce 1 gold}
  right: |
    extends: base
    routines:
      play_the_season: {before build: produce 1 gold}

ambiguous-step:
  summary: 'a change to a list names a step or a line that the list has more than once'
  why: Nothing says which of them is meant. Name a step beside it, or write the whole list.
  wrong: |
    extends: base
    routines:
      play_the_season: {before take turns: build, after build: produce 1 gold}
  right: |
    extends: base
    routines:
      play_the_season: {before take turns: [build, produce 1 gold]}

unknown-rule:
  summary: no rule has this name
  why: The named rules are a fixed table. A number of your own goes under "params".
  wrong: |
    extends: base
    rules: {bid.loser: returned}
  right: |
    extends: base
    rules: {bid.losers: returned}

unknown-family:
  summary: no family has this name
  why: A piece joins a family that this pack or a parent declares under "families".
  wrong: |
    extends: base
    pieces:
      sheep: {family: animal, count: 12}
  right: |
    extends: base
    families:
      animal: {kept: tiles}
    pieces:
      sheep: {family: animal, count: 12}

unknown-deck:
  summary: no deck has this name
  why: >
    A tile can start a new deck just by naming it, unless the name is so near another deck's that it looks like
    a slip. Then declare the deck under "decks".
  wrong: |
    extends: base
    change:
      well: {deck: autum}
  right: |
    extends: base
    change:
      well: {deck: autumn}

unknown-season:
  summary: no season has this name
  why: The seasons are the keys under "seasons", in this pack and its parents.
  wrong: |
    extends: base
    change:
      flipper:
        cargo: {fall: 3 random workers}
  right: |
    extends: base
    change:
      flipper:
        cargo: {autumn: 3 random workers}

season-order:
  summary: '"season_order" does not list each season once'
  why: It orders the seasons, and neither drops nor repeats one. To drop a season, give it null under "seasons".
  wrong: |
    extends: base
    season_order: [summer, spring]
  right: |
    extends: base
    season_order: [summer, spring, autumn, winter]

misspelt-declaration:
  summary: a name is spelt one way where it is declared, and another wherever it is used
  why: Several places agree with each other, and none uses the declared spelling, so the slip is likely to be there.
  wrong: |
    extends: base
    params: {bonsu: 4}
    change:
      well: {score: bonus}
      inn: {score: bonus}
  right: |
    extends: base
    params: {bonus: 4}
    change:
      well: {score: bonus}
      inn: {score: bonus}

name-clash:
  summary: one name stands for two things
  why: >
    A sentence must mean one thing, so pieces, families, params, decks and tags share their names. A plural
    counts too: a new piece called "resources" would take the place of the family in the parent's sentences.
  wrong: |
    extends: base
    change:
      gold_mine: {tags: [gold]}
  right: |
    extends: base
    change:
      gold_mine: {tags: [mine]}

reserved-word:
  summary: a name is a word of the language
  why: A piece, family, param or tag with this name could not be told from the word in a sentence.
  wrong: |
    extends: base
    params: {all: 2}
    change:
      well: {score: all}
  right: |
    extends: base
    params: {bonus: 2}
    change:
      well: {score: bonus}

wrong-role:
  summary: a role is given to something that cannot play it
  why: >
    The family that bids is kept behind the screen and has at least one kind. The marker is a single piece.
    Homes, boats and turn-order tiles are three different decks.
  wrong: |
    extends: base
    roles: {bidder: resource}
  right: |
    extends: base
    roles: {bidder: skill}

too-few-homes:
  summary: there are more players than homes
  why: Each player starts with a home. Add homes, or list fewer player counts.
  wrong: |
    extends: base
    remove: [home_6]
  right: |
    extends: base
    remove: [home_6]
    players: [2, 3, 4, 5]

edge-clash:
  summary: an edge is listed twice
  why: An edge shows a road, water or field. A change to "roads" leaves "water" as it was, so give both if they meet.
  wrong: |
    extends: base
    change:
      flipper: {roads: [1]}
  right: |
    extends: base
    change:
      flipper: {roads: [1], water: [4]}

faces:
  summary: the two faces of a tile do not pair up
  why: '"other_face" names another tile, which is the face of no third one. The two share their number of copies.'
  wrong: |
    extends: base
    change:
      well: {other_face: well}
  right: |
    extends: base
    change:
      well: {other_face: inn}

not-a-boat:
  summary: a tile that is no boat has cargo
  why: Only the tiles of the deck that has the role "boat" are loaded. Any other tile gives goods by a use or a trigger.
  wrong: |
    extends: base
    change:
      well:
        cargo: {autumn: 1 green}
  right: |
    extends: base
    change:
      well:
        ability: on win do produce 1 green

art-outside:
  summary: a picture or a font lies outside the pack's folder
  why: A pack is passed on as one folder, and opening a pack must not reach other files on the computer.
  wrong: |
    extends: base
    change:
      well: {art: ../pictures/well.png}
  right: |
    extends: base
    change:
      well: {art: pictures/well.png}

misplaced-step:
  summary: a step stands where it cannot run
  why: The set-up starts with "deal the homes", which stands nowhere else. Turns are taken in seasons only.
  wrong: |
    extends: base
    setup:
      - produce 8 random workers
      - deal the homes
  right: |
    extends: base
    setup:
      - deal the homes
      - produce 8 random workers

bad-setting:
  summary: --set is not given a name and a value
  why: >
    It takes TILE.FIELD=VALUE, PARAM=VALUE or RULE=VALUE. If the value has spaces, put the whole setting in quotes.
  command: kfdsl check base --set keythedral=10
  right_command: kfdsl check base --set keythedral.score=10

wrong-sort:
  summary: a tile, a card or an attachment is given what only another sort can have
  why: >
    A deck holds tiles, unless it says "holds: cards" or "holds: attachments". Only a tile has edges, a use and an
    upgraded side, and can be offered or dealt. A card lies in no village, so it has no "here". Only an attachment
    has "cost" and "fits", only a boat has "this cargo", and only a home or a turn-order tile has an "order".
  wrong: |
    extends: merchants
    tiles:
      favour: {deck: contract, use: produce 1 gold}
  right: |
    extends: merchants
    tiles:
      favour: {deck: contract, ability: in your turn (discard this card then produce 1 gold)}
