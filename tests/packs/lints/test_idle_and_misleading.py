"""The lints on cards, attachments, filters, actions and named numbers, and on sentences that mislead."""

import pytest
from ruamel.yaml import YAML

from kfdsl.packs.lints import check_pack

DECKS = "decks: {deed: {holds: cards}, annex: {holds: attachments}}\n"
GIVER = "change: {well: {ability: on win do produce 1 deed}}\n"
CARD = DECKS + GIVER + "tiles: {title: {deck: deed, score: 2, %s}}"
NEW_ORDER = "remove: [turn_order_1, turn_order_2, turn_order_3]\ntiles:\n" + "".join(
    f"  {id}: {{deck: turn_order, score: 1, %s}}\n" for id in ("first", "second", "third")
)


def warnings(text):
    checked = check_pack({"extends": "base"} | YAML(typ="safe").load(text))
    assert checked.ruleset, checked.diagnostics
    return checked.diagnostics


def kiln(fields, deck="summer"):
    return f"tiles: {{kiln: {{deck: {deck}, roads: [1, 2], {fields}}}}}\n"


def actions(*trades):
    return "abilities:\n" + "".join(f"  trade_{at}: in your turn {one}\n" for at, one in enumerate(trades))


CASES = {
    "never-offered": [
        DECKS + "tiles: {title: {deck: deed, score: 2}}\nsetup: {add: lay out 1 from deed}",
        DECKS + "tiles: {title: {deck: deed, ability: on win do produce 1 deed}}",
        DECKS + "tiles: {porch: {deck: annex, score: 2}}",
        kiln("score: 2", "boat")
        + "setup: [deal the homes, set out players boats where not kiln, do deal_hands]",
    ],
    "never-fits": [DECKS + "tiles: {porch: {deck: annex, cost: 1 wood, fits: annex, score: 2}}"],
    "short-deck": [
        "routines: {deal_hands: [deal 1 from winter, deal up to 3 from winter]}",
        "setup: {add: offer 7 from summer where boat}\nseasons: {summer: null}",
        CARD % "copies: 2" + "\nsetup: {add: lay out 3 from deed}",
    ],
    "idle-bid": [
        kiln("score: 1 + highest_bid"),
        kiln("score: count(tiles on offer where leading)"),
        kiln("use: choose a tile where adjacent (win this tile)"),
        kiln("use: gain count(tiles of a rival where has bids) points"),
        kiln("ability: on season start do neutral bids 2"),
        kiln("ability: on use of a tile where leading do gain 1 point"),
        kiln("score: 1, upgraded: {cost: 1 saw, score: 2, use: return the bid}"),
        "change: {home_1: {use: return the bid}}",
        "tiebreak: count(tiles on offer where has bids)",
        "setup: {add: each tile of yours (settle this tile)}",
    ],
    "shut-tile": [
        "rules: {bid.min: 3, bid.max: 2}",
        kiln("score: 1, rules: {bid.min: 3}") + "rules: {bid.max: 2}",
        kiln("score: 1, rules: {bid.max: 0}"),
    ],
    "idle-filter": [
        "setup: {add: offer 1 from spring where upgraded}",
        "setup: {add: offer 1 from spring preferring boat}",
        DECKS + kiln("score: count(tiles where deed)"),
        kiln("use: use a tile where winter"),
    ],
    "idle-trigger": [
        CARD % "ability: on use do gain 1 point",
        CARD % "ability: on win bid do gain 1 point",
        "change: {turn_order_1: {ability: on win do produce 1 gold}}",
        "change: {turn_order_1: {ability: on season start do produce 1 gold}}",
        kiln("ability: in your turn (pay 1 saw then gain 1 point)", "winter"),
        kiln("ability: on upgrade do gain 1 point"),
        kiln("upgraded: {cost: 1 saw, ability: on win do gain 1 point}"),
    ],
    "action-loop": [
        actions("(pay 1 saw then produce 1 pick)", "(pay 1 pick then produce 1 saw)"),
        actions(
            "(pay 3 saws then produce 1 pick)",
            "(pay 1 pick then (produce 3 wood or 1 red))",
            "(pay 1 wood then produce 1 saw)",
        ),
        CARD % "" + "\n" + actions("(pay 1 deed then produce 2 wood)", "(pay 2 wood then produce 1 deed)"),
    ],
    "unused-number": ["numbers: {bells: 1}", kiln("numbers: {bells: 1}")],
    "never-counted": [
        kiln("use: produce (count(workers here)) wood"),
        kiln("score: bells") + "change: {well: {numbers: {bells: 1}}}",
    ],
    "ambiguous-except": [
        kiln("score: 3 per resource except gold and iron"),
        "setup: {add: produce 2 any resources except gold and iron}",
    ],
    "empty-tile": [kiln("note: forgotten"), DECKS + GIVER + "tiles: {title: {deck: deed}}"],
    "huge-number": [
        kiln("score: -1000000 * 1000000 * 1000000"),
        "score: {curse: -1000000 * 1000000}",
        "tiebreak: 1000000 * 2",
        "setup: {add: gain 1000000 * 2 points}",
    ],
    "reordered-tiles": [NEW_ORDER % ("", "", ""), NEW_ORDER % ("order: 1", "", "")],
    "twin-tiles": [
        DECKS + GIVER + "tiles: {one: {deck: deed, score: 2}, two: {deck: deed, score: 2, text: Two}}"
    ],
    "worse-upgrade": [
        kiln("score: 7 for saw, upgraded: {cost: 1 saw, score: 7 for 2 saws}"),
        kiln("ability: in your turn (pay 1 saw then gain 1 point), upgraded: {cost: 1 saw, ability: none}"),
        DECKS + kiln("use: produce 2 deeds, upgraded: {cost: 1 saw, use: produce 1 deed}"),
    ],
    "free-trade": [
        DECKS + kiln("use: gain 3 points then pay 1 deed"),
        "abilities: {gift: on outbid do pay 1 wood then produce 2 wood}",
    ],
    "unproduced-cost": [
        DECKS + "pieces: {clay: {count: 9}}\ntiles: {porch: {deck: annex, cost: 1 clay, score: 2}}"
    ],
    "unproduced-score": [
        "families: {animal: {kept: fields}}\npieces: {goat: {family: animal, count: 9}}\n"
        "score: {herds: 2 per field with goats}"
    ],
}
FINE = [
    kiln("use: pay 2 gold then win this tile, rules: {bid.max: 0}"),
    kiln("use: produce (highest_bid + 1) wood"),
    kiln("ability: rule bid.raise += highest_bid here"),
    kiln("ability: on your use of a tile where has bids do gain 1 point"),
    kiln("ability: on pass do choose a tile on offer where leading (return the bid)"),
    kiln("ability: rule bid.max += 2, rules: {bid.min: 3, bid.max: 2}"),
    kiln("score: 1, rules: {bid.min: 3, bid.max: players}"),
    "change: {turn_order_1: {use: return the bid}}",
    DECKS + "tiles: {porch: {deck: annex, cost: 1 wood, fits: upgraded and not has(annex), score: 2}}",
    DECKS + "tiles: {title: {deck: deed, score: 2}}\nchange: {flipper: {cargo: {spring: 1 deed}}}",
    DECKS + GIVER + "tiles: {token: {deck: deed}}\nscore: {tokens: count(deeds)}",
    CARD % "ability: on use of a tile do gain 1 point",
    "routines: {deal_hands: {add: deal up to 2 from winter}}",
    "change: {turn_order_1: {ability: on win bid do produce 1 gold}}",
    actions("(pay 2 saws then produce 1 pick)", "(pay 1 pick then produce 1 saw)"),
    actions("(pay 1 saw then produce 1 pick) at most 1 time", "(pay 1 pick then produce 1 saw)"),
    kiln("numbers: {bells: 1}, score: bells, upgraded: {cost: 1 saw, numbers: {bells: 3}}"),
    kiln("use: produce 1 any resource except gold and 1 iron"),
    kiln("use: produce 1 any resource except gold and saw"),
    kiln("use: produce 1 red here then produce (count(workers here)) wood"),
    kiln("score: 1000 * 1000"),
    kiln("note: counted") + "score: {kilns: count(tiles where kiln)}",
    DECKS + kiln("use: produce 2 deeds then pay 1 deed"),
    NEW_ORDER % ("order: 1", "order: 2", "order: 3"),
    NEW_ORDER % ("", "", "") + "change: {turn_order_4: {order: 4}}",
    "remove: [boat_4b]\ntiles: {fifth: {deck: turn_order, score: 1}}",
]


@pytest.mark.parametrize(("code", "pack"), [(code, pack) for code in CASES for pack in CASES[code]])
def test_what_does_nothing_or_misleads_gets_its_warning(code, pack):
    assert [warning.code for warning in warnings(pack)] == [code]


@pytest.mark.parametrize("pack", FINE)
def test_its_sound_relative_gets_none(pack):
    assert warnings(pack) == ()


def test_a_step_in_a_routine_is_found_at_its_line(write):
    pack = write("extends: base\nroutines:\n  deal_hands:\n    - deal 2 from winter preferring spring\n")
    assert [(each.code, each.span.line) for each in check_pack(pack).diagnostics] == [("idle-filter", 4)]


def test_the_old_fourth_tile_is_named_when_it_picks_first():
    [warning] = warnings(NEW_ORDER % ("", "", ""))
    assert warning.message == '"turn_order_4" is inherited, so it picks before "first"'
