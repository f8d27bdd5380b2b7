import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.lsp import features
from kfdsl.lsp.cursor import cursor_at
from kfdsl.packs.load import open_pack
from kfdsl.support.shipped import PACKS

PACK = open_pack("harbour")
TILE = "tiles:\n  kiln:\n    deck: summer\n"


def cursor(marked):
    *above, line = marked.partition("‸")[0].split("\n")
    return cursor_at(marked.replace("‸", ""), len(above), len(line))


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        ("ext‸", "extends:"),
        ("extends: ta‸", "tabletop"),
        (TILE + "    us‸", "use:"),
        (TILE + "    us‸\n    roads: [1]", "use:"),
        (TILE + "    us‸: gain 1 point", "use"),
        ("tiles:\n  kiln:\n    de‸\n    roads: [1]", "deck:"),
        ("tiles:\n  kiln:\n    de‸\n", "deck:"),
        (TILE + "    upgraded:\n      c‸", "cost:"),
        (TILE + "    use: produce 2 fi‸", "fish"),
        (TILE + "    use: produce 2 fi‸\n  broken: [: }", "fish"),
        (TILE + '    use: "produce 2 fi‸\n    roads: [1]', "fish"),
        (TILE + "    use: >\n      pay 1 saw then\n      produce 2 fi‸\n", "fish"),
        (TILE + "    score:\n      - 1\n      - 2 per ir‸", "iron"),
        (TILE + "    use: gain 1 point # fi‸", ""),
        (TILE + "    note: fi‸", ""),
        (TILE + "    allow: [twin-tiles, late-‸]", "late-upgrade"),
        (TILE + "    rules: {use.mixed: t‸}", "true"),
        ("tiles: {kiln: {deck: su‸", "summer"),
        ("tiles: {kiln: {roads: [1], upgraded: {cost: 2 st‸}}}", "stone"),
        ("change:\n  keyth‸", "keythedral:"),
        ("remove: [well, keyth‸]", "keythedral"),
        ("rules:\n  bid.l‸", "bid.losers:"),
        ("rules:\n  bid:\n    losers: ‸", "lost returned"),
        ("families:\n  animal: {kept: ‸}", "tiles screen fields"),
        ("seasons:\n  spring:\n    - take tu‸", "turns"),
        ("tests:\n  one:\n    steps:\n      - Ann bid keyth‸", "keythedral"),
        (TILE + "    score: {add: 2 per ir‸}", "iron"),
        (TILE + "    upgraded:\n      abilities:\n        add:\n          - on win do produce 1 fi‸", "fish"),
        (TILE + "    allow: {add: late-‸}", "late-upgrade"),
        (TILE + "    allow:\n      late-‸", "late-upgrade"),
        (TILE + "    score: {a‸: 1}", "add"),
        ("routines:\n  play_the_season:\n    before build: take tu‸", "turns"),
        ("routines:\n  add: take tu‸", "turns"),
    ],
)
def test_what_is_offered(marked, words):
    found = cursor(marked)
    offer = features.offer(found, PACK) if found else features.Completions(0, 0, [])
    assert [(each.text + offer.ending).strip() for each in offer.suggestions] == words.split()


@pytest.mark.parametrize(
    ("marked", "says"),
    [
        (TILE + "    use: p‸ay 1 saw then produce 2 wood", "Pay 1 saw to produce 2 wood."),
        (TILE + '    use: ‸"gain 2 points"', "Gain 2 points."),
        (TILE + "    use: produce cat‸ch fish", "catch: 2"),
        (TILE + "    use: produce 2 wo‸od", "count: 24"),
        (TILE + "    ro‸ads: [1]", "clockwise from the top"),
        (TILE + "    allow: twin-‸tiles", "two tiles differ only in name"),
        ("remove: [Key m‸ine]", "Use: produce 1 iron."),
        ("change:\n  ‸keythedral: {}", "Score: 12 points."),
        ("setup: {after deal the homes: pro‸duce 1 gold}", "1 gold"),
        ("setup: {af‸ter deal the homes: produce 1 gold}", "just after the step"),
        (TILE + "    allow: {add: twin-‸tiles}", "two tiles differ only in name"),
        ("rules:\n  bid.lo‸sers: lost", "It takes lost or returned."),
        ("rules:\n  bid.losers: retu‸rned", "Losing bids go back behind the screen."),
    ],
)
def test_what_a_word_means(marked, says):
    assert says in features.meaning(cursor(marked), PACK)


def test_the_steps_of_a_list_are_offered_as_positions_in_it():
    offer = features.offer(cursor("routines:\n  play_the_season:\n    before take t‸: build"), PACK)
    assert [each.text for each in offer.suggestions] == ["before take turns", "before take the cargo"]
    assert offer.before == len("before take t")


@pytest.mark.parametrize(
    ("marked", "starts"),
    [
        (TILE + "    use: produce 2 random wor‸kers", "worker:"),
        (TILE + "    score: count(tiles where qu‸ay)", "tags:"),
        ("change:\n  we‸ll: {}", "well:"),
        ("setup:\n  - do deal_ha‸nds", "deal_hands:"),
        ("tests: {one: {steps: [Ann bid key m‸ine 1 red]}}", "key_mine:"),
        ("season_order: [spr‸ing]", "spring:\n"),
        ("extends: table‸top", "# The places"),
    ],
)
def test_where_a_name_is_declared(marked, starts):
    span = features.declaration(cursor(marked), PACK, PACKS / "mine.yaml")
    with open(span.file, encoding="utf-8") as file:
        assert file.readlines()[span.line - 1].lstrip().startswith(starts)


PARTS = [
    "tiles:", "rules:", "extends: ", "\n  a:", "\n    use: ", "\n", "- ", "? ", "{", "[", "}", '"', "&a ",
    "*a", "#", "pay", " ", "\t", "🍞", "\ud800", "\0",
]  # fmt: skip


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=8), st.data())
def test_any_cursor_in_any_text_gets_an_answer_that_stays_in_its_text(parts, data):
    parts.insert(data.draw(st.integers(0, len(parts))), "‸")
    if found := cursor("".join(parts)):
        offer = features.offer(found, PACK)
        assert 0 <= found.offset - offer.before <= found.offset + offer.after <= len(found.text)
        assert isinstance(features.meaning(found, PACK), str)
        features.declaration(found, PACK, PACKS / "mine.yaml")


EXPANDED = open_pack({"extends": ["merchants", "promos"]})


@pytest.mark.parametrize(
    ("marked", "words"),
    [
        (TILE + "    fits: upg‸", ["upgraded"]),
        (TILE + "    cost: 1 ir‸", ["iron"]),
        (TILE + "    instead_of: flip‸", ["flipper", "flipper_ii"]),
        (TILE + "    numbers:\n      wor‸", ["worker_icons"]),
        ("numbers: {bells: pla‸}", ["players", "players_passed"]),
    ],
)
def test_the_keys_of_attachments_and_numbers_are_completed(marked, words):
    assert [each.text for each in features.offer(cursor(marked), EXPANDED).suggestions] == words


@pytest.mark.parametrize(
    ("marked", "said", "file"),
    [
        (TILE + "    score: contract_po‸ints for saw", "contract_points: 7", "game.yaml"),
        (TILE + "    score: count(cards where contract_1‸4)", "Contract 14, a card", "contracts.yaml"),
        (TILE + "    score: total(worker_ic‸ons)", "the sum of the worker icons", ".yaml"),
        (TILE + "    fits: ho‸me", "Home tiles.", "game.yaml"),
    ],
)
def test_numbers_and_cards_are_explained_and_found(marked, said, file):
    assert said in features.meaning(cursor(marked), EXPANDED)
    assert features.declaration(cursor(marked), EXPANDED, PACKS / "mine.yaml").file.endswith(file)
