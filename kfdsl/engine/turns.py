"""The turns of a season: each player bids, uses a tile or passes, until all have passed in a row."""

from __future__ import annotations

from dataclasses import dataclass

from kfdsl.core.moves import PASS, Bid, Move, Pass, Use
from kfdsl.engine.bidding import check_bid, list_bids, place_bid
from kfdsl.engine.use_lists import Usable, list_uses, usable_tiles
from kfdsl.engine.using import check_use, place_use
from kfdsl.engine.workforce import outbid_teams
from kfdsl.language.table import Choice, Table


def begin_turns(table: Table) -> None:
    table.agenda.append(Turn(table.start, 0, usable_tiles(table)))


@dataclass(slots=True)
class Turn(Choice):
    is_always_asked = True

    seat: int
    passes: int
    usable: Usable

    def prompt(self, table: Table) -> str:
        return "bid, use a tile or pass"

    def moves(self, table: Table) -> list[Move]:
        seat = self.seat
        screen, teams = table.players[seat].screen, outbid_teams(table, seat)
        at_hand = {}
        for colour in table.rules.pieces.colours:
            if screen[colour]:
                at_hand[colour] = screen[colour]
        if not at_hand and not teams:
            return [PASS]
        usable = self.usable if self.usable.upgraded == table.upgraded else usable_tiles(table)
        moves = list_bids(table, seat, at_hand, teams)
        list_uses(table, seat, at_hand, teams, usable, moves)
        moves.append(PASS)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if type(move) is Pass:
            return move
        if type(move) is Bid:
            return check_bid(table, self.seat, move)
        if type(move) is Use:
            return check_use(table, self.seat, move)
        self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        players = len(table.players)
        passes = self.passes + 1 if type(move) is Pass else 0
        if passes < players:
            usable = self.usable if self.usable.upgraded == table.upgraded else usable_tiles(table)
            table.agenda.append(Turn((self.seat + 1) % players, passes, usable))
        if type(move) is Bid:
            place_bid(table, self.seat, move)
        elif type(move) is Use:
            place_use(table, self.seat, move)
