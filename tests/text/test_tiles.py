import pytest

from kfdsl.packs.load import load
from kfdsl.text.tiles import describe, facts, showing

KILN = {
    "deck": "summer",
    "tags": ["oven"],
    "copies": 2,
    "players": [3, 4],
    "roads": [1, 3],
    "water": [2],
    "use": "pay 1 saw then produce 2 wood",
    "score": [1, "2 per iron here"],
    "rules": {"use.times": 1},
    "upgraded": {"cost": "2 wood", "score": "none", "ability": "on outbid do gain 1 point"},
}
RULES = load({"extends": "base", "tiles": {"kiln": KILN, "field": {"deck": "spring"}}})


def tile(id):
    return RULES.tiles[RULES.tile_ids[id]]


def test_the_upgraded_side_lists_only_what_changes():
    lines = {line.field: str(line) for line in describe(RULES, tile("kiln"))}
    assert list(lines)[:3] == [("use",), ("score",), ("rules", "use.times")]
    assert lines["score",] == "Score: 1 point; 2 points for every iron on this tile."
    assert list(lines.values())[3:] == [
        "Upgrade cost: 2 wood.",
        "Upgraded score: none.",
        "Upgraded ability: whenever you are outbid, gain 1 point.",
    ]


def test_an_upgraded_tile_shows_what_it_inherits_and_no_cost():
    labels = [line.label for line in showing(RULES, tile("kiln"), upgraded=True)]
    assert labels == ["Use", "Ability", "On this tile"]


def test_a_boat_lists_its_cargo():
    assert "Cargo in spring: 7 random workers and 1 random skill." in map(
        str, describe(RULES, tile("keyflower"))
    )


def test_a_blank_tile_has_no_lines():
    assert describe(RULES, tile("field")) == []


def test_a_copy_has_the_facts_of_the_first():
    assert facts(RULES, tile("kiln_2")) == facts(RULES, tile("kiln"))
    assert " ".join(map(str, facts(RULES, tile("kiln")))) == (
        "Deck: summer. Tags: oven. Copies: 2. Players: 3 or 4. Roads: edges 1 and 3. Water: edge 2."
    )


@pytest.fixture(scope="module")
def expanded():
    fields = "each field (pay 1 sheep here then produce count(pigs here) wood here)"
    settings = [
        f"well.use={fields}",
        "inn.use=left player (use a tile)",
        "contract_1.ability=on win do gain 1 point",
    ]
    return load({"extends": ["farmers", "merchants"]}, settings)


@pytest.mark.parametrize(
    ("id", "line"),
    [
        (
            "contract_14",
            "Score: the contract points for 1 saw and 1 wood, once (usually the contract points are 7).",
        ),
        ("contract_14", "Ability: in your turn, you may discard this card to produce 1 saw or 1 wood."),
        ("contract_1", "Ability: when you get this card, gain 1 point."),
        (
            "cabin",
            "Ability: on the tile that has this, every upgrade number that is not free is raised by 1.",
        ),
        ("sheep_shelter", "Score: 1 point for every sheep in a field of this tile."),
        ("weaver", "Ability: for you, the sheep points are 3."),
        ("inn", "Use: the player to your left copies the use of any other tile of this village."),
        (
            "well",
            "Use: for each field, pay 1 sheep from that field"
            " to produce 1 wood for each pig in that field on that field's first tile.",
        ),
    ],
)
def test_cards_attachments_and_fields_are_spoken_of_as_such(expanded, id, line):
    assert line in map(str, describe(expanded, expanded.tiles[expanded.tile_ids[id]]))
