"""The table in a terminal, as one seat sees it."""

from collections import Counter
from collections.abc import Iterable

from kfdsl.cli.output.game import Printer
from kfdsl.engine.effects.upgrade import left_to_buy
from kfdsl.engine.game import View
from kfdsl.engine.scoring.sheet import score_to_reach
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns.turn import next_turn
from kfdsl.engine.visibility import face_down_on
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.hexes import Cell, Way, edge_numbers
from kfdsl.model.pieces import goods_in
from kfdsl.records.narration import ALL_SEEING
from kfdsl.support.spelling import counted, listing, spoken
from kfdsl.text.tiles import describe, facts, showing

_CELL_WIDTH = 12


def print_tile(printer: Printer, rules: Ruleset, tile: int) -> None:
    printed = rules.tiles[tile]
    printer.heading(f"{printed.name} ({printed.id})")
    for line in (*facts(rules, printed), *describe(rules, printed)):
        printer.line(str(line), "  ")


class TablePrinter:
    """Prints what a seat, the ONLOOKER or the ALL_SEEING may see of a table."""

    def __init__(self, printer: Printer, table: Table, viewer: int) -> None:
        view = None if viewer == ALL_SEEING else View(table, viewer)
        self._printer, self._turn = printer, next_turn(table)
        self._table, self._backs = (view.table, view.backs) if view else (table, {})

    def everything(self, last: int = NOBODY) -> None:
        """Print the whole table, with the `last` seat nearest to the prompt."""
        table = self._table
        season = spoken(table.rules.seasons[table.season].id) if table.season >= 0 else "the set-up"
        self._printer.heading(f"-- The table in {season} --")
        self.boats()
        self.open_cards()
        self.offer()
        for seat in table.seats_from(last + 1):
            self.player(seat)

    def boats(self) -> None:
        self._tiles("Boats", self._table.boats)

    def offer(self) -> None:
        self._tiles("Up for bidding", self._table.offer + self._table.turn_order)

    def open_cards(self) -> None:
        shared = self._table.shared_cards()
        self._tiles("Open cards", [card for card in self._table.row if card not in shared])
        self._tiles("Cards that hold for everyone", shared)

    def supplies(self) -> None:
        table = self._table
        self.open_cards()
        self._tiles("Discards", table.discards)
        self._tiles("Attachments to buy", left_to_buy(table))

    def player(self, seat: int, every_field: bool = False) -> None:
        player = self._table.players[seat]
        gained = f", {counted(player.points, 'point')} gained" * bool(player.points)
        starts = ", start player" * (seat == self._table.start)
        out = ", out for the season" * bool(self._turn and self._turn.out >> seat & 1)
        goal = score_to_reach(self._table, seat)
        needs = "" if goal is None else f", with a goal of {counted(goal, 'point')}"
        self._tiles(f"{player.name}'s village{starts}{gained}{needs}{out}", player.village.spots)
        self._tiles(f"{player.name} has to place", player.unplaced)
        self.fields(seat, every=every_field)
        self.secrets(seat)

    def fields(self, seat: int, every: bool = True) -> None:
        """Print a player's fields by the names that moves give them: `every` one, or those with animals."""
        table, player, names = self._table, self._table.players[seat], self._table.rules.names
        if not table.lookups.in_fields:
            return
        fields = player.village.fields()
        shown = [field for field in fields.all if every or field in player.herds]
        if shown:
            self._printer.heading(f"{player.name}'s fields" + " with animals" * (not every))
        width = max((len(names.place(field)) for field in shown), default=0)
        for field in shown:
            herd = goods_in(player.herds.get(field, table.nothing))
            told = [table.rules.pieces.english(herd) if herd else "empty"]
            if others := fields.tiles_of(field)[1:]:
                told.append(f"reaches {listing([names.place(tile) for tile in others])}")
            if every and (beside := fields.adjacent(field)):
                told.append(f"beside {listing([names.place(other) for other in beside])}")
            self._printer.line("; ".join(told), f"  {names.place(field):<{width}}  ")

    def secrets(self, seat: int) -> None:
        player, pieces, backs = self._table.players[seat], self._table.rules.pieces, self._backs.get(seat)
        self._tiles(f"{player.name}'s hand", player.hand)
        self._tiles(f"{player.name} drafts from", player.packet)
        self._tiles(f"{player.name} will offer", player.chosen)
        self._tiles(f"{player.name}'s cards", player.cards)
        hidden = [(pieces.names[family], count) for family, count in backs.pieces.items()] if backs else []
        held = [name.counted(count) for name, count in hidden if count]
        held += [pieces.english((heap,)) for heap in goods_in(player.screen)]
        held += self._face_down(backs.tiles.get("cards", ()) if backs else ())
        hand = backs.count("hand") if backs else 0
        in_hand = f" In hand: {counted(hand, 'tile')}." if hand else ""
        self._printer.line(
            f"Behind {player.name}'s screen: {listing(held) or 'nothing'}.{in_hand}", bold=not backs
        )

    def _face_down(self, decks: Iterable[int]) -> list[str]:
        """The words for face-down cards, of which only the decks are known."""
        return [
            f"{counted(count, spoken(self._table.rules.decks[deck].id) + ' card')} face down"
            for deck, count in Counter(decks).items()
        ]

    def village_map(self, seat: int, free: Iterable[Cell] = ()) -> None:
        """Draw a village in text. A column to the right lies half a cell lower, as on the hex grid."""
        tiles, grid = self._table.rules.tiles, self._table.players[seat].village.grid
        labels = dict.fromkeys(free, "( )") | {cell: tiles[tile].id for cell, tile in grid.items()}
        texts = {}
        for (across, down), label in labels.items():
            row = 2 * down + across
            texts[across, row] = label[: _CELL_WIDTH - 1]
            texts[across, row + 1] = f"{across},{down}"
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*texts, strict=True))
        self._printer.line()
        for row in rows:
            self._printer.line(lead="".join(texts.get((at, row), "").center(_CELL_WIDTH) for at in columns))

    def _tiles(self, heading: str, tiles: Iterable[int]) -> None:
        table, ids = self._table, {tile: self._table.rules.tiles[tile].id for tile in tiles}
        if ids:
            self._printer.heading(heading)
        width = max(map(len, ids.values()), default=0)
        for tile, id in ids.items():
            lines = showing(table.rules, table.rules.tiles[tile], table.is_upgraded(tile))
            does = " ".join(str(line) for line in lines if line.field[0] != "cargo")
            self._printer.line(does or "It does nothing.", f"  {id:<{width}}  ")
            if state := "; ".join(self._state(tile)):
                self._printer.line(state, f"  {'':<{width}}  > ", fg="cyan")

    def _state(self, tile: int) -> list[str]:
        table, english = self._table, self._table.rules.pieces.english
        site, held = table.sites.get(tile), goods_in(table.holds[tile])
        state = self._whereabouts(tile) + ["upgraded"] * table.is_upgraded(tile)
        state += [f"holds {english(held)}"] * bool(held)
        items = [table.rules.tiles[item].id for item in table.attached.get(tile, ())]
        if items := items + self._face_down(face_down_on(table, self._backs, tile)):
            state.append(f"has {listing(items)}")
        for stake in reversed(site.stakes) if site else ():
            standing = "leads" if site and stake is site.stakes[-1] else "is outbid"
            strength = f", counting as {stake.strength}" if stake.extra else ""
            state.append(f"{table.name_of(stake.seat)} {standing} with {english(stake.goods)}{strength}")
        if site and site.workers:
            state.append(f"used by {english(site.workers)}, {site.last_use} the last time")
        if site and (any(stake.mix for stake in site.stakes) or dict(site.workers).keys() - {site.colour}):
            state.append(f"its colour is {spoken(table.rules.pieces.kinds[site.colour].id)}")
        return state

    def _whereabouts(self, tile: int) -> list[str]:
        table, owner = self._table, self._table.owners[tile]
        if owner == NOBODY:
            return []
        village, printed = table.players[owner].village, table.rules.tiles[tile]
        if tile not in village.spots:
            edges = (("roads", printed.roads), ("water", printed.water))
            return [f"{way} {', '.join(map(str, edge_numbers(mask)))}" for way, mask in edges if mask]
        across, down = village.spots[tile].cell
        linked = listing([table.rules.tiles[other].id for other in village.neighbours(tile, Way.ROAD)])
        return [f"at {across},{down}" + f", by road to {linked}" * bool(linked)]
