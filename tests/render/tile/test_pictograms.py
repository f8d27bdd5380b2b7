import re

import pytest

from kfdsl.packs.load import load
from kfdsl.render.drawing import icons
from kfdsl.render.drawing.shapes import Group, Label, VectorPath
from kfdsl.render.tile.pictograms import Pictograms
from kfdsl.render.tile.wording import fixed_points, printed_numbers, sentences, tile_rules
from tests.generated import generated_pack

READINGS = [
    ("use", "produce 2 random workers and 1 gold", "2 figure ? + coin"),
    ("use", "pay 1 red then produce 2 green", "figure R ARROW 2 figure G"),
    ("ability", "rule bid.extra += 1", "your bids count as 1 worker more"),
    ("score", "6 if rank(-count(tiles)) = 1", "SHIELD 6 if no rival has fewer tiles in the village"),
    (
        "use",
        "choose a tile on offer where other and not has bids (win this tile)",
        "choose 1 other tile on offer without a bid : win that tile at once",
    ),
    ("ability", "rule bid.raise = 0", "for you, an equal bid takes the lead"),
    ("ability", "rule bid.min = 2 here", "a bid for this tile takes at least 2 workers"),
    ("ability", "rule use.who = owner here", "only its owner may use it"),
    ("use", "pay 1 skill", "pay square *"),
    ("use", "produce 1 iron or 2 same resources except gold", "ingot / 2 barrel = but not coin"),
    ("use", "(pay 1 wood or 1 saw) then gain 2 points", "[ log / blade ] ARROW SHIELD +2"),
    ("use", "pay 1 wood then pay 1 iron then produce 1 gold", "pay log then ingot ARROW coin"),
    ("use", "produce 1 wood and 1 iron here", "[ log + ingot ] HERE"),
    ("use", "take all gold from here", "take all coin HERE"),
    ("use", "take 1 random worker from a rival", "take figure ? from a rival"),
    ("use", "transport 2 then upgrade 1 free", "2 CART & 1 UPGRADE free"),
    ("use", "may (produce 1 wood) then produce 1 gold", "[ may take log ] & coin"),
    ("use", "(produce 1 wood then produce 1 iron) or produce 1 gold", "[ log & ingot ] / coin"),
    ("use", "up to 3 times (each rival (gain -1 points))", "up to 3 times : each rival: SHIELD -1"),
    ("use", "produce (players - 1) wood", "1 log for each player , minus 1 log"),
    (
        "use",
        "produce 1 wood if count(red) >= 2 else 1 iron",
        "| if you have at least 2 figure R : log | otherwise : ingot",
    ),
    ("score", "2 per iron here at most 3 times", "SHIELD 2 per ingot HERE at most 3 times"),
    ("score", "2 * count(iron)", "SHIELD 2 for each ingot"),
    ("score", "count(tiles where boat and not upgraded)", "SHIELD 1 for each boat non-upgraded tile"),
    (
        "score",
        "(players + 1) * players",
        "SHIELD star equal to [ the number of players plus 1 ] times the number of players",
    ),
    ("score", "table(count(green), 2, 5)", "by the number of figure G : [ 1 SHIELD 2 ] [ 2+ SHIELD 5 ]"),
    ("ability", "on outbid do produce 1 wood", "BOLT whenever you are outbid: log"),
    ("ability", "wood counts as any skill when paying", "log counts as square * when paying"),
    ("ability", "rule transport.factor *= 2", "your CART x2"),
    ("ability", "rule transport.over = any", "your CART needs no roads"),
    (
        "ability",
        "rule bid.recolour = workers except green",
        "you may outbid figure B figure R figure Y in another colour",
    ),
    (
        "ability",
        "rule use.max += 1",
        "for you, over all its uses in a season, a tile has room for 1 worker more",
    ),
    ("use", "(produce 1 wood then gain 1 point) if season is autumn", "autumn : log & SHIELD +1"),
    ("use", "gain (2 * count(iron)) points", "gain SHIELD 2 for each ingot owned"),
    ("score", "4 if count(gold) = 0", "SHIELD 4 if you have no coin"),
    (
        "score",
        "4 if count(red) > best_rival(count(red))",
        "SHIELD 4 if you have more figure R than any rival",
    ),
    (
        "score",
        "4 if count(red) > best_rival(count(blue))",
        "SHIELD 4 if the number of red workers you have is more than the most blue workers that a rival has",
    ),
    ("score", "min(9, 2 * count(iron))", "SHIELD 2 for each ingot , but at most SHIELD 9"),
    (
        "score",
        "2 * total(printed upgrade where adjacent)",
        "SHIELD 2 for each printed UPGRADE on adjacent tiles",
    ),
    ("score", "6 per 3 different resources", "SHIELD 6 per 3 barrel \u2260"),
    ("score", "contract_points for saw and wood", "SHIELD 7 once for blade + log"),
    ("score", "2 per field with pigs", "SHIELD 2 for each FIELD with pig"),
    ("score", "3 per unfinished contract", "SHIELD 3 for each unfinished scroll"),
    ("score", "count(tiles where not has(extension))", "SHIELD 1 for each tile without annex"),
    ("use", "pay 1 contract then produce 2 random contracts", "scroll ARROW 2 scroll ?"),
    ("use", "produce roll(6) wood at home", "DIE 1\u20136 log on your home"),
    ("use", "produce count(workers placed) wood", "1 log for each figure placed"),
    ("use", "use a tile where adjacent", "copy the use of any adjacent tile"),
    ("use", "each field with 2 cows (produce 1 cow here)", "each FIELD with 2+ cow : cow HERE"),
    (
        "ability",
        "while transporting (pay 1 wheat then transport 1 more)",
        "while transporting: grain ARROW +1 CART",
    ),
    ("ability", "rule upgrade.extra += 1 here", "UPGRADE +1"),
    ("ability", "rule pig_points = 5", "SHIELD 5 for each FIELD with pig instead of 2"),
    # Above, a tile that is no contract scores this number too.
    ("ability", "rule contract_points = 10", "your contract points: 10"),
    ("use", "produce (count(gold) / 3) gold", "1 coin for every 3 coin owned"),
    (
        "use",
        "produce 1 wood if season is spring else (produce 2 stone if season is summer else "
        "(produce 1 gold if season is autumn else gain 3 points))",
        "| spring : log | summer : 2 rock | autumn : coin | winter : SHIELD +3",
    ),
    (
        "use",
        "produce (1 if season is spring else 2 if season is summer else 3) wood",
        "| spring : 1 log | summer : 2 log | autumn or winter : 3 log",
    ),
    (
        "score",
        "10 if count(gold) >= 5 else 5 if count(gold) >= 3 else 0",
        "| if you have at least 5 coin : SHIELD 10 "
        "| otherwise, if you have at least 3 coin : SHIELD 5 | otherwise : nothing",
    ),
    ("score", "3 * (count(wood) / 2)", "SHIELD 3 for every 2 log"),
    ("score", "2 * (count(wood) + count(iron))", "SHIELD 2 for each log , plus SHIELD 2 for each ingot"),
    (
        "score",
        "max(0, 10 - 2 * count(workers))",
        "SHIELD 10 , minus SHIELD 2 for each figure , but at least 0",
    ),
    (
        "score",
        "5 * min(count(iron), count(wood), count(stone))",
        "SHIELD 5 for each set of ingot + log + rock",
    ),
    ("score", "(count(wood) + count(iron)) / 3", "SHIELD 1 for every 3 log and ingot in all"),
    (
        "use",
        "produce min(3, count(tiles) / 2) wood then gain 1 point",
        "[ 1 log for every 2 tiles in the village , but at most 3 log ] & SHIELD +1",
    ),
    (
        "use",
        "pay 1 saw then (produce 3 wood if season is spring else produce 1 wood)",
        "blade ARROW | spring : 3 log | other seasons : log",
    ),
    (
        "use",
        "(produce 3 wood if count(tiles) > 5 else produce 1 wood) then transport 2",
        "[ if there are more than 5 tiles in the village : 3 log otherwise : log ] & 2 CART",
    ),
    (
        "use",
        "up to (count(tiles where upgraded)) times (pay 1 wood then gain 2 points)",
        "up to [ once for each upgraded tile ] : log ARROW SHIELD +2",
    ),
    (
        "ability",
        "on season start do (produce 1 wood if season is summer or season is spring else produce 1 gold)",
        "BOLT at the start of each season: | summer or spring : log | autumn or winter : coin",
    ),
    (
        "ability",
        "rule use.max += (players - 1) * 2",
        "for you, the limit on workers on a tile in a season is raised by "
        "[ the number of players minus 1 ] times 2",
    ),
    (
        "score",
        "5 if count(tiles) > best_rival(count(tiles))",
        "SHIELD 5 if you have more tiles in the village than any rival",
    ),
    (
        "score",
        "2 * count(tiles where (boat or summer) and not upgraded)",
        "SHIELD 2 for each [ boat or summer ] non-upgraded tile",
    ),
    ("score", "-2 * count(resources except gold)", "SHIELD -2 for each barrel but not coin"),
    ("score", "10 - 2 * (count(wood) + 1)", "SHIELD 10 , minus [ SHIELD 2 for each log , plus SHIELD 2 ]"),
    (
        "score",
        "2 * (players / count(wood))",
        "SHIELD 2 times [ the number of players divided by the amount of wood you have, rounded down ]",
    ),
    ("use", "produce 1 wood then each rival (produce 1 iron)", "log & each rival gets ingot"),
    ("ability", "rule cow_points += 2", "SHIELD 2 more for each FIELD with cow"),
]
NAMES = {
    icon.body: name for name, icon in (vars(icons) | icons.ICONS).items() if isinstance(icon, icons.Icon)
}
PLAINLY = str.maketrans({"\u00d7": "x", "\u2212": "-"})


def read_aloud(drawing):
    """A box is read as square brackets."""
    match drawing:
        case Group((VectorPath(fill=None, width=1.1), inside)):
            return ["[", *read_aloud(inside), "]"]
        case Group(parts):
            return [word for part in parts for word in read_aloud(part)]
        case Label(text):
            return [text.translate(PLAINLY)]
        case VectorPath(path) if path in NAMES:
            return [NAMES[path]]
        case VectorPath(fill=None, width=1.8):
            return ["*"]
    return []


def reading(rules, side, sentence):
    signs = Pictograms(rules, side).of(sentence)
    return " ".join(word for sign in signs for word in ["|"] * sign.opens_row + read_aloud(sign.drawing))


@pytest.fixture(scope="module")
def rules():
    tiles = {f"t{n}": {"deck": "summer", key: sentence} for n, (key, sentence, _) in enumerate(READINGS)}
    return load({"extends": ["farmers", "merchants"], "tiles": tiles})


@pytest.mark.parametrize("number", range(len(READINGS)), ids=[sentence for _, sentence, _ in READINGS])
def test_a_sentence_reads_as_it_was_written(rules, number):
    side = rules.tiles[rules.tile_ids[f"t{number}"]].front
    assert reading(rules, side, side.use or (*side.score, *side.abilities)[0]) == READINGS[number][2]


@pytest.mark.parametrize("seed", range(12))
def test_no_face_shows_a_formula_or_a_shield_of_0(seed):
    rules = load(generated_pack(seed))
    for tile in rules.tiles:
        for side in tile.sides:
            pictograms = Pictograms(rules, side)
            rows = [*sentences(rules, side), *tile_rules(rules, tile, side), printed_numbers(rules, side)]
            rows += [pictograms.goods(goods) for goods in (tile.cost, *tile.cargo.values()) if goods]
            rows += [pictograms.numbers.tiles(tile.fits)]
            said = " ".join(word for row in rows for sign in row for word in read_aloud(sign.drawing))
            assert not re.search(r"[()#÷]|\belse\b|SHIELD \+?0", said), said
            assert fixed_points(side) != 0
