"""Actions that each run out alone, but together win back their own price."""

from collections.abc import Iterator
from itertools import product
from math import isclose
from typing import NamedTuple

from kfdsl.language.ast.abilities import Action, Timing
from kfdsl.language.ast.control import Or, Then
from kfdsl.language.ast.footprint import Asset, FromDeck, GoodsAt, Where
from kfdsl.language.ast.goods import Manner
from kfdsl.language.ast.unions import Effect
from kfdsl.packs.lints.analysis.sentences import Written
from kfdsl.packs.lints.context import LintContext, LintFinding, finding
from kfdsl.support.spelling import listing

_BEST_RATE = 1e30  # a loop with a profit would raise a rate without end

Currency = tuple[str, int]
"""A kind of piece, or a deck of cards."""


class Trade(NamedTuple):
    """An action gives `rate` of one thing for each one of another."""

    paid: Currency
    got: Currency
    rate: float
    action: Written


def action_loops(context: LintContext) -> Iterator[LintFinding]:
    """Warn of actions that pay for each other. Only prices of one lot and fixed amounts are followed."""
    for timing in Timing:
        trades = [
            Trade(paid, got, rate, written)
            for written in context.sentences
            if isinstance(action := written.sentence, Action) and action.timing is timing and not action.limit
            for paid, got, rate in _exchanges(action.effect)
        ]
        rates = _best_rates(trades)
        back = ((trade, trade.rate * rates.get((trade.got, trade.paid), 0)) for trade in trades)
        looping = list(dict.fromkeys(t.action.subject for t, rate in back if rate > 1 or isclose(rate, 1)))
        actions = [trade.action for trade in trades if trade.action.subject in looping]
        if own := next((action for action in actions if context.is_own(context.place_of(action))), None):
            message = f"the actions of {listing(looping)} feed each other, until the game stops them at 100"
            help = 'raise a price, or add a limit after the bracket, as in "at most 1 time"'
            tiles = [action.tile for action in actions if action.tile] or context.tiles
            yield finding("action-loop", message, context.place_of(own), help, tiles)


def _best_rates(trades: list[Trade]) -> dict[tuple[Currency, Currency], float]:
    """The best rate between currencies over any row of trades, by Floyd and Warshall's method."""
    rates: dict[tuple[Currency, Currency], float] = {}
    for paid, got, rate, _ in trades:
        rates[paid, got] = max(rate, rates.get((paid, got), 0))
    currencies = sorted({trade.paid for trade in trades} & {trade.got for trade in trades})
    for via, paid, got in product(currencies, repeat=3):
        rate = min(rates.get((paid, via), 0) * rates.get((via, got), 0), _BEST_RATE)
        if rate > rates.get((paid, got), 0):
            rates[paid, got] = rate
    return rates


def _exchanges(effect: Effect) -> Iterator[tuple[Currency, Currency, float]]:
    if isinstance(effect, Or):
        for option in effect.options:
            yield from _exchanges(option)
    elif isinstance(effect, Then) and not any(step.footprint.costs for step in effect.steps[1:]):
        prices = [cost for way in _options(effect.steps[0]) for cost in way.own.costs]
        gifts = [gift for step in effect.steps[1:] for way in _options(step) for gift in way.own.gives]
        for price, gift in product(prices, gifts):
            if not isinstance(price, GoodsAt) or len(price.goods.lots) == 1:
                for (paid, cost), (got, gain) in product(_amounts(price), _amounts(gift)):
                    yield paid, got, gain / cost


def _options(effect: Effect) -> tuple[Effect, ...]:
    return effect.options if isinstance(effect, Or) else (effect,)


def _amounts(asset: Asset) -> Iterator[tuple[Currency, int]]:
    """What a player can count on: a blind draw may give another kind, and a rival runs out."""
    if isinstance(asset, FromDeck) and (cards := asset.amount.constant or 0) > 0:
        yield ("deck", asset.deck), cards
    elif isinstance(asset, GoodsAt) and not asset.taken and asset.where is not Where.HERE:
        for lot in asset.goods.lots:
            if lot.fixed_count and lot.manner not in (Manner.RANDOM, Manner.DIFFERENT):
                yield from ((("kind", kind), lot.fixed_count) for kind in lot.kinds.kinds)
