"""Builds the effects and score lines that have something to check."""

from collections.abc import Callable
from typing import Any

from lark import Token

from kfdsl.language.ast.auction import NeutralBid, ReturnBid
from kfdsl.language.ast.control import MOST_ROUNDS, CopyUse, EachField, Or, Then, UpTo
from kfdsl.language.ast.exchanges import Give, Pay, Payee, Produce, Take
from kfdsl.language.ast.expressions import Conditional, MinMax, Operation
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Bundle, Kinds, Lot, Manner, Purpose
from kfdsl.language.ast.items import Discard, Obtain
from kfdsl.language.ast.measures import CountPieces
from kfdsl.language.ast.scores import Once, Per, PerField, PerUnfinished
from kfdsl.language.ast.unions import Effect, Expression, TileFilter
from kfdsl.language.ast.village_effects import Transport, Upgrade
from kfdsl.language.ast.visits import ChooseTile, EachTile, Whose
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.ast_builder import Builder, Reader
from kfdsl.language.parsing.builders.default import by_fields
from kfdsl.language.parsing.builders.expressions import animals, forbid_totals
from kfdsl.language.parsing.builders.goods import Alternatives, checked
from kfdsl.language.parsing.builders.steps import deck_of
from kfdsl.model.sorts import Sort


def _place(reader: Reader, *words: Token) -> Where:
    if words[-1] != "here":
        return Where(" ".join(words))
    reader.need_tile()
    return Where.HERE


def _produce(reader: Reader, goods: Bundle | Alternatives, where: Where | None) -> Effect:
    _refuse_rival(reader, where)

    def side(bundle: Bundle) -> Effect:
        pieces = [by_fields(Produce, reader, Bundle(bundle.lots), where)] if bundle.lots else []
        if where and not pieces:
            reader.refuse(
                "wrong-place", f"{bundle.items[0].sort}s find their own place", f'leave "{where}" out'
            )
        steps = (*pieces, *map(Obtain, bundle.items))
        return steps[0] if len(steps) == 1 else Then(steps)

    return _each_side(goods, side)


def _pay(reader: Reader, goods: Bundle | Alternatives, where: Where | None) -> Effect:
    _refuse_landing_place(reader, where)
    _refuse_rival(reader, where)

    def side(bundle: Bundle) -> Effect:
        if not bundle.items:
            pay: Pay = by_fields(Pay, reader, bundle, where)
            return pay
        lot = bundle.items[0]
        if lot.sort is not Sort.CARD:
            reader.refuse(
                "wrong-goods", "an attachment stays on its tile for good", "pay pieces or cards", lot
            )
        if bundle.lots or bundle.items[1:] or where or lot.is_random:
            help = 'pay cards of one deck by themselves, as in "pay 1 CARD then pay 1 PIECE"'
            reader.refuse("wrong-goods", f"a price cannot hold these {lot.sort}s", help, lot)
        return Discard(lot)

    return _each_side(goods, side)


def _each_side(goods: Bundle | Alternatives, build: Callable[[Bundle], Effect]) -> Effect:
    sides = tuple(map(build, (goods,) if isinstance(goods, Bundle) else goods.bundles))
    return sides[0] if len(sides) == 1 else Or(sides)


def _refuse_rival(reader: Reader, where: Where | None) -> None:
    if where is Where.RIVAL:
        reader.refuse("wrong-place", 'only "take" reaches a rival', 'write "take ... from a rival"')


def _refuse_landing_place(reader: Reader, where: Where | None) -> None:
    if where in (Where.HOME, Where.ANYWHERE):
        reader.refuse("wrong-place", f'only "produce" can say "{where}"', "leave that out")


def _take(reader: Reader, goods: Bundle | Alternatives, where: Where | None) -> Effect:
    _refuse_landing_place(reader, where)
    effect: Effect = by_fields(Take, reader, goods, where)
    if where is None:
        help = 'add "from here" or "from a rival"; for pieces from the pools, write "produce"'
        reader.refuse("wrong-place", '"take" needs to say from where', help)
    return _without_peeking(reader, effect) if where is Where.RIVAL else effect


def _give(reader: Reader, goods: Bundle | Alternatives, payee: Payee, back: Bundle | None) -> Effect:
    wanted = back and checked(reader, back, Purpose.TAKE)
    if payee is Payee.OWNER and not reader.is_inside("user"):  # there it is the tile that was used
        reader.need_tile()
    gift = _each_side(goods, lambda side: Give(checked(reader, side, Purpose.PAY), payee, wanted))
    return _without_peeking(reader, gift)


def _without_peeking(reader: Reader, effect: Effect) -> Effect:
    if not reader.vocabulary.open_screens:
        for lot in (lot for taken in effect.footprint.goods_given for lot in taken.goods.picked):
            if lot.kinds.mask & reader.vocabulary.pieces.on_screen:
                blind = canonical(Lot(lot.amount, Manner.RANDOM, lot.kinds))
                reader.refuse("hidden-screen", "nobody can see behind a rival's screen", f'write "{blind}"')
    return effect


def _transport(reader: Reader, steps: Expression) -> Transport:
    forbid_totals(reader, steps, "a transport number")
    return Transport(steps)


def _upgrade(reader: Reader, tiles: Expression, free: Token | None) -> Upgrade:
    forbid_totals(reader, tiles, "an upgrade number")
    return Upgrade(tiles, bool(free))


def _up_to(reader: Reader, rounds: Expression, effect: Effect) -> UpTo:
    if (rounds.constant or 0) > MOST_ROUNDS:
        reader.refuse("too-large", f"an effect repeats at most {MOST_ROUNDS} times", "write fewer", rounds)
    return UpTo(rounds, effect)


def _per(reader: Reader, points: Expression, goods: Bundle | Alternatives, *others: Any) -> Per:
    line: Per = by_fields(Per, reader, points, goods, *others)
    if (points.constant or 0) < 0:
        penalty = canonical(_as_penalty(line))
        message = "nobody would give pieces to a line that loses points"
        reader.refuse("negative-per", message, f'for a penalty, write "{penalty}"', points)
    if all(lot.fixed_count == 0 for lot in line.goods.lots):
        reader.refuse("wrong-goods", "this line would score for no pieces", "ask for at least 1", goods)
    return line


def _as_penalty(line: Per) -> Expression:
    """The points of a line for each set of its goods, as a count that uses nothing up."""
    sets: list[Expression] = []
    for lot in line.goods.lots:
        held = CountPieces(lot.kinds, line.here)
        sets.append(held if lot.fixed_count == 1 or not lot.amount else Operation(held, "/", lot.amount))
    sets += [line.cap] if line.cap else []
    penalty = Operation(line.points, "*", MinMax("min", tuple(sets)) if len(sets) > 1 else sets[0])
    return Conditional(penalty, line.condition, None) if line.condition else penalty


def _once(reader: Reader, points: Expression, goods: Bundle | Alternatives, here: Token | None) -> Once:
    line: Once = by_fields(Once, reader, points, goods, here)
    _refuse_loss(reader, points)
    if all(lot.fixed_count == 0 for lot in line.goods.lots):
        reader.refuse("wrong-goods", "this line would score for no pieces", "ask for at least 1", goods)
    return line


def _per_field(reader: Reader, points: Expression, kinds: Kinds) -> PerField:
    _refuse_loss(reader, points)
    return PerField(points, animals(reader, kinds))


def _refuse_loss(reader: Reader, points: Expression) -> None:
    if (points.constant or 0) < 0:
        message = "nobody would give pieces to a line that loses points"
        reader.refuse(
            "negative-per", message, 'for a penalty, multiply a count, as in "-1 * count(...)"', points
        )


def _each_field(reader: Reader, herd: tuple[int, Kinds] | None, effect: Effect) -> EachField:
    return EachField(herd[0], herd[1], effect) if herd else EachField(0, None, effect)


def _neutral_bid(reader: Reader, workers: Expression, word: Token | None) -> NeutralBid:
    reader.need_tile()
    if word is None:
        return NeutralBid(workers, None)
    pieces = reader.vocabulary.pieces
    bidders = {
        id: name for id, name in pieces.names.items() if name.mask and set(name.kinds) <= set(pieces.colours)
    }
    name = reader.look_up(word, bidders, "a colour to bid with")
    return NeutralBid(workers, None if name.is_family else Kinds(name))


def _copy_use(reader: Reader, whose: Whose | None, filter: TileFilter | None) -> CopyUse:
    reader.need_tile()
    return CopyUse(filter, whose or Whose.VILLAGE)


def _choose_tile(
    reader: Reader, at_random: Token | None, whose: Whose | None, filter: TileFilter | None, effect: Effect
) -> ChooseTile:
    return ChooseTile(whose or Whose.VILLAGE, filter, effect, bool(at_random))


BUILDERS: dict[str, Builder] = {
    "return_bid": lambda reader, your=None: by_fields(ReturnBid, reader, your),
    "neutral_bid": _neutral_bid,
    "choose_tile": _choose_tile,
    "each_tile": lambda reader, whose, filter, effect: EachTile(whose or Whose.VILLAGE, filter, effect),
    "whose": lambda reader, *words: Whose(" ".join(words)),
    "there": lambda reader, effect: effect,
    "place": _place,
    "produce": _produce,
    "pay": _pay,
    "take": _take,
    "give": _give,
    "payee": lambda reader, *words: Payee(" ".join(words)),
    "copy_use": _copy_use,
    "transport": _transport,
    "upgrade": _upgrade,
    "up_to": _up_to,
    "per": _per,
    "once": _once,
    "per_field": _per_field,
    "per_unfinished": lambda reader, points, word: PerUnfinished(points, *deck_of(reader, word, Sort.CARD)),
    "herd": lambda reader, fewest, kinds: (int(fewest or 1), animals(reader, kinds)),
    "each_field": _each_field,
}
