"""One short page of a pack's rules, for somebody who has never played.

The prose says only what no pack can change. All else is stated from the pack's rules and steps.
"""

from collections.abc import Iterable, Iterator, Sequence

from kfdsl.language.ast import steps
from kfdsl.language.ruleset import Ruleset, Season
from kfdsl.model.named_rules import RULES
from kfdsl.model.sorts import Sort
from kfdsl.packs.tools import rules_sheet as sheet
from kfdsl.packs.tools.rules_sheet import Passage, SheetSection
from kfdsl.support.spelling import counted, default_name, listing, spoken
from kfdsl.text.rules import rule_statement

# The rules that each passage always states, and the starts of the ids of those that it states if they differ.
_TOPICS = {
    "turn": (("pass.final",), ("screen.",)),
    "season": (("bid.losers", "bid.unsold"), ("bid.price", "bid.paid")),
    "bid": (("bid.raise", "bid.movable"), ("bid.",)),
    "use": (("use.first_max", "use.max"), ("use.", "pay.")),
    "goods": (("produce.anywhere", "transport.over"), ("transport.", "upgrade.", "field.")),
    "build": (("build.match_edges",), ()),
    "score": ((), ("",)),
}
_STEPS = {
    steps.TakeCargo: (
        "Boats",
        "each player takes the cargo of one boat. The winners of turn-order tiles choose first",
    ),
    steps.TakeBoats: (
        "Keeping a boat",
        "each player chooses a boat to keep. The winners of turn-order tiles choose first",
    ),
    steps.OfferChosen: (
        "Your hand",
        "you choose at least one of your secret tiles to come up for bidding, for anyone to win",
    ),
}


def primer(rules: Ruleset) -> list[SheetSection]:
    stated, workers = _statements(rules), rules.pieces.names[_bidder(rules)].nouns
    aim = "the most points win" if max(rules.player_counts) > 1 else "your points are counted"
    opening = [
        f"you build a village from the tiles that you win at auction. At the end, {aim}",
        f"the game lasts {counted(len(rules.seasons), 'season')}: {_seasons(rules.seasons)}",
        f"you start with one tile, your home, and keep your {workers} behind your screen",
        "pieces come from the pools (the bag and the supply), and go back there when they are spent",
        *[sheet.goal(rules)] * bool(rules.goals),
        "a tile or a card may change any rule on this page",
    ]
    turn = {
        "": ["in turn, each player bids, uses a tile or passes, until all have passed", *stated["turn"]],
        "Colour": [f"the first {workers} at or on a tile set the colour that others must match that season"],
        "Bid": [f"put {workers} of one colour beside a tile on offer", *stated["bid"]],
        "Use": [
            f"put {workers} on a tile, on offer or in a village, and do what it says",
            "each use of a tile takes more of them than the last",
            *stated["use"],
        ],
    }
    after = {
        "Settling": [
            "the leading bid wins each tile, and is spent",
            *stated["season"],
            f"you collect the {workers} that stand on your tiles",
        ],
        **dict(_with_their_seasons(rules)),
        "Building": [
            "each tile that you won joins your village, and stays where it is put",
            *stated["build"],
        ],
    }
    score = ["your tiles score what they say, and no piece is spent on two of them", *stated["score"]]
    score += [sheet.ties(rules)] if max(rules.player_counts) > 1 else []
    parts = {
        "The aim": [("", opening)],
        "A turn": turn.items(),
        "Around the turns": after.items(),
        "Your village": [*_village(rules, stated["goods"]), ("Scoring", score)],
        "For every player": [("", [sentence]) for sentence in sheet.for_everyone(rules)],
        "Step by step": _year(rules),
    }
    return [SheetSection(heading, _passages(part)) for heading, part in parts.items()]


def _passages(part: Iterable[tuple[str, Sequence[str]]]) -> tuple[Passage, ...]:
    return tuple(Passage(subject, sheet.sentences(clauses)) for subject, clauses in part if clauses)


def _seasons(seasons: Sequence[Season]) -> str:
    return listing([spoken(season.id) for season in seasons])


def _with_their_seasons(rules: Ruleset) -> Iterator[tuple[str, list[str]]]:
    for step, (name, text) in _STEPS.items():
        if seasons := [season for season in rules.seasons if step in map(type, season.steps)]:
            yield name, [f"in {_seasons(seasons)}, {text}"]


def _bidder(rules: Ruleset) -> str:
    assert rules.pieces.bidder
    return rules.pieces.bidder.id


def _statements(rules: Ruleset) -> dict[str, list[str]]:
    """The statements of the named rules by topic. Each goes to the first that takes it."""
    stated: dict[str, list[str]] = {topic: [] for topic in _TOPICS}
    for rule in RULES.values():
        value = rules.rule_values[rule.index]
        topic = next(name for name, (ids, starts) in _TOPICS.items() if rule.id.startswith(ids + starts))
        if rule.id in _TOPICS[topic][0] or value.constant != rule.default:
            stated[topic].append(rule_statement(rule, value))
    return stated


def _village(rules: Ruleset, stated: list[str]) -> Iterator[tuple[str, list[str]]]:
    pieces, sorts = rules.pieces, {tile.sort for tile in rules.tiles}
    if pieces.carted:
        goods = listing([pieces.names[pieces.kinds[kind].id].nouns for kind in pieces.carted])
        transport = "each step of transport takes one to the next tile of your village"
        yield "Goods", [f"{goods} lie on tiles", transport, *stated]
    if any(tile.back for tile in rules.tiles):
        cost = "goods must lie on that tile, and the rest comes from behind your screen"
        yield "Upgrades", ["an upgrade turns a tile of yours to its other side, for its cost", cost]
    if pieces.in_fields:
        yield "Fields", ["animals stand in fields, which roads and rivers divide", "transport moves them too"]
    if Sort.CARD in sorts:
        shared = [f"an open {spoken(deck.id)} card holds for all" for deck in rules.decks if deck.is_shared]
        yield "Cards", ["a card is not built, and holds for whoever has it", *shared]
    if Sort.ATTACHMENT in sorts:
        yield "Attachments", ["these go on a tile of your village, and add to it"]


def _year(rules: Ruleset) -> Iterator[tuple[str, list[str]]]:
    yield "Set-up", list(sheet.steps_in_english(rules, rules.setup, 0))
    for index, season in enumerate(rules.seasons):
        yield default_name(season.id), list(sheet.steps_in_english(rules, season.steps, index))
