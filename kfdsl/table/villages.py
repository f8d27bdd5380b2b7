"""A village's tiles and fields, for the page. A pack that keeps no pieces in fields has none to show."""

from kfdsl.engine.state.table import Table
from kfdsl.model.fields import arcs
from kfdsl.model.pieces import goods_in
from kfdsl.model.places import tile_of
from kfdsl.table.naming import goods_data
from kfdsl.table.protocol import ArcView, FieldView, SpotView
from kfdsl.text.places import corner_as_it_lies, place_name


def village_view(table: Table, seat: int) -> tuple[list[SpotView], dict[str, FieldView]]:
    """Where each tile lies, and the fields by their names in the notation."""
    rules, player = table.rules, table.players[seat]
    return [
        {"tile": rules.tiles[tile].id, "at": spot.cell, "turn": spot.turn, "arcs": _arcs(table, seat, tile)}
        for tile, spot in player.village.spots.items()
    ], {
        rules.names.place(field): {
            "name": place_name(rules, field, [player.village]),
            "corner": corner_as_it_lies(player.village, field),
            "tile": rules.tiles[tile_of(field)].id,
            "animals": goods_data(rules, goods_in(player.herds.get(field, table.nothing))),
        }
        for field in (player.village.fields().all if table.lookups.in_fields else ())
    }


def _arcs(table: Table, seat: int, tile: int) -> list[ArcView]:
    """The parts of fields on one tile."""
    village, printed = table.players[seat].village, table.rules.tiles[tile]
    return [
        {
            "field": table.rules.names.place(village.fields().at(tile, corners[0])),
            "corners": [(corner - 1 + village.spots[tile].turn) % 6 for corner in corners],
        }
        for corners in (arcs(printed.roads, printed.water) if table.lookups.in_fields else ())
    ]
