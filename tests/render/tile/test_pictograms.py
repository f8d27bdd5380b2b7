import pytest

from kfdsl.packs.load import load
from kfdsl.render.drawing import icons
from kfdsl.render.drawing.shapes import Group, Label, VectorPath
from kfdsl.render.tile.pictograms import Pictograms

READINGS = [
    ("use", "produce 2 random workers and 1 gold", "2 figure ? + coin"),
    ("use", "pay 1 red then produce 2 green", "figure R ARROW 2 figure G"),
    ("use", "pay 1 skill", "pay square *"),
    ("use", "produce 1 iron or 2 same resources except gold", "ingot / 2 barrel = ( not coin )"),
    ("use", "(pay 1 wood or 1 saw) then gain 2 points", "( log / blade ) ARROW SHIELD +2"),
    ("use", "pay 1 wood then pay 1 iron then produce 1 gold", "pay log then ingot ARROW coin"),
    ("use", "produce 1 wood and 1 iron here", "( log + ingot ) HERE"),
    ("use", "take all gold from here", "take all coin HERE"),
    ("use", "take 1 random worker from a rival", "take figure ? from a rival"),
    ("use", "transport 2 then upgrade 1 free", "2 CART & 1 UPGRADE free"),
    ("use", "may (produce 1 wood) then produce 1 gold", "( may take log ) & coin"),
    ("use", "(produce 1 wood then produce 1 iron) or produce 1 gold", "( log & ingot ) / coin"),
    ("use", "up to 3 times (each rival (gain -1 points))", "up to 3 times: each rival: SHIELD -1"),
    ("use", "produce (players - 1) wood", "log x ( players - 1 )"),
    ("use", "produce 1 wood if count(red) >= 2 else 1 iron", "log if # figure R ≥ 2 else ingot"),
    ("score", "2 per iron here at most 3 times", "SHIELD 2 per ingot HERE at most 3 times"),
    ("score", "2 * count(iron)", "SHIELD 2 for each ingot"),
    ("score", "count(tiles where boat and not upgraded)", "SHIELD 1 for each boat non-upgraded tile"),
    ("score", "(players + 1) * players", "SHIELD star = ( players + 1 ) x players"),
    ("score", "table(count(green), 2, 5)", "SHIELD 2·5 for 1 to 2+ figure G"),
    ("ability", "on outbid do produce 1 wood", "BOLT whenever you are outbid: log"),
    ("ability", "wood counts as any skill when paying", "log counts as square * when paying"),
    ("ability", "rule transport.factor *= 2", "your CART x2"),
    ("ability", "rule transport.over = any", "your CART needs no roads"),
    (
        "ability",
        "rule bid.recolour = workers except green",
        "you may outbid figure B figure R figure Y in another colour",
    ),
    ("ability", "rule use.max += 1", "for you, the limit on workers on a tile in a season is raised by 1"),
    ("use", "(produce 1 wood then gain 1 point) if season is autumn", "if it is autumn : log & SHIELD +1"),
    ("use", "gain (2 * count(iron)) points", "gain SHIELD 2 for each ingot"),
    ("score", "4 if count(gold) = 0", "SHIELD 4 if you have no coin"),
    (
        "score",
        "4 if count(red) > best_rival(count(red))",
        "SHIELD 4 if you have more figure R than any rival",
    ),
    (
        "score",
        "4 if count(red) > best_rival(count(blue))",
        "SHIELD 4 if # figure R > best rival's # figure B",
    ),
    ("score", "min(9, 2 * count(iron))", "SHIELD 2 for each ingot , at most SHIELD 9"),
    (
        "score",
        "2 * total(printed upgrade where adjacent)",
        "SHIELD 2 for each printed UPGRADE on adjacent tiles",
    ),
    ("score", "6 per 3 different resources", "SHIELD 6 per 3 barrel ≠"),
    ("score", "contract_points for saw and wood", "SHIELD 7 once for blade + log"),
    ("score", "2 per field with pigs", "SHIELD 2 for each FIELD with pig"),
    ("score", "3 per unfinished contract", "SHIELD 3 for each unfinished scroll"),
    ("score", "count(tiles where not has(extension))", "SHIELD 1 for each tile without annex"),
    ("use", "pay 1 contract then produce 2 random contracts", "scroll ARROW 2 scroll ?"),
    ("use", "produce roll(6) wood at home", "log x DIE 1\u20136 on your home"),
    ("use", "produce count(workers placed) wood", "log for each figure placed"),
    ("use", "use a tile where adjacent", "copy the use of any adjacent tile"),
    ("use", "each field with 2 cows (produce 1 cow here)", "each FIELD with 2+ cow : cow HERE"),
    (
        "ability",
        "while transporting (pay 1 wheat then transport 1 more)",
        "while transporting: grain ARROW + 1 CART",
    ),
    ("ability", "rule upgrade.extra += 1 here", "UPGRADE +1"),
    ("ability", "rule pig_points = 5", "SHIELD 5 for each FIELD with pig instead of 2"),
    # Above, a tile that is no contract scores this number too.
    ("ability", "rule contract_points = 10", "your contract points: 10"),
]
NAMES = {
    icon.body: name for name, icon in (vars(icons) | icons.ICONS).items() if isinstance(icon, icons.Icon)
}
PLAINLY = str.maketrans({"\u00d7": "x", "\u2212": "-"})


def read_aloud(drawing):
    match drawing:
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
    return " ".join(word for sign in signs for word in read_aloud(sign.drawing))


@pytest.fixture(scope="module")
def rules():
    tiles = {f"t{n}": {"deck": "summer", key: sentence} for n, (key, sentence, _) in enumerate(READINGS)}
    return load({"extends": ["farmers", "merchants"], "tiles": tiles})


@pytest.mark.parametrize("number", range(len(READINGS)), ids=[sentence for _, sentence, _ in READINGS])
def test_a_sentence_reads_as_it_was_written(rules, number):
    side = rules.tiles[rules.tile_ids[f"t{number}"]].front
    assert reading(rules, side, side.use or (*side.score, *side.abilities)[0]) == READINGS[number][2]
