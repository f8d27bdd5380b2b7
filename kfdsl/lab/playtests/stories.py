"""What happened to each tile in one finished game, in a line for each season."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.state.state import NEUTRAL, NOBODY
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Ruleset
from kfdsl.support.spelling import counted, default_name

_DEEDS = {
    EventKind.HOME: "{who} settled in it",
    EventKind.OFFER: "it came up for bidding",
    EventKind.OPEN: "it was laid open",
    EventKind.LOAD: "it carried {goods}",
    EventKind.USE: "{who} used it",
    EventKind.GAIN: "it gave {who} {points}",
    EventKind.UPGRADE: "{who} upgraded it",
    EventKind.DOWNGRADE: "it was turned back",
    EventKind.LOSE: "{who} bid {goods} and lost",
    EventKind.WIN: "{who} won it with {goods}",
    EventKind.NEUTRAL_WIN: "the neutral bid won it",
    EventKind.CARGO: "{who} took its cargo",
    EventKind.KEEP: "{who} kept it",
    EventKind.CARD: "{who} got it",
    EventKind.DISCARD_CARD: "{who} discarded it",
    EventKind.DISCARD: "{who} could not place it",
    EventKind.REMOVE: "it left the game",
}


def original_id(rules: Ruleset, tile: int) -> str:
    """The id of a tile, or of the one that it is a copy of."""
    copy_of = rules.tiles[tile].copy_of
    return rules.tiles[tile if copy_of is None else copy_of].id


def stories(table: Table) -> dict[str, list[str]]:
    """The story of each tile that came up, by its id, from a table's journal. Copies share one."""
    rules, when = table.rules, "Set-up"
    deeds: dict[str, dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for event in table.journal or ():
        if event.what is EventKind.SEASON:
            when = default_name(rules.seasons[event.number].id)
        for tile, deed in _deeds(table, event):
            deeds[original_id(rules, tile)][when][deed] += 1
    for tile, deed in _scoring(table):
        deeds[original_id(rules, tile)]["At the end"][deed] += 1
    drawn = [outcome.drawn for outcome in table.chance.outcomes if outcome.of == "tile"]
    unplayed = {original_id(rules, tile): ["It was drawn, but nobody played with it."] for tile in drawn}
    return unplayed | {id: [_line(*each) for each in told.items()] for id, told in deeds.items()}


def _line(when: str, deeds: Counter[str]) -> str:
    told = (deed if times == 1 else f"{deed} ({times} times)" for deed, times in deeds.items())
    return f"{when}: {'; '.join(told)}."


def _deeds(table: Table, event: Event) -> Iterator[tuple[int, str]]:
    rules, who = table.rules, "" if event.seat in (NOBODY, NEUTRAL) else table.players[event.seat].name
    if event.what is EventKind.ATTACH:
        yield event.number, f"{who} put it on {rules.tiles[event.tile].name}"
    elif event.what is EventKind.DISCARD and not who:
        yield event.tile, "nobody bid for it"
    elif event.what in _DEEDS and event.tile >= 0:
        goods, points = rules.pieces.english(event.goods), counted(event.number, "point")
        yield (
            event.tile,
            _DEEDS[event.what].format(who=who or "the neutral bidder", goods=goods, points=points),
        )


def _scoring(table: Table) -> Iterator[tuple[int, str]]:
    for seat, player in enumerate(table.players):
        points = Counter(dict.fromkeys(player.owned, 0))
        for entry in score_sheet(table, seat).entries:
            if entry.tile >= 0:  # an attachment's line lies on its tile, and has the attachment's name
                points[table.rules.tile_ids[entry.name] if entry.name else entry.tile] += entry.points
        for tile, scored in points.items():
            yield tile, f"it scored {counted(scored, 'point')} for {player.name}"
