# Warnings: the pack plays, but probably not as its designer meant.
never-offered:
  summary: a tile never comes into play
  severity: warning
  why: >
    A tile reaches the table only if a step offers its deck, or deals it to hands that are later offered. It must
    also be used with one of the game's player counts. A card or an attachment needs a sentence or a cargo that
    gives it, or an attachment a "cost". Tiles that a variant merely inherits get no warning.

    To keep the tile as it is, give it "allow: never-offered".
  wrong: |
    extends: base
    seasons: {summer: null}
    tiles:
      statue: {deck: summer, roads: [1], score: 4}
  right: |
    extends: base
    seasons: {summer: null}
    tiles:
      statue: {deck: autumn, roads: [1], score: 4}

never-placed:
  summary: a tile can never join a village
  severity: warning
  why: >
    A tile is placed in a "build" step after it was won, with one of its edges against an edge of the same sort.
    Either no such step follows, or no village can show any of its edges.

    To keep the tile as it is, give it "allow: never-placed".
  wrong: |
    extends: base
    decks: {frost: {}}
    seasons:
      frost: [offer 1 from frost, take turns, settle the bids]
    tiles:
      statue: {deck: frost, roads: [1], score: 4}
  right: |
    extends: base
    decks: {frost: {}}
    seasons:
      frost: [offer 1 from frost, take turns, settle the bids, build]
    tiles:
      statue: {deck: frost, roads: [1], score: 4}

never-used:
  summary: a tile's use can never be carried out
  severity: warning
  why: >
    Its price asks for a piece that nothing produces, or for more than the game has; or a rule lets no worker on
    it; or no turns are taken once it is within reach, as with a boat that is taken at the very end.

    To keep the tile as it is, give it "allow: never-used".
  wrong: |
    extends: base
    pieces:
      coin: {count: 20}
    tiles:
      stall: {deck: summer, roads: [1], use: pay 1 coin then produce 2 gold}
  right: |
    extends: base
    pieces:
      coin: {count: 20}
    tiles:
      mint: {deck: spring, roads: [1], use: produce 2 coins}
      stall: {deck: summer, roads: [1], use: pay 1 coin then produce 2 gold}

idle-cargo:
  summary: cargo is never loaded
  severity: warning
  why: >
    Cargo is put on the boats that were set out, in each season that has the step "load the boats". For any other
    season, it does nothing.

    To keep the tile as it is, give it "allow: idle-cargo".
  wrong: |
    extends: base
    change:
      flipper:
        cargo: {winter: 2 random workers}
  right: |
    extends: base
    change:
      flipper:
        cargo: {autumn: 4 random workers}

short-deck:
  summary: a deck is too small for some number of players
  severity: warning
  why: >
    Over a whole game, the steps draw more tiles than the deck has. The game still plays, for a short deck gives
    what it has, but the offer or the hands are smaller than the steps say.

    To keep the deck as it is, give any of its tiles "allow: short-deck".
  wrong: |
    extends: base
    remove: [well, inn, forge]
  right: |
    extends: base
    players: [2, 3, 4, 5]
    remove: [well, inn, forge]

unproduced-cost:
  summary: an upgrade costs a piece that nothing produces
  severity: warning
  why: >
    No use, trigger, step or cargo brings this piece into the game, so only a stand-in or a free upgrade can pay.

    To keep the tile as it is, give it "allow: unproduced-cost".
  wrong: |
    extends: base
    pieces:
      clay: {family: resource, count: 24}
    change:
      well:
        upgraded: {cost: 2 clay}
  right: |
    extends: base
    pieces:
      clay: {family: resource, count: 24}
    tiles:
      clay_pit: {deck: spring, roads: [1, 4], use: produce 2 clay}
    change:
      well:
        upgraded: {cost: 2 clay}

unproduced-score:
  summary: a tile scores for a piece that nothing produces
  severity: warning
  why: >
    No use, trigger, step or cargo brings this piece into the game, so only a stand-in can score here.

    To keep the tile as it is, give it "allow: unproduced-score".
  wrong: |
    extends: base
    pieces:
      clay: {family: resource, count: 24}
    tiles:
      potter: {deck: winter, roads: [1], score: 2 per clay}
  right: |
    extends: base
    pieces:
      clay: {family: resource, count: 24}
    tiles:
      clay_pit: {deck: spring, roads: [1, 4], use: produce 2 clay}
      potter: {deck: winter, roads: [1], score: 2 per clay}

late-upgrade:
  summary: a tile arrives too late to be upgraded
  severity: warning
  why: >
    Only a tile in a village can be upgraded, and a tile is built at the end of the season in which it is won.
    After the last season's building, nothing upgrades any more.

    To keep the tile as it is, give it "allow: late-upgrade".
  wrong: |
    extends: base
    tiles:
      statue:
        deck: winter
        roads: [1]
        upgraded: {cost: 2 stone, score: 8}
  right: |
    extends: base
    tiles:
      statue:
        deck: autumn
        roads: [1]
        upgraded: {cost: 2 stone, score: 8}

roadless-upgrade:
  summary: the resources for an upgrade cannot reach the tile
  severity: warning
  why: >
    An upgrade's resources must lie on the tile itself. This tile has no road to bring them and produces none, so
    only a player with a rare ability could pay.

    To keep the tile as it is, give it "allow: roadless-upgrade".
  wrong: |
    extends: base
    tiles:
      statue:
        deck: autumn
        upgraded: {cost: 2 stone, score: 8}
  right: |
    extends: base
    tiles:
      statue:
        deck: autumn
        roads: [1]
        upgraded: {cost: 2 stone, score: 8}

worse-upgrade:
  summary: an upgrade makes its tile worse
  severity: warning
  why: >
    The upgraded side is worse in its use, score or ability, and better in none. It takes the front's place: its
    score is the whole new score, not a bonus. A side that trades one good thing for another gets no warning.

    To keep the tile as it is, give it "allow: worse-upgrade".
  wrong: |
    extends: base
    tiles:
      statue:
        deck: autumn
        roads: [1]
        score: 4
        upgraded: {cost: 2 stone, score: 3}
  right: |
    extends: base
    tiles:
      statue:
        deck: autumn
        roads: [1]
        score: 4
        upgraded: {cost: 2 stone, score: 7}

pointless-upgrade:
  summary: an upgrade changes nothing
  severity: warning
  why: >
    The upgraded side inherits the front's use, score and ability, and gives none of its own that differs.

    To keep the tile as it is, give it "allow: pointless-upgrade".
  wrong: |
    extends: base
    tiles:
      statue:
        deck: autumn
        roads: [1]
        score: 4
        upgraded: {cost: 2 stone}
  right: |
    extends: base
    tiles:
      statue:
        deck: autumn
        roads: [1]
        score: 4
        upgraded: {cost: 2 stone, score: 7}

free-trade:
  summary: a trade gains without really paying
  severity: warning
  why: >
    It gives back all that it asks for, and more. Or the price can be skipped: it stands alone inside "may", or
    comes after the reward. Paying one piece for a blind draw of several is a real trade, and gets no warning.

    To keep the tile as it is, give it "allow: free-trade".
  wrong: |
    extends: base
    tiles:
      kiln: {deck: summer, roads: [1], use: pay 1 wood then produce 1 wood and 1 gold}
  right: |
    extends: base
    tiles:
      kiln: {deck: summer, roads: [1], use: pay 1 wood then produce 1 stone and 1 gold}

twin-tiles:
  summary: two tiles differ only in name
  severity: warning
  why: >
    They are in one deck, do the same, and have the same edges once turned. Often one was copied and then not
    changed. For several of one tile, write "copies".

    To keep both, give either "allow: twin-tiles".
  wrong: |
    extends: base
    tiles:
      statue: {deck: autumn, roads: [1], score: 4}
      fountain: {deck: autumn, roads: [2], score: 4}
  right: |
    extends: base
    tiles:
      statue: {deck: autumn, roads: [1], score: 4, copies: 2}

unused-param:
  summary: no sentence uses a param
  severity: warning
  why: >
    Changing it changes nothing. It may be a misspelling of a parent's param, or its sentence may still hold a
    plain number.

    To keep it, give any tile "allow: unused-param".
  wrong: |
    extends: base
    params: {reward: 4}
    change:
      well: {score: 4}
  right: |
    extends: base
    params: {reward: 4}
    change:
      well: {score: reward}

unknown-warning:
  summary: a tile allows a warning that does not exist
  severity: warning
  why: >
    "allow" lists the codes of warnings, as they stand in square brackets in a report. An error cannot be allowed.
  wrong: |
    extends: base
    change:
      well: {allow: twin-tile}
  right: |
    extends: base
    change:
      well: {allow: twin-tiles}

stray-tag:
  summary: a tag looks like a slip for another
  severity: warning
  why: >
    No sentence counts this tag, and it resembles a deck, a tag that is counted, or one that more tiles carry.
    Sentences that count the other one miss this tile.

    To keep it, give the tile "allow: stray-tag".
  wrong: |
    extends: base
    change:
      well: {tags: [baot]}
  right: |
    extends: base
    change:
      well: {tags: [boat]}

empty-tile:
  summary: a tile has no use, score or ability
  severity: warning
  why: >
    Nobody has a reason to bid for it. Often its sentences were left out, or are indented under something else.

    To keep the tile as it is, give it "allow: empty-tile".
  wrong: |
    extends: base
    tiles:
      statue: {deck: summer, roads: [1]}
  right: |
    extends: base
    tiles:
      statue: {deck: summer, roads: [1], score: 4}

idle-trigger:
  summary: a trigger never fires, or an action can never be taken
  severity: warning
  why: >
    "use", "rival use", "upgrade" and "win bid" concern this very tile, so they never fire on a card, or on a tile
    that cannot be used, upgraded or bid for. An ability also needs an owner, and some tiles get one only after the
    last turn. A turn-order tile is up for bidding again each season, and gets its owner in the step "take the
    boats": "on win" fires then, and not for the bids of earlier seasons.

    If that is what you mean, give the tile "allow: idle-trigger".
  wrong: |
    extends: base
    change:
      turn_order_1: {ability: on win do produce 1 gold}
  right: |
    extends: base
    change:
      turn_order_1: {ability: on win bid do produce 1 gold}

never-counted:
  summary: a count of workers here, or a named number, is always 0
  severity: warning
  why: >
    "here" means the pieces that are stored on a tile, as by "produce 1 red here". Workers who bid for it or use it
    are not among them. A named number is that of this side, or else the pack's; "total" reads those of other tiles.

    To keep the tile as it is, give it "allow: never-counted".
  wrong: |
    extends: base
    tiles:
      crowd: {deck: spring, roads: [1, 4], use: produce (count(workers here)) wood}
  right: |
    extends: base
    tiles:
      crowd: {deck: spring, roads: [1, 4], use: produce (count(workers placed)) wood}

huge-number:
  summary: arithmetic gives a number past 1,000,000
  severity: warning
  why: >
    Such a number decides every game by itself. A product also stops at a million million million, on either side
    of zero.

    To keep the tile as it is, give it "allow: huge-number".
  wrong: |
    extends: base
    tiles:
      curse: {deck: winter, roads: [1], score: -1000000 * 1000000}
  right: |
    extends: base
    tiles:
      curse: {deck: winter, roads: [1], score: -10}

reordered-tiles:
  summary: new turn-order tiles rank after an inherited one
  severity: warning
  why: >
    Turn-order tiles rank in the order of their declaration, and a parent's come first. So a tile that replaces one
    under a new id does not take its rank. "order" gives a rank outright.

    To keep the ranks as they are, give one of the tiles "allow: reordered-tiles".
  wrong: |
    extends: base
    remove: [turn_order_1]
    tiles:
      early_bird: {deck: turn_order, roads: [1], score: 3}
  right: |
    extends: base
    remove: [turn_order_1]
    tiles:
      early_bird: {deck: turn_order, order: 1, roads: [1], score: 3}

never-fits:
  summary: an attachment fits no tile
  severity: warning
  why: >
    No tile that can lie in a village passes its "fits", so it can be neither bought nor given.

    To keep it as it is, give it "allow: never-fits".
  wrong: |
    extends: base
    decks: {annex: {holds: attachments}}
    tiles:
      porch: {deck: annex, cost: 1 wood, fits: home and boat, score: 2}
  right: |
    extends: base
    decks: {annex: {holds: attachments}}
    tiles:
      porch: {deck: annex, cost: 1 wood, fits: home or boat, score: 2}

idle-filter:
  summary: nothing passes a filter
  severity: warning
  why: >
    What follows "where" or "preferring" is true of no tile, card or attachment that it picks from. So a count is
    always 0, a step draws nothing, or a trigger never fires. "and" asks for both things of one tile.

    To keep it, give the tile "allow: idle-filter". For a step, any tile will do.
  wrong: |
    extends: base
    tiles:
      orchard: {deck: winter, roads: [1], score: count(tiles where spring and summer)}
  right: |
    extends: base
    tiles:
      orchard: {deck: winter, roads: [1], score: count(tiles where spring or summer)}

idle-bid:
  summary: a sentence speaks of bids where there are none
  severity: warning
  why: >
    Bids lie only at tiles on offer and at turn-order tiles, and are gone before the scoring. A home, an upgraded
    side and a tile whose ability holds are never on offer, and nor are the tiles that "count(tiles)" and "choose
    a tile" mean without "on offer".

    To keep it, give the tile "allow: idle-bid". For a step, any tile will do.
  wrong: |
    extends: base
    tiles:
      bailiff: {deck: spring, roads: [1], use: choose a tile where has bids (return the bid)}
  right: |
    extends: base
    tiles:
      bailiff: {deck: spring, roads: [1], use: choose a tile on offer where has bids (return the bid)}

shut-tile:
  summary: nobody can bid for a tile
  severity: warning
  why: >
    Its limits leave no number of workers, and no ability changes them. A tile takes the pack's value of each rule
    that it does not set.

    To keep it, give the tile "allow: shut-tile". For a rule of the pack, any tile will do.
  wrong: |
    extends: base
    change:
      keythedral: {rules: {bid.min: 4, bid.max: 3}}
  right: |
    extends: base
    change:
      keythedral: {rules: {bid.min: 3, bid.max: 4}}

action-loop:
  summary: actions pay for each other without end
  severity: warning
  why: >
    One gives what another asks for, and a round of them loses nothing. A player who has them all can go on until
    the game stops them, at 100 actions in one turn or one transport.

    To keep them, give one of the tiles "allow: action-loop".
  wrong: |
    extends: base
    tiles:
      stall:
        deck: spring
        roads: [1, 4]
        ability:
          - in your turn (pay 1 saw then produce 2 picks)
          - in your turn (pay 1 pick then produce 1 saw)
  right: |
    extends: base
    tiles:
      stall:
        deck: spring
        roads: [1, 4]
        ability:
          - in your turn (pay 1 saw then produce 2 picks) at most 1 time
          - in your turn (pay 1 pick then produce 1 saw)

unused-number:
  summary: no sentence reads a named number
  severity: warning
  why: >
    A tile may name any number, so a misspelt one is a new number that does nothing.

    To keep it, give the tile "allow: unused-number". For one of the pack's own, any tile will do.
  wrong: |
    extends: base
    tiles:
      belfry: {deck: winter, roads: [1], numbers: {bells: 2}, score: total(bells)}
      chapel: {deck: autumn, roads: [1], numbers: {bels: 1}}
  right: |
    extends: base
    tiles:
      belfry: {deck: winter, roads: [1], numbers: {bells: 2}, score: total(bells)}
      chapel: {deck: autumn, roads: [1], numbers: {bells: 1}}

stray-number:
  summary: a named number looks like a slip for another
  severity: warning
  why: >
    It resembles a number that is given in more places. Sentences that read the other one miss this tile.

    To keep it, give the tile "allow: stray-number".
  wrong: |
    extends: base
    tiles:
      chapel: {deck: autumn, roads: [1], numbers: {bells: 1}}
      belfry: {deck: winter, roads: [1], numbers: {bells: 2}, score: total(bells)}
      tower: {deck: winter, roads: [1], numbers: {bels: 3}, score: total(bels)}
  right: |
    extends: base
    tiles:
      chapel: {deck: autumn, roads: [1], numbers: {bells: 1}}
      belfry: {deck: winter, roads: [1], numbers: {bells: 2}, score: total(bells)}
      tower: {deck: winter, roads: [1], numbers: {bells: 3}, score: total(bells)}

ambiguous-except:
  summary: '"and" after "except" adds a piece, and does not leave one out'
  severity: warning
  why: >
    "and" joins goods, so "1 any resource except gold and iron" is one resource that is not gold, and one iron. To
    leave out two kinds, repeat "except". To add the piece, write its amount.

    To keep the words as they are, give the tile "allow: ambiguous-except".
  wrong: |
    extends: base
    tiles:
      heap: {deck: spring, roads: [1, 4], use: produce 1 any resource except gold and iron}
  right: |
    extends: base
    tiles:
      heap: {deck: spring, roads: [1, 4], use: produce 1 any resource except gold except iron}
