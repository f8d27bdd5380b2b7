"""The turns of a season: each player bids, uses a tile or passes, until all have passed in a row."""

from __future__ import annotations

from dataclasses import dataclass

from kfdsl.core.diagnostics import IllegalMove
from kfdsl.core.moves import PASS, Bid, MixedBid, Move, Pass, Use
from kfdsl.engine.bidding import check_bid, place_bid
from kfdsl.engine.openings import Openings
from kfdsl.engine.using import check_use, place_use
from kfdsl.engine.workforce import Team, outbid_teams
from kfdsl.language.table import Choice, Table


def begin_turns(table: Table) -> None:
    table.agenda.append(Turn(table.start, 0, Openings.of(table)))


@dataclass(slots=True)
class Turn(Choice):
    seat: int
    passes: int
    openings: Openings

    def prompt(self, table: Table) -> str:
        return "bid, use a tile or pass"

    def teams(self, table: Table) -> list[Team]:
        """The ways to pick the player's outbid groups."""
        staked = self.openings.staked.get(self.seat)
        return outbid_teams(table, self.seat, staked) if staked else []

    def has_workers(self, table: Table) -> bool:
        screen = table.players[self.seat].screen
        for colour in self.openings.touched:
            if screen[colour]:
                return True
        return bool(self.teams(table))

    def moves(self, table: Table) -> list[Move]:
        openings = self.openings
        if table.upgraded & table.rules.changing_prices != openings.stalls.upgraded:
            openings = Openings.of(table)
        moves = openings.moves(table, self.seat)
        moves.append(PASS)
        return moves

    def check(self, table: Table, move: Move) -> Move:
        if type(move) is Pass:
            return move
        if type(move) is Bid:
            return check_bid(table, self.seat, move)
        if type(move) is Use:
            return check_use(table, self.seat, move)
        if type(move) is MixedBid:
            raise IllegalMove("a bid is one number of workers, all of one colour")
        self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        seat, openings, players = self.seat, self.openings, len(table.players)
        if type(move) is Pass:
            if self.passes + 1 < players:
                table.agenda.append(Turn((seat + 1) % players, self.passes + 1, openings))
            return
        waiting = len(table.agenda)
        if type(move) is Bid:
            place_bid(table, seat, move)
        else:
            assert type(move) is Use
            place_use(table, seat, move)
        if table.upgraded & table.rules.changing_prices != openings.stalls.upgraded:
            openings = Openings.of(table)
        else:
            openings = openings.after(table, seat, move.tile, type(move) is Bid, move.groups)
        table.agenda.insert(waiting, Turn((seat + 1) % players, 0, openings))
