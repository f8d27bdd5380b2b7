"""What an effect is worth to the player who carries it out.

Each effect is turned once into a function of the prices. Only those that steer others are known here by name.
A simple one is priced by its footprint, and any other is tried on a copy of the table.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial
from math import inf
from typing import Final

from kfdsl.bots.greedy.values.pricer import Pricer
from kfdsl.engine.effects.prices import copied_scope, copyable, is_blocked
from kfdsl.engine.state.evaluate import allowance, evaluate
from kfdsl.engine.state.state import NOBODY, Scope
from kfdsl.language.ast.actors import ARival, EachPlayer, EachRival, Neighbour, Owner, User
from kfdsl.language.ast.base import BaseEffect
from kfdsl.language.ast.control import MOST_ROUNDS, CopyUse, If, May, Or, Then, UpTo
from kfdsl.language.ast.footprint import Asset, GoodsAt, Quantity, Unit, Where
from kfdsl.language.ast.unions import Effect
from kfdsl.model.pieces import Goods

Appraisal = Callable[[Pricer, Scope], float]
"""Gives the worth of one effect, or UNPAYABLE."""

UNPAYABLE: Final[float] = -inf
_STEPS: Final = Unit.STEPS  # a member of an enum is slow to look up
_STEERING: Final = (Then, Or, If, May, UpTo, CopyUse, EachRival, EachPlayer, Owner, ARival, Neighbour, User)


def worth_of(appraisal: Appraisal, pricer: Pricer, scope: Scope) -> float:
    worth = appraisal(pricer, scope)
    return 0.0 if worth == UNPAYABLE else worth


def effect_worth(effect: Effect, pricer: Pricer, scope: Scope) -> float:
    return worth_of(appraisal_of(effect), pricer, scope)


def priced_worth(effect: Effect, pricer: Pricer, scope: Scope) -> float:
    """The worth for list prices, which leave an effect that needs a trial to each seat."""
    return 0.0 if needs_trial(effect) else effect_worth(effect, pricer, scope)


def needs_trial(effect: BaseEffect) -> bool:
    """Whether some part of the effect has no price."""
    own = effect.own
    if own.writes or not (isinstance(effect, _STEERING) or (effect.is_simple and (own.costs or own.gives))):
        return True
    return any(needs_trial(part) for part in effect.parts() if isinstance(part, BaseEffect))


@lru_cache(4096)
def appraisal_of(effect: Effect) -> Appraisal:
    match effect:
        case Then() | UpTo() if (steps := _spelt_out(effect)) != [effect]:
            return _chain(steps)
        case Or():
            return partial(_best_of, [appraisal_of(option) for option in effect.options])
        case If():
            otherwise = appraisal_of(effect.otherwise) if effect.otherwise else partial(_in_turn, [])
            return partial(_branch, effect, appraisal_of(effect.then), otherwise)
        case May() | UpTo():
            return partial(_rounds, effect, appraisal_of(effect.effect))
        case CopyUse():
            return partial(_best_copy, effect)
        case EachRival() | EachPlayer() | Owner() | ARival() | Neighbour() | User() if not needs_trial(
            effect
        ):
            return partial(_by_others, effect, appraisal_of(effect.effect))
        case _:
            return partial(_tried, effect) if needs_trial(effect) else _by_footprint(effect)


def _by_footprint(effect: Effect) -> Appraisal:
    parts: list[Appraisal] = [partial(_giving, asset) for asset in effect.own.gives]
    if goods := _plain_goods(effect):
        parts = [partial(_producing, goods)]
    appraisal = parts[0] if len(parts) == 1 else partial(_in_turn, parts)
    for price in effect.own.costs:
        appraisal = partial(_paying, price, appraisal if parts else None)
        parts = [appraisal]
    return appraisal


def _plain_goods(effect: Effect) -> Goods:
    """What an effect produces for its actor, if that is fixed and all that it gives."""
    match effect.own.gives:
        case [GoodsAt(goods, where, False)] if goods.fixed is not None and where is not Where.HERE:
            return goods.fixed
    return ()


def _spelt_out(effect: Effect) -> list[Effect]:
    """The effect as steps in a row, without brackets, and with each repeated gift written out."""
    if isinstance(effect, Then):
        return [step for part in effect.steps for step in _spelt_out(part)]
    if isinstance(effect, UpTo) and effect.rounds.constant and not needs_trial(effect):
        steps = _spelt_out(effect.effect)
        if len(steps) == 1 and (_plain_goods(steps[0]) or _haulage(steps[0])) and not steps[0].own.costs:
            return steps * min(effect.rounds.constant, MOST_ROUNDS)
    return [effect]


def _haulage(effect: Effect) -> Quantity | None:
    """The steps of transport or the upgrades that an effect gives, if it does nothing else."""
    given = effect.own.gives[0] if len(effect.own.gives) == 1 and not effect.own.costs else None
    if isinstance(given, Quantity) and given.unit in (Unit.STEPS, Unit.UPGRADES) and not needs_trial(effect):
        return given
    return None


def _chain(steps: list[Effect]) -> Appraisal:
    """The appraisal of steps in a row. Goods are valued together, and so are transport and its upgrades."""
    parts: list[Appraisal] = []
    haulage: list[Quantity] = []
    goods = Counter[int]()
    for step in steps:
        if given := _haulage(step):
            haulage.append(given)
        elif (more := _plain_goods(step)) and not step.own.costs and not needs_trial(step):
            for kind, count in more:
                goods[kind] += count
        else:
            parts += [*_gifts(goods, haulage), appraisal_of(step)]
            haulage, goods = [], Counter[int]()
    return partial(_in_turn, parts + _gifts(goods, haulage))


def _gifts(goods: Counter[int], haulage: list[Quantity]) -> list[Appraisal]:
    parts: list[Appraisal] = [partial(_producing, tuple(goods.items()))] if goods else []
    return [*parts, partial(_jobs, haulage)] if haulage else parts


def _in_turn(parts: list[Appraisal], pricer: Pricer, scope: Scope) -> float:
    total = 0.0
    for part in parts:
        worth = part(pricer, scope)
        if worth == UNPAYABLE:
            break
        total += worth
    return total


def _jobs(haulage: list[Quantity], pricer: Pricer, scope: Scope) -> float:
    steps = upgrades = 0
    for unit, amount in haulage:
        if unit is _STEPS:
            steps += allowance(unit, amount, pricer.table, scope)
        else:
            upgrades += allowance(unit, amount, pricer.table, scope)
    return pricer.jobs_worth(steps, upgrades, scope)


def _producing(goods: Goods, pricer: Pricer, scope: Scope) -> float:
    return pricer.produced_worth(goods)


def _giving(asset: Asset, pricer: Pricer, scope: Scope) -> float:
    return (
        pricer.goods_worth(asset, scope)
        if isinstance(asset, GoodsAt)
        else pricer.quantity_worth(asset, scope)
    )


def _paying(price: Asset, reward: Appraisal | None, pricer: Pricer, scope: Scope) -> float:
    times, cost = pricer.terms(price, scope)
    return (reward(pricer, scope) if reward else 0.0) - cost if times else UNPAYABLE


def _best_of(options: list[Appraisal], pricer: Pricer, scope: Scope) -> float:
    return max([option(pricer, scope) for option in options])


def _branch(effect: If, then: Appraisal, otherwise: Appraisal, pricer: Pricer, scope: Scope) -> float:
    return (then if evaluate(effect.condition, pricer.table, scope) else otherwise)(pricer, scope)


def _rounds(effect: May | UpTo, once: Appraisal, pricer: Pricer, scope: Scope) -> float:
    rounds = 1
    if isinstance(effect, UpTo):
        rounds = min(max(0, evaluate(effect.rounds, pricer.table, scope)), effect.repeats)
        if effect.footprint.costs:
            rounds = min(rounds, max(1, pricer.terms(effect.footprint.costs[0], scope)[0]))
    return rounds * max(0.0, once(pricer, scope))


def _best_copy(effect: CopyUse, pricer: Pricer, scope: Scope) -> float:
    return max(
        [copy_worth(tile, pricer, scope) for tile in copyable(effect, pricer.table, scope)], default=0.0
    )


def copy_worth(original: int, pricer: Pricer, scope: Scope) -> float:
    use = pricer.table.side(original).use
    return effect_worth(use, pricer, copied_scope(pricer.table, scope, original)) if use else 0.0


def _by_others(effect: Effect, each: Appraisal, pricer: Pricer, scope: Scope) -> float:
    if isinstance(effect, Owner) and pricer.owns(scope.tile):
        return worth_of(each, pricer, scope)
    if isinstance(effect, Owner) and pricer.table.owner_of(scope.tile) == NOBODY:
        return 0.0
    by_all_rivals = -pricer.weights.spite * worth_of(each, pricer.for_anyone(), scope)
    if isinstance(effect, EachPlayer):
        return by_all_rivals + worth_of(each, pricer, scope)
    return by_all_rivals / (1 if isinstance(effect, EachRival) else max(1, len(pricer.table.players) - 1))


def _tried(effect: Effect, pricer: Pricer, scope: Scope) -> float:
    return UNPAYABLE if is_blocked(effect, pricer.table, scope) else pricer.try_out(effect, scope)
