"""The villages' fields, for the page. A pack that keeps no pieces in fields has none to show."""

from kfdsl.engine.state.table import Table
from kfdsl.model.fields import arcs
from kfdsl.model.pieces import goods_in
from kfdsl.model.places import tile_of
from kfdsl.studio.payloads import Json, goods_data
from kfdsl.text.tiles import place_name


def fields_payload(table: Table, seat: int) -> dict[str, Json]:
    """By their names in the notation. `tile` is the one that a field is named after."""
    rules, player = table.rules, table.players[seat]
    return {
        rules.names.place(field): {
            "name": place_name(rules, field),
            "tile": rules.tiles[tile_of(field)].id,
            "animals": goods_data(rules, goods_in(player.herds.get(field, table.nothing))),
        }
        for field in (player.village.fields().all if table.lookups.in_fields else ())
    }


def arcs_payload(table: Table, seat: int, tile: int) -> list[Json]:
    """The parts of fields on one tile of a village. Corners count as it lies, from 0 at the top right."""
    if not table.lookups.in_fields:
        return []
    village, printed = table.players[seat].village, table.rules.tiles[tile]
    return [
        {
            "field": table.rules.names.place(village.fields().at(tile, corners[0])),
            "corners": [(corner - 1 + village.spots[tile].turn) % 6 for corner in corners],
        }
        for corners in arcs(printed.roads, printed.water)
    ]
