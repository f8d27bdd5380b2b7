"""Secret hands of tiles: dealt or drafted, and later offered."""

from itertools import combinations

from kfdsl.engine.moves.types import Move, Offer, TakeTile
from kfdsl.engine.state.decks import draw_tiles, put_on_offer
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.presentation import Focus, Form, Presentation
from kfdsl.engine.state.state import Scope, without
from kfdsl.engine.state.table import Decision, Table, Task
from kfdsl.language.ast.steps import LARGEST_HAND, DeckStep, FillHands
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import listing


def _packets(table: Table, step: DeckStep) -> list[tuple[int, ...]]:
    """Draw the tiles for each seat. They go round one at a time, so that a short deck is shared out."""
    due = []
    for seat, player in enumerate(table.players):
        tiles = evaluate(step.tiles, table, Scope(seat)) - (
            len(player.hand) if isinstance(step, FillHands) else 0
        )
        due.append(min(tiles, LARGEST_HAND - len(player.hand)))
    order = [seat for lap in range(max(due)) for seat in table.seats_from(table.start) if lap < due[seat]]
    packets: list[tuple[int, ...]] = [()] * len(due)
    drawn = draw_tiles(table, step.deck, len(order), step.among)
    if step.among.preferred:  # mixed, so that the preferred tiles do not all go to the first seats
        unmixed: list[tuple[int, ...]] = [(tile,) for tile in drawn]
        drawn = [table.chance.tile(unmixed) for _ in drawn]
    for seat, tile in zip(order, drawn, strict=False):
        packets[seat] += (tile,)
    return packets


def deal(table: Table, step: DeckStep) -> None:
    for player, packet in zip(table.players, _packets(table, step), strict=True):
        player.hand += packet


def begin_draft(table: Table, step: DeckStep) -> None:
    for player, packet in zip(table.players, _packets(table, step), strict=True):
        player.packet = packet
    _draft_round(table)


def _draft_round(table: Table) -> None:
    players = table.players
    seats = [
        seat
        for seat in table.seats_from(table.start)
        if players[seat].packet and len(players[seat].hand) < LARGEST_HAND
    ]
    if seats:
        table.agenda += (PassPackets(), *map(Drafting, reversed(seats)))
    else:
        for player in players:
            player.packet = ()


class PassPackets(Task):
    __slots__ = ()

    def run(self, table: Table) -> None:
        packets = [player.packet for player in table.players]
        for seat, player in enumerate(table.players):
            player.packet = packets[seat - 1]
        _draft_round(table)


class Drafting(Decision):
    __slots__ = ()

    is_secret = True
    secret_deed = "drafts a tile"

    def prompt(self, table: Table) -> str:
        return "take one tile of the draft into the hand"

    def present(self, table: Table) -> Presentation:
        return Presentation("Draft.", "Take one tile into your hand.", Form.DRAFT, Focus.SECRETS)

    def deed(self, table: Table, move: Move) -> str:
        assert isinstance(move, TakeTile)
        return f"drafts {table.rules.tiles[move.tile].name}"

    def moves(self, table: Table) -> list[Move]:
        return [TakeTile(table.rules.names, tile) for tile in table.players[self.seat].packet]

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, TakeTile):
            self.refuse(table)
        if move.tile not in table.players[self.seat].packet:
            raise IllegalMove(f"{table.rules.tiles[move.tile].id} is not among the tiles to pick from")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, TakeTile)
        player = table.players[self.seat]
        player.packet = without(player.packet, move.tile)
        player.hand += (move.tile,)


def begin_choosing_offers(table: Table) -> None:
    table.agenda += [
        Offering(seat) for seat in reversed(table.seats_from(table.start)) if table.players[seat].hand
    ]


class Offering(Decision):
    __slots__ = ()

    is_secret = True
    secret_deed = "chooses what to offer"

    def prompt(self, table: Table) -> str:
        return "offer one or more tiles of the hand"

    def depends_on_secrets(self, table: Table) -> bool:
        return bool(table.awaited) and len(table.players[self.seat].hand) > 1

    def _featured(self, table: Table) -> list[int]:
        """The tiles of the hand that must be offered."""
        return [tile for tile in table.featured if tile in table.players[self.seat].hand]

    def present(self, table: Table) -> Presentation:
        hint = "Choose which of them go on offer."
        if featured := [table.rules.tiles[tile].name for tile in self._featured(table)]:
            hint += f" This game features {listing(featured)}, which you must offer."
        return Presentation("Your secret tiles.", hint, Form.OFFER, Focus.SECRETS)

    def moves(self, table: Table) -> list[Move]:
        hand, names = sorted(table.players[self.seat].hand), table.rules.names
        featured = set(self._featured(table))
        return [
            Offer(names, tiles)
            for count in range(len(hand))
            for tiles in combinations(hand, count + 1)
            if featured.issubset(tiles)
        ]

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, Offer) or not move.tiles:
            self.refuse(table)
        player = table.players[self.seat]
        for tile in move.tiles:
            if tile not in player.hand or move.tiles.count(tile) > 1:
                twice = " twice" * (tile in player.hand)
                raise IllegalMove(f"{table.rules.tiles[tile].id} is not in {player.name}'s hand{twice}")
        for tile in self._featured(table):
            if tile not in move.tiles:
                raise IllegalMove(f"{table.rules.tiles[tile].id} is featured, so it must be offered")
        return move

    def apply(self, table: Table, move: Move) -> None:
        assert isinstance(move, Offer)
        player = table.players[self.seat]
        player.chosen, player.hand = player.chosen + move.tiles, ()


def begin_offering_the_chosen(table: Table) -> None:
    table.agenda.append(RevealOffers())
    begin_choosing_offers(table)


class RevealOffers(Task):
    """Puts the chosen tiles on offer, in order of declaration, which says nothing of who chose what."""

    __slots__ = ()

    def run(self, table: Table) -> None:
        put_on_offer(table, sorted(tile for player in table.players for tile in player.chosen))
        for player in table.players:
            player.chosen = ()
