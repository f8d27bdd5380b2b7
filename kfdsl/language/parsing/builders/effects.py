"""Builds the effects and score lines that have something to check."""

from functools import partial
from typing import Any

from lark import Token

from kfdsl.language.ast.control import MOST_ROUNDS, UpTo
from kfdsl.language.ast.exchanges import Exchange, Pay, Produce, Take
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Bundle, Lot, Manner
from kfdsl.language.ast.measures import CountPieces
from kfdsl.language.ast.scores import Per
from kfdsl.language.ast.unions import Effect, Expression
from kfdsl.language.ast.village_effects import Transport, Upgrade
from kfdsl.language.canonical import canonical
from kfdsl.language.parsing.ast_builder import Builder, Reader
from kfdsl.language.parsing.builders.default import by_fields
from kfdsl.language.parsing.builders.expressions import forbid_totals
from kfdsl.language.parsing.builders.goods import Alternatives


def _place(reader: Reader, *words: Token) -> Where:
    if words[-1] != "here":
        return Where.RIVAL
    reader.need_tile()
    return Where.HERE


def _produce_or_pay(
    verb: type[Exchange], reader: Reader, goods: Bundle | Alternatives, where: Where | None
) -> Effect:
    effect: Effect = by_fields(verb, reader, goods, where)
    if where is Where.RIVAL:
        reader.refuse("wrong-place", 'only "take" reaches a rival', 'write "take ... from a rival"')
    return effect


def _take(reader: Reader, goods: Bundle | Alternatives, where: Where | None) -> Effect:
    effect: Effect = by_fields(Take, reader, goods, where)
    if where is None:
        help = 'add "from here" or "from a rival"; for pieces from the pools, write "produce"'
        reader.refuse("wrong-place", '"take" needs to say from where', help)
    if where is Where.RIVAL and not reader.vocabulary.open_screens:
        for lot in (lot for taken in effect.footprint.goods_given for lot in taken.goods.picked):
            if lot.kinds.mask & ~reader.vocabulary.pieces.on_tiles:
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
        penalty = f"{canonical(points)} * {canonical(CountPieces(line.goods.lots[0].kinds, line.here))}"
        message = "nobody would give pieces to a line that loses points"
        reader.refuse("negative-per", message, f'for a penalty, write "{penalty}"', points)
    if all(lot.fixed_count == 0 for lot in line.goods.lots):
        reader.refuse("wrong-goods", "this line would score for no pieces", "ask for at least 1", goods)
    return line


BUILDERS: dict[str, Builder] = {
    "place": _place,
    "produce": partial(_produce_or_pay, Produce),
    "pay": partial(_produce_or_pay, Pay),
    "take": _take,
    "transport": _transport,
    "upgrade": _upgrade,
    "up_to": _up_to,
    "per": _per,
}
