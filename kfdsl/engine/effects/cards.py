"""Cards: the pile, the open row, the discards and the players' own."""

from kfdsl.engine.effects.places import PickingPlace
from kfdsl.engine.moves.types import DRAW, ChoosePlace, Draw, Move, TakeTile
from kfdsl.engine.state.decks import draw_tiles, draw_unseen, left_in_deck, show
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.presentation import Caption, Focus, Form, Presentation
from kfdsl.engine.state.state import Scope, without
from kfdsl.engine.state.table import EffectDecision, Table
from kfdsl.model.pieces import mask_of
from kfdsl.model.places import NOWHERE
from kfdsl.support.diagnostics import IllegalMove
from kfdsl.support.spelling import spoken


def _of_deck(table: Table, cards: tuple[int, ...], deck: int) -> tuple[int, ...]:
    return tuple([card for card in cards if table.rules.tiles[card].deck == deck])


def draw_card(table: Table, deck: int, is_open: bool = False) -> int | None:
    """The top card of a pile, if any is left. When the pile is empty, the discards become the pile."""
    drawn = draw_tiles(table, deck, 1) if is_open else draw_unseen(table, deck)
    if not drawn and (discards := _of_deck(table, table.discards, deck)):
        table.discards = tuple([card for card in table.discards if card not in discards])
        table.dealt &= ~mask_of(discards)
        table.shown &= ~mask_of(discards)
        drawn = draw_tiles(table, deck, 1)
    return drawn[0] if drawn else None


def lay_out_row(table: Table, deck: int, count: int) -> None:
    old = _of_deck(table, table.row, deck)
    table.set_row(tuple([card for card in table.row if card not in old]))
    table.discards += old
    for _ in range(count):
        if not _open_one(table, deck, len(table.row)):
            return


def _open_one(table: Table, deck: int, position: int) -> bool:
    card = draw_card(table, deck, is_open=True)
    if card is not None:
        show(table, card)
        table.set_row((*table.row[:position], card, *table.row[position:]))
        table.note(EventKind.OPEN, tile=card)
    return card is not None


def give_card(table: Table, seat: int, card: int, is_secret: bool) -> None:
    table.players[seat].cards += (card,)
    table.note(EventKind.CARD, seat, card, secret=is_secret)
    if table.lookups.tiles[card].has_abilities:
        table.work_out_powers(seat)
        table.welcome(seat, card, card)


def discard(table: Table, seat: int, card: int) -> None:
    """Give up one of the player's cards, or a shared one of the row."""
    if card in table.row:
        table.set_row(without(table.row, card))
    else:
        table.players[seat].cards = without(table.players[seat].cards, card)
    table.discards += (card,)
    show(table, card)
    table.renew_powers(seat, card)
    table.note(EventKind.DISCARD_CARD, seat, card)


def take_cards(table: Table, scope: Scope, deck: int, count: int, is_random: bool) -> None:
    """Have a player take cards: from the open row, or else unseen from the pile."""
    if count > 0 and not is_random and _of_deck(table, table.row, deck):
        has_pile = bool(left_in_deck(table, deck) or _of_deck(table, table.discards, deck))
        table.agenda.append(TakingCard(scope, deck, count, has_pile))
        return
    for _ in range(count):
        if (card := draw_card(table, deck)) is None:
            return
        give_card(table, scope.seat, card, is_secret=True)


class TakingCard(EffectDecision):
    __slots__ = ("deck", "has_pile", "left")

    def __init__(self, scope: Scope, deck: int, left: int, has_pile: bool) -> None:
        super().__init__(scope)
        self.deck, self.left, self.has_pile = deck, left, has_pile

    def prompt(self, table: Table) -> str:
        card = spoken(table.rules.decks[self.deck].id)
        return f"take an open {card}, or draw one" if self.has_pile else f"take an open {card}"

    def present(self, table: Table) -> Presentation:
        return super().present(table)._replace(form=Form.CARD, focus=Focus.TABLE)

    def caption(self, table: Table, move: Move) -> Caption:
        return Caption("draw unseen") if isinstance(move, Draw) else super().caption(table, move)

    def moves(self, table: Table) -> list[Move]:
        moves: list[Move] = [
            TakeTile(table.lookups.names, card) for card in _of_deck(table, table.row, self.deck)
        ]
        return [*moves, DRAW] if self.has_pile else moves

    def check(self, table: Table, move: Move) -> Move:
        if isinstance(move, ChoosePlace) and move.place in table.row:
            move = TakeTile(table.lookups.names, move.place)
        if isinstance(move, Draw) and self.has_pile:
            return move
        if not isinstance(move, TakeTile):
            self.refuse(table)
        if move.tile not in _of_deck(table, table.row, self.deck):
            raise IllegalMove(f"{table.rules.tiles[move.tile].id} is not among the open cards to take")
        return move

    def apply(self, table: Table, move: Move) -> None:
        if isinstance(move, TakeTile):
            position = table.row.index(move.tile)
            table.set_row(without(table.row, move.tile))
            give_card(table, self.seat, move.tile, is_secret=False)
            _open_one(table, self.deck, position)
        else:
            take_cards(table, self.scope, self.deck, 1, is_random=True)
        take_cards(table, self.scope, self.deck, self.left - 1, is_random=False)


def pay_cards(table: Table, scope: Scope, deck: int, count: int, spared: int = NOWHERE) -> None:
    """Pay cards whole, or not at all. The `spared` card is needed for another part of the price."""
    cards = [card for card in _of_deck(table, table.players[scope.seat].cards, deck) if card != spared]
    if 0 < count <= len(cards):
        table.agenda.append(Discarding(scope, tuple(sorted(cards)), deck, count))


class Discarding(PickingPlace):
    """The choice of a card to pay. The answer is no secret, as the discards lie face up."""

    __slots__ = ("deck", "left")

    def __init__(self, scope: Scope, cards: tuple[int, ...], deck: int, left: int) -> None:
        super().__init__(scope, cards)
        self.deck, self.left = deck, left

    def prompt(self, table: Table) -> str:
        return f"choose one {spoken(table.rules.decks[self.deck].id)} to discard"

    def present(self, table: Table) -> Presentation:
        return super().present(table)._replace(form=Form.CARD, focus=Focus.SECRETS)

    def pick(self, table: Table, place: int) -> None:
        discard(table, self.seat, place)
        if self.left > 1:
            table.agenda.append(Discarding(self.scope, without(self.places, place), self.deck, self.left - 1))
