# Mistakes inside a sentence.
unknown-word:
  summary: a word of the language is misspelt
  why: The word is no name in this pack, and is close to a word that could stand there.
  wrong: |
    extends: base
    change:
      well:
        use: prodce 2 wood
  right: |
    extends: base
    change:
      well:
        use: produce 2 wood

unexpected-word:
  summary: a word stands where it cannot
  why: Effects are joined by "then" or "or", and goods by "and". The message says what could come next.
  wrong: |
    extends: base
    change:
      well:
        use: pay 1 wood and produce 1 gold
  right: |
    extends: base
    change:
      well:
        use: pay 1 wood then produce 1 gold

unfinished-sentence:
  summary: a sentence stops too soon
  why: >
    Something must follow its last word. To carry a sentence on to the next line, indent that line further.
  wrong: |
    extends: base
    change:
      well:
        use: produce 2
  right: |
    extends: base
    change:
      well:
        use: produce 2 wood

lone-bracket:
  summary: a bracket has no partner
  why: Each ( needs a ) later in the same sentence.
  wrong: |
    extends: base
    change:
      well:
        use: may (pay 1 wood then gain 2 points
  right: |
    extends: base
    change:
      well:
        use: may (pay 1 wood then gain 2 points)

needs-brackets:
  summary: a sentence can be read in two ways
  why: >
    Nobody has to learn which of "then", "or", "if" and "and" binds first. Brackets say what you mean, and
    the message shows both readings.
  wrong: |
    extends: base
    change:
      well:
        use: pay 1 wood then produce 1 gold or produce 1 iron
  right: |
    extends: base
    change:
      well:
        use: pay 1 wood then (produce 1 gold or produce 1 iron)

no-verb:
  summary: goods have no verb
  why: Goods after "or" take the verb before them, if that is "produce", "pay" or "take".
  wrong: |
    extends: base
    change:
      well:
        use: transport 2 or 1 wood
  right: |
    extends: base
    change:
      well:
        use: transport 2 or produce 1 wood

wrong-field:
  summary: a sentence is under the wrong key
  why: >
    What workers do goes under "use", points at the end under "score", and rules, stand-ins and triggers
    under "ability".
  wrong: |
    extends: base
    change:
      well:
        use: 2 per iron
  right: |
    extends: base
    change:
      well:
        score: 2 per iron

unknown-piece:
  summary: no piece or family has this name
  why: >
    A sentence may name what this pack or a parent declares under "pieces" or "families". A plural s is
    optional.
  wrong: |
    extends: base
    change:
      well:
        use: produce 2 wod
  right: |
    extends: base
    change:
      well:
        use: produce 2 wood

unknown-param:
  summary: no param has this name
  why: A word that stands for a number is declared under "params".
  wrong: |
    extends: base
    change:
      well:
        use: produce starting_wrokers wood
  right: |
    extends: base
    change:
      well:
        use: produce starting_workers wood

unknown-tag:
  summary: no tile has this tag
  why: After "where", a word is the name of a deck, or a word in the "tags" of some tile.
  wrong: |
    extends: base
    change:
      well:
        score: count(tiles where baot)
  right: |
    extends: base
    change:
      well:
        score: count(tiles where boat)

not-a-number:
  summary: a word stands where a number belongs
  why: Numbers are written in digits. To count pieces, write count(...), or score them with "per".
  wrong: |
    extends: base
    change:
      well:
        score: 2 * gold
  right: |
    extends: base
    change:
      well:
        score: 2 * count(gold)

which-pieces:
  summary: a family is produced with no way to pick its kinds
  why: >
    "random" draws blind, "any" lets the player mix, and "same" is one kind of the player's choice.
  wrong: |
    extends: base
    change:
      well:
        use: produce 2 workers
  right: |
    extends: base
    change:
      well:
        use: produce 2 random workers

wrong-goods:
  summary: these goods cannot be used in this way
  why: >
    A price, a score line and a cargo each allow only some ways of picking. Only pieces that are kept on
    tiles can be here.
  wrong: |
    extends: base
    change:
      well:
        score: 2 per random worker
  right: |
    extends: base
    change:
      well:
        score: 2 per worker

bad-except:
  summary: '"except" leaves out something that was never in, or leaves nothing'
  why: After "except" comes a kind of the family before it.
  wrong: |
    extends: base
    change:
      well:
        use: pay 1 worker except wood
  right: |
    extends: base
    change:
      well:
        use: pay 1 worker except green

wrong-place:
  summary: an effect names the wrong place, or none
  why: >
    "take" moves what is there, so it says from where. "produce" draws from the pools, and "pay" gives back
    to them.
  wrong: |
    extends: base
    change:
      well:
        use: take 1 gold
  right: |
    extends: base
    change:
      well:
        use: take 1 gold from here

hidden-screen:
  summary: a player would have to see behind a rival's screen
  why: From a hidden screen, pieces are taken blind. With the rule screen.open they may be named.
  wrong: |
    extends: base
    change:
      well:
        use: take 1 red from a rival
  right: |
    extends: base
    change:
      well:
        use: take 1 random worker from a rival

negative-per:
  summary: a "per" line scores less than nothing
  why: >
    Players choose which pieces go to a line, so nobody would give this one any. A penalty counts pieces
    instead.
  wrong: |
    extends: base
    change:
      well:
        score: -1 per wood
  right: |
    extends: base
    change:
      well:
        score: -1 * count(wood)

circular-total:
  summary: a total would be part of itself
  why: total(...) adds up transport or upgrade numbers, so neither those nor a rule can depend on it.
  wrong: |
    extends: base
    change:
      well:
        use: transport total(transport)
  right: |
    extends: base
    change:
      well:
        use: transport count(tiles)

no-tile:
  summary: a sentence that is on no tile speaks of one
  why: >
    "here", "adjacent" and "owner" mean something only on a tile. Steps, tie-breaks, and the abilities and
    score lines of the whole pack are on none.
  wrong: |
    extends: base
    score:
      spare_wood: 1 per wood here
  right: |
    extends: base
    score:
      spare_wood: 1 per wood

unknown-routine:
  summary: no routine has this name
  why: '"do" runs a list of steps that this pack or a parent names under "routines".'
  wrong: |
    extends: base
    seasons:
      summer: [do play_the_saeson]
  right: |
    extends: base
    seasons:
      summer: [do play_the_season]

free-action:
  summary: an action has no price
  why: >
    An action does not end the turn, so a player would take it for nothing in every turn. Each way to start it must
    be a price: "pay", or on a card "discard this card". For a gift in each season, write "on season start do ...".
  wrong: |
    extends: base
    change:
      well: {ability: in your turn (produce 1 saw)}
  right: |
    extends: base
    change:
      well: {ability: in your turn (pay 2 wood then produce 1 saw)}

endless-action:
  summary: an action could be taken for ever
  why: >
    Its price may come to nothing, or it may give back as much as it asks for, so the turn would never have to end.
    "at most N times" counts for one turn, or for one transport.
  wrong: |
    extends: base
    change:
      well:
        ability: in your turn (pay 1 skill then produce 1 random skill)
  right: |
    extends: base
    change:
      well:
        ability: in your turn (pay 1 skill then produce 1 random skill) at most 1 time

no-use:
  summary: a sentence speaks of a use where none is going on
  why: >
    "user (...)" and "count(workers placed)" need workers that are being placed on a tile. They belong in a "use",
    or in a trigger on one: "on use", "on rival use" or "on use of a tile".
  wrong: |
    extends: base
    change:
      well: {ability: on season end do gain count(workers placed) points}
  right: |
    extends: base
    change:
      well: {ability: on use of a tile do gain count(workers placed) points}

no-transport:
  summary: '"transport 1 more" stands where no transport is open'
  why: >
    "more" adds steps to the transport that a player is in the middle of, so it belongs in the action "while
    transporting (...)". Anywhere else, leave "more" out to start a transport.
  wrong: |
    extends: base
    change:
      well: {ability: in your turn (pay 1 gold then transport 1 more)}
  right: |
    extends: base
    change:
      well: {ability: while transporting (pay 1 gold then transport 1 more)}

misplaced-roll:
  summary: a die is rolled outside an effect, or in a price
  why: >
    Scores, rules and prices are worked out many times, to show them and to list the legal moves, and must come to
    the same each time. A die can only say how much an effect gives, or whether it does.
  wrong: |
    extends: base
    tiles:
      lottery: {deck: winter, roads: [1], score: roll(6)}
  right: |
    extends: base
    tiles:
      lottery: {deck: winter, roads: [1], ability: on win do gain roll(6) points}
