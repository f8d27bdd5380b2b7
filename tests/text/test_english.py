import re

import pytest

from kfdsl.text.english import english
from tests.generated import Author

USES = {
    "produce (1 if players > 2 else 2) wood and 1 gold": (
        "produce (1 wood if the number of players is more than 2, otherwise 2 wood) and 1 gold"
    ),
    "each rival (pay count(gold) workers)": (
        "each rival pays 1 worker of their choice for each gold they have"
    ),
    "produce 1 gold and 2 random workers": "produce 1 gold and 2 random workers",
    "produce 2 any resources except gold here": "produce 2 resources of your choice (not gold) on this tile",
    "produce 1 iron or 1 stone or 1 wood": "produce 1 iron, 1 stone or 1 wood",
    "produce 1 iron or gain 1 point": "either produce 1 iron or gain 1 point",
    "produce (1 iron and 1 wood) or 1 gold": "either produce 1 iron and 1 wood or produce 1 gold",
    "produce count(tiles where quay) fish": "produce 1 fish for each quay tile in the village",
    "pay 1 skill then produce 2 red": "pay 1 skill of your choice to produce 2 red workers",
    "(pay 2 fish or 1 wood) then gain 1 point": "pay 2 fish or 1 wood to gain 1 point",
    "pay 2 same workers then may (gain 1 point)": (
        "pay 2 workers of one kind, and if you do, if you wish, gain 1 point"
    ),
    "pay 1 fish then (produce 2 gold or gain 3 points)": (
        "pay 1 fish, and if you do, either produce 2 gold or gain 3 points"
    ),
    "may (gain 1 point) then transport 2": (
        "(if you wish, gain 1 point), then transport resources up to 2 steps"
    ),
    "up to 3 times (pay 1 wood here)": "up to 3 times, pay 1 wood from this tile",
    "take all gold from here": "take all gold from this tile",
    "take 1 random worker from a rival": "take 1 random worker from a rival",
    "upgrade 1 free": "upgrade up to 1 tile for free",
    "gain -2 points": "lose 2 points",
    "gain (1 + players / 2) points": "gain 1 point plus 1 point for every 2 players",
    "gain 1 point if not season is winter": "if it is not winter, gain 1 point",
    "gain 2 points if not count(gold) else gain 1 point": (
        "if the amount of gold you have is 0, gain 2 points; otherwise gain 1 point"
    ),
    "each rival (pay 1 worker)": "each rival pays 1 worker of their choice",
    "owner (pay 1 red then gain 1 point)": "the tile's owner does this: pay 1 red worker to gain 1 point",
}
SCORES = {
    "(7 + 3 * count(tiles where winter)) per gold": (
        "(7 points plus 3 points for each winter tile in the village) for every gold"
    ),
    "(players / 2) * count(gold)": (
        "as many points as ((the number of players divided by 2, rounded down)"
        " times the amount of gold you have)"
    ),
    "min(2 + count(gold), 9)": (
        "(2 points plus 1 point for each gold you have) (at most 9), without using them up"
    ),
    "count(workers here)": "1 point for each worker stored on this tile, without using them up",
    "best_rival(count(tiles) + count(red))": (
        "as many points as the highest, among rivals, of"
        " (the number of tiles in their village plus the number of red workers they have)"
    ),
    "12": "12 points",
    "3 per 5 workers": "3 points for every 5 workers",
    "3 per same skill": "3 points for every skill of one kind",
    "7 per 2 iron and saw here at most 3 times": (
        "7 points for each set of 2 iron and 1 saw on this tile, at most 3 times"
    ),
    "count(tiles where adjacent)": "1 point for each tile that touches this tile",
    "count(tiles where not upgraded and not produces(iron)) * 2": (
        "2 points for each tile in the village that is not upgraded and does not produce iron"
    ),
    "count(tiles where linked(water, home) and (autumn or boat))": (
        "1 point for each tile in the village that is joined to the home by water"
        " and (is an autumn tile or is a boat tile)"
    ),
    "min(count(fish here), 4)": "1 point for each fish on this tile (at most 4), without using them up",
    "table(count(green), 2, 5, 9)": "2/5/9 points for 1/2/3 or more green workers you have",
    "longest_loop(road)": "1 point for each tile on the longest round trip by road",
    "total(transport)": "as many points as the sum of the transport numbers in the village",
    "6 if count(skills) > best_rival(count(skills))": (
        "6 points if the number of skills you have is higher than any rival's"
    ),
}
ABILITIES = {
    "rule transport.factor *= 2": "for you, every transport number is multiplied by 2",
    "rule transport.over = any": "for you, transport crosses any edge",
    "rule bid.recolour = workers except green": (
        "for you, a bid of workers (not green) may be outbid in another colour"
    ),
    "rule bid.recolour = none": "for you, no bid may be outbid in another colour",
    "rule use.max += 1": "for you, over all its uses in a season, a tile has room for 1 worker more",
    "rule bid.extra += 1": "for you, a bid counts as 1 worker more",
    "rule bid.min = 3 here": "a bid for this tile takes at least 3 workers",
    "gold counts as any resource when scoring or paying": (
        "gold stands in for any resource when paying or scoring"
    ),
    "resources count as resources when scoring": "any resource stands in for any other resource when scoring",
    "on produce iron do gain 1 point": "whenever you produce iron, gain 1 point",
    "on rival use do gain 1 point": "whenever a rival uses this tile, gain 1 point",
}
STEPS = {
    "offer (players + 4) from spring": "offer (4 tiles plus 1 tile for each player) from the spring deck",
    "deal up to 4 from winter": "fill each hand up to 4 tiles from the winter deck",
    "produce 2 random workers": "each player produces 2 random workers",
}
FIELDS = {"use": USES, "score": SCORES, "ability": ABILITIES, "step": STEPS}


@pytest.mark.parametrize(("field", "text"), [(field, text) for field in FIELDS for text in FIELDS[field]])
def test_a_sentence_explains_itself(read, field, text):
    assert english(read(field, text)) == FIELDS[field][text]


@pytest.mark.parametrize("field", FIELDS)
def test_any_sentence_has_english_without_a_sign_of_the_language(field):
    author = Author(seed=1)
    for _ in range(100):
        said = english(author.compile(field, author.write(field)))
        assert re.fullmatch(r"[a-z0-9(-][a-z0-9 ,;:'()/-]*", said), said
        assert "  " not in said
        assert said.count("(") == said.count(")")
