"""The turns of a season: each player bids, uses a tile or passes, until all have passed in a row."""

from __future__ import annotations

from dataclasses import dataclass

from kfdsl.core.moves import PASS, Bid, Move, Pass, Use
from kfdsl.engine.bidding import check_bid, list_bids, place_bid
from kfdsl.engine.using import check_use, list_uses, place_use
from kfdsl.engine.workforce import workforce
from kfdsl.language.table import Choice, Table


def begin_turns(table: Table) -> None:
    tiles = table.rules.tiles
    in_villages = [tile for seat in table.players for tile in seat.village.spots]
    usable = tuple(tile for tile in (*table.offer, *table.turn_order, *in_villages) if tiles[tile].has_use)
    table.agenda.append(Turn(table.start, 0, usable))


@dataclass(slots=True)
class Turn(Choice):
    is_always_asked = True

    seat: int
    passes: int
    usable: tuple[int, ...]  # the tiles in play that have a use on either side

    def prompt(self, table: Table) -> str:
        return "bid, use a tile or pass"

    def moves(self, table: Table) -> list[Move]:
        moves: list[Move] = []
        if teams := workforce(table, self.seat):
            list_bids(table, self.seat, teams, moves)
            list_uses(table, self.seat, teams, self.usable, moves)
        moves.append(PASS)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, Pass):
            return move
        if isinstance(move, Bid):
            return check_bid(table, self.seat, move)
        if isinstance(move, Use):
            return check_use(table, self.seat, move)
        self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        players = len(table.players)
        passes = self.passes + 1 if isinstance(move, Pass) else 0
        if passes < players:
            table.agenda.append(Turn((self.seat + 1) % players, passes, self.usable))
        if isinstance(move, Bid):
            place_bid(table, self.seat, move)
        elif isinstance(move, Use):
            place_use(table, self.seat, move)
