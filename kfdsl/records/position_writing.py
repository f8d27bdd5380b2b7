"""Writes a table down as a position."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from kfdsl.engine.moves.types import Assign
from kfdsl.engine.scoring.stocks import idle_marker
from kfdsl.engine.state.table import Table
from kfdsl.engine.state.zones import ZONES, Visibility, tiles_in
from kfdsl.language.ast.measures import BoatOrder
from kfdsl.language.ast.steps import LayOut
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import goods_in, kinds_in, tally
from kfdsl.model.places import SCREEN, tile_and_corner
from kfdsl.records.positions import LISTED_ZONES, marker_holders


def position_of(table: Table) -> dict[str, Any]:
    """All that a position can say of the table, secrets too. Workers at bids and on tiles are left out."""
    rules, holders = table.rules, marker_holders(table)
    written = [zone for zone in ZONES if zone.in_positions or zone.visibility is Visibility.EVERYONE]
    present = 0
    for tile in (*table.face_down, *(tile for zone in written for tile in tiles_in(table, zone))):
        present |= table.lookups.tiles[tile].drawn_with
    returned = [
        (kind.index, (table.supply if kind.blind else table.bag)[kind.index]) for kind in rules.pieces.kinds
    ]
    offer = [*table.offer, *(tile for tile in table.turn_order if any(table.holds[tile]))]
    return _given(
        season=rules.seasons[max(table.season, 0)].id,
        start=holders[:1] != [table.start] and table.players[table.start].name,
        offer=[_offered(table, tile) for tile in offer],
    ) | {
        **({"marker_won": False} if holders and idle_marker(table, holders[0]) else {}),
        "boats": {rules.tiles[boat].id: _cargo(table, boat) or None for boat in table.boats},
        **({"row": _ids(table, table.row)} if any(isinstance(step, LayOut) for step in rules.steps) else {}),
        **_given(
            discards=_ids(table, table.discards),
            gone=_ids(table, kinds_in(table.dealt & ~present)),
            returned=rules.names.goods_text(tally(returned)),
            players=[_seat_of(table, seat) for seat in range(len(table.players))],
        ),
    }


def _given(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _ids(table: Table, tiles: Iterable[int]) -> list[str]:
    return [table.rules.tiles[tile].id for tile in tiles]


def _holds(table: Table, tile: int) -> str:
    return table.rules.names.goods_text(goods_in(table.holds[tile]))


def _cargo(table: Table, boat: int) -> str:
    cards = [card for card, on in zip(table.face_down, table.face_down_on, strict=False) if on == boat]
    return " and ".join(
        filter(None, [_holds(table, boat), *_ids(table, [*cards, *table.attached.get(boat, ())])])
    )


def _fields(table: Table, seat: int, tile: int) -> dict[str, str]:
    herds = [(*tile_and_corner(field), herd) for field, herd in sorted(table.players[seat].herds.items())]
    return {
        str(corner): table.rules.names.goods_text(goods_in(herd)) for at, corner, herd in herds if at == tile
    }


@lru_cache(8)
def _reads_boat_order(rules: Ruleset) -> bool:
    return any(isinstance(part, BoatOrder) for sentence in rules.sentences() for part in sentence.walk())


def _offered(table: Table, tile: int) -> str | dict[str, str]:
    name, holds = table.rules.tiles[tile].id, _holds(table, tile)
    return {"tile": name, "holds": holds} if holds else name


def _seat_of(table: Table, seat: int) -> dict[str, Any]:
    player, tiles, book = table.players[seat], table.rules.tiles, table.rules.names
    village = [
        {"tile": tiles[tile].id, "at": list(spot.cell)}
        | _given(
            turn=spot.turn,
            upgraded=table.is_upgraded(tile),
            holds=_holds(table, tile),
            fields=_fields(table, seat, tile),
            attached=_ids(table, table.attached.get(tile, ())),
        )
        for tile, spot in player.village.spots.items()
    ]
    ranked = [
        tile
        for tile in player.owned
        if table.lookups.tiles[tile].has_abilities or tile not in player.village.spots
    ]
    in_village_order = ranked == [tile for tile in player.village.spots if tile in ranked]
    written = _given(
        name=player.name,
        screen=book.goods_text(goods_in(player.screen)),
        **{zone.attribute: _ids(table, getattr(player, zone.attribute)) for zone in LISTED_ZONES},
        boat_order=seat in table.boat_order
        and _reads_boat_order(table.rules)
        and table.boat_order.index(seat) + 1,
        points=player.points,
        village=village,
        owns=not in_village_order and _ids(table, ranked),
    )
    if table.by_hand >> seat & 1:
        moves = (Assign(book, kind, None if at == SCREEN else at, tile) for at, kind, tile in player.assigned)
        written["assigned"] = [move.text.removeprefix("assign ") for move in moves]
    return written
