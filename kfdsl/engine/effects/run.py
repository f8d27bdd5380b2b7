"""Carries out effects. What needs an answer is put on the table's agenda as a decision."""

from functools import partial
from typing import Final, assert_never

from kfdsl.engine.effects import auction, cards, exchanges
from kfdsl.engine.effects.attachments import NextAttachment, in_supply
from kfdsl.engine.effects.choices import Copying, PickingActor, begin_swap
from kfdsl.engine.effects.options import named_goods, names_families, sides_meant
from kfdsl.engine.effects.picking import Picking
from kfdsl.engine.effects.prices import are_blocked, branch_of, copyable, is_blocked, needs_this_card
from kfdsl.engine.effects.rebuilding import begin_rebuilding, remove_tile
from kfdsl.engine.effects.rounds import Rounds
from kfdsl.engine.effects.secrets import has_secret_price
from kfdsl.engine.effects.transport import add_steps, begin_transport
from kfdsl.engine.effects.upgrade import Upgrading, downgrade
from kfdsl.engine.effects.visits import choose_tile, visit_each_tile
from kfdsl.engine.moves.types import ChooseFamilies, ChooseGoods, ChooseOption, Move
from kfdsl.engine.phases.boats import hand_marker
from kfdsl.engine.phases.settling import settle_now
from kfdsl.engine.state.decks import draw_tiles, put_on_offer
from kfdsl.engine.state.evaluate import allowance, evaluate, fields_with
from kfdsl.engine.state.events import EventKind
from kfdsl.engine.state.filters import tiles_of
from kfdsl.engine.state.presentation import Caption, Presentation
from kfdsl.engine.state.state import NOBODY, Scope
from kfdsl.engine.state.table import EffectDecision, Perform, Table
from kfdsl.language.ast.actors import ARival, EachPlayer, EachRival, Neighbour, Owner, User
from kfdsl.language.ast.auction import BecomeStartPlayer, NeutralBid, OfferNow, ReturnBid, SettleTile, WinTile
from kfdsl.language.ast.control import MOST_ROUNDS, CopyUse, EachField, If, May, Or, Then, UpTo
from kfdsl.language.ast.exchanges import Give, Pay, Produce, Take
from kfdsl.language.ast.footprint import Unit
from kfdsl.language.ast.items import Discard, DiscardThis, Obtain, SwapBoat
from kfdsl.language.ast.scores import Gain
from kfdsl.language.ast.unions import Effect
from kfdsl.language.ast.village_effects import (
    Downgrade,
    Rebuild,
    RemoveTile,
    Transport,
    TransportMore,
    Upgrade,
)
from kfdsl.language.ast.visits import ChooseTile, EachTile
from kfdsl.language.dice import with_dice_rolled
from kfdsl.model.places import tile_of
from kfdsl.model.sorts import Sort
from kfdsl.support.diagnostics import AmbiguousMove, IllegalMove
from kfdsl.text.english import english

_SEVERAL_SIDES: Final = 'several options name those goods: write "choose option" and a number'


def run(effect: Effect, table: Table, scope: Scope) -> None:
    """Carry out an effect. A price that cannot be paid must do nothing, as `is_blocked` foretells."""
    if effect.rolls:
        effect = with_dice_rolled(effect, partial(_roll, table, scope))
    match effect:
        case Produce():
            exchanges.produce(effect, effect.goods, effect.where, table, scope)
        case Then():
            _run_steps(effect, table, scope, 0)
        case Transport():
            begin_transport(table, scope, allowance(Unit.STEPS, effect.steps, table, scope))
        case Upgrade():
            unit = Unit.FREE_UPGRADES if effect.free else Unit.UPGRADES
            if tiles := allowance(unit, effect.tiles, table, scope):
                table.agenda.append(Upgrading(scope, effect.free, tiles))
        case Pay():
            exchanges.pay(effect, effect.goods, effect.where, table, scope)
        case Or():
            sides = enumerate(effect.options, 1)
            if numbers := [number for number, side in sides if not is_blocked(side, table, scope)]:
                table.agenda.append(PickingOption(scope, effect, tuple(numbers)))
        case Obtain():
            lot, count = effect.lot, evaluate(effect.lot.amount, table, scope)
            if lot.sort is Sort.CARD:
                cards.take_cards(table, scope, lot.deck, count, lot.is_random)
            else:
                table.agenda.append(NextAttachment(scope, in_supply(table, lot.deck), count))
        case Take():
            exchanges.take(effect, effect.goods, effect.where, table, scope)
        case Gain():
            gain(table, scope, evaluate(effect.points, table, scope))
        case If():
            if branch := branch_of(effect, table, scope):
                run(branch, table, scope)
        case May():
            table.agenda.append(Rounds(scope, effect.effect, 1))
        case UpTo():
            rounds = min(evaluate(effect.rounds, table, scope), MOST_ROUNDS)
            table.agenda.append(Rounds(scope, effect.effect, rounds))
        case EachRival():
            _hand_over(effect.effect, table, scope, table.seats_from(scope.seat)[1:])
        case EachPlayer():
            _hand_over(effect.effect, table, scope, table.seats_from(scope.seat))
        case Owner():
            owner = table.owner_of(scope.tile)
            _hand_over(effect.effect, table, scope, () if owner == NOBODY else (owner,))
        case ARival():
            if len(table.players) > 1:
                table.agenda.append(PickingActor(scope, effect.effect))
        case Neighbour():
            rivals = table.seats_from(scope.seat)[1:]
            _hand_over(effect.effect, table, scope, rivals[:1] if effect.side == "left" else rivals[-1:])
        case User():
            _hand_over(effect.effect, table, scope, (scope.usage.user,) if scope.usage else ())
        case EachField():
            _in_each_field(effect, table, scope)
        case CopyUse():
            if uses := copyable(effect, table, scope):
                table.agenda.append(
                    Copying(scope, tuple(uses), tuple(tiles_of(effect.whose, None, table, scope)))
                )
        case TransportMore():
            add_steps(table, scope.seat, evaluate(effect.steps, table, scope))
        case Discard():
            cards.pay_cards(table, scope, effect.lot.deck, evaluate(effect.lot.amount, table, scope))
        case DiscardThis():
            if not is_blocked(effect, table, scope):
                cards.discard(table, scope.seat, scope.carrier)
        case SwapBoat():
            begin_swap(table, scope)
        case ChooseTile():
            choose_tile(effect, table, scope)
        case EachTile():
            visit_each_tile(effect, table, scope)
        case ReturnBid():
            auction.return_bid(table, scope, effect.is_own)
        case NeutralBid():
            auction.bid_for_nobody(effect, table, scope)
        case WinTile():
            auction.win_tile(table, scope)
        case SettleTile():
            settle_now(table, scope.tile)
        case BecomeStartPlayer():
            hand_marker(table, scope.seat, is_won=True)
        case Give():
            exchanges.give(effect, table, scope)
        case OfferNow():
            put_on_offer(
                table, draw_tiles(table, effect.deck, evaluate(effect.tiles, table, scope), effect.among)
            )
        case Rebuild():
            begin_rebuilding(table, scope)
        case Downgrade():
            downgrade(table, scope.tile)
        case RemoveTile():
            remove_tile(table, scope)
        case _:
            assert_never(effect)


def perform(task: Perform, table: Table) -> None:
    if task.is_trigger:
        table.quiet = True
    effect = task.effect
    if task.done and isinstance(effect, Then):
        _run_steps(effect, table, task.scope, task.done)
    else:
        run(effect, table, task.scope)


def _roll(table: Table, scope: Scope, sides: int) -> int:
    number = table.chance.roll(sides)
    table.note(EventKind.ROLL, scope.seat, scope.tile, number=number)
    return number


def gain(table: Table, scope: Scope, points: int) -> None:
    table.players[scope.seat].points += points
    table.note(EventKind.GAIN, scope.seat, scope.tile, number=points)


def _run_steps(chain: Then, table: Table, scope: Scope, done: int) -> None:
    """Run a chain from a step on. When one leaves something on the agenda, the rest waits beneath it."""
    agenda, steps = table.agenda, chain.steps
    waiting = len(agenda)
    for step in steps[done:]:
        prices = chain.joint_prices[done]
        if prices and are_blocked(prices, table, scope):
            return
        if len(prices) > 1 and isinstance(step, Discard) and needs_this_card(prices, table):
            cards.pay_cards(
                table, scope, step.lot.deck, evaluate(step.lot.amount, table, scope), scope.carrier
            )
        else:
            run(step, table, scope)
        done += 1
        if len(agenda) > waiting:
            if done < len(steps):
                agenda.insert(waiting, Perform(chain, scope, done))
            return


def _hand_over(effect: Effect, table: Table, scope: Scope, seats: tuple[int, ...]) -> None:
    for seat in reversed(seats):
        table.agenda.append(Perform(effect, scope.by(seat)))


def _in_each_field(each: EachField, table: Table, scope: Scope) -> None:
    player = table.players[table.villager(scope)]
    if each.kinds and each.fewest:
        fields = fields_with(each.fewest, each.kinds.kinds, player)
    else:
        fields = list(player.village.fields().all)
    for field in reversed(fields):
        inside = Scope(scope.seat, tile_of(field), scope.usage, scope.side, field)
        table.agenda.append(Perform(each.effect, inside))


class PickingOption(EffectDecision):
    """The choice of a side of an `or`. `numbers` are those that can be chosen, counted from 1."""

    __slots__ = ("effect", "numbers")

    def __init__(self, scope: Scope, effect: Or, numbers: tuple[int, ...]) -> None:
        super().__init__(scope)
        self.effect, self.numbers = effect, numbers

    def prompt(self, table: Table) -> str:
        options = [f"({number}) {english(self.effect.options[number - 1])}" for number in self.numbers]
        return f"choose one: {'; '.join(options)}"

    def present(self, table: Table) -> Presentation:
        return Presentation(self.heading(table), "Choose one.")

    def caption(self, table: Table, move: Move) -> Caption:
        side = self._side(table, move)[0]
        return Caption(english(side), named_goods(side, table, self.scope) or ())

    def deed(self, table: Table, move: Move) -> str | None:
        if not isinstance(move, ChooseOption):
            return None
        return f'chooses "{english(self.effect.options[move.number - 1])}"'

    def moves(self, table: Table) -> list[Move]:
        labels = [named_goods(self.effect.options[number - 1], table, self.scope) for number in self.numbers]
        tell_apart = all(labels) and len(set(labels)) == len(labels)
        return [
            ChooseOption(table.lookups.names, number, labels[at] if tell_apart else None)
            for at, number in enumerate(self.numbers)
        ]

    def depends_on_secrets(self, table: Table) -> bool:
        return has_secret_price(self.effect.footprint, table, self.seat)

    def check(self, table: Table, move: Move) -> Move:
        if not isinstance(move, ChooseFamilies):
            self._side(table, move)
            # The answer to a forced choice is not recorded, so it must not pick the side's goods as well.
            return self.moves(table)[0] if len(self.numbers) == 1 else move
        options = self.effect.options
        numbers = [n for n in self.numbers if names_families(options[n - 1], move, table, self.scope)]
        if len(numbers) > 1:
            raise AmbiguousMove(_SEVERAL_SIDES)
        return ChooseOption(table.lookups.names, numbers[0], None) if numbers else self.refuse(table)

    def apply(self, table: Table, move: Move) -> None:
        side, picks_goods = self._side(table, move)
        run(side, table, self.scope)
        if picks_goods:
            picking = table.agenda.pop()
            assert isinstance(picking, Picking)
            picking.apply(table, move)

    def _side(self, table: Table, move: Move) -> tuple[Effect, bool]:
        options = self.effect.options
        if isinstance(move, ChooseOption):
            if move.number in self.numbers:
                return options[move.number - 1], False
            if 1 <= move.number <= len(options):
                raise IllegalMove(f"the price of option {move.number} cannot be paid")
        if not isinstance(move, ChooseGoods):
            self.refuse(table)
        return self._side_with_goods(table, move)

    def _side_with_goods(self, table: Table, move: ChooseGoods) -> tuple[Effect, bool]:
        offered = [self.effect.options[number - 1] for number in self.numbers]
        sides = sides_meant(
            offered, move, table, self.scope, lambda side: self._could_pick(table, side, move)
        )
        if len(sides) > 1:
            raise AmbiguousMove(_SEVERAL_SIDES)
        return sides[0] if sides else self.refuse(table)

    def _could_pick(self, table: Table, side: Effect, move: ChooseGoods) -> bool:
        trial = table.copy()
        trial.agenda.clear()
        trial.is_discreet = False  # the move must mean the same when a saved game is replayed
        run(side, trial, self.scope)
        picking = trial.agenda[-1] if trial.agenda else None
        try:
            return isinstance(picking, Picking) and bool(picking.check(trial, move))
        except IllegalMove:
            return False
