"""Trades whose price is no price."""

from collections.abc import Iterator, Sequence

from kfdsl.language.ast.base import Construct, Effect
from kfdsl.language.ast.control import May, Or, Then
from kfdsl.language.ast.exchanges import Pay, Produce
from kfdsl.language.ast.goods import Lot, Manner
from kfdsl.language.ast.scores import Gain
from kfdsl.packs.lints.context import Finding, Survey, sides
from kfdsl.packs.lints.dominance import is_benefit
from kfdsl.text.tiles import side_fields


def free_trades(survey: Survey) -> Iterator[Finding]:
    for tile in survey.tiles:
        seen: list[Construct] = []
        for keys, side in sides(tile):
            for key, sentences in side_fields(side).items():
                new = [sentence for sentence in sentences if sentence not in seen]
                seen += new
                chains = (part for sentence in new for part in sentence.walk() if isinstance(part, Then))
                if flaw := next(filter(None, (_flaw(chain.steps) for chain in chains)), None):
                    message = f'"{tile.id}" gains for free: {flaw[0]}'
                    yield survey.finding(
                        "free-trade", message, survey.place(tile, *keys, key), flaw[1], [tile]
                    )


def _flaw(steps: Sequence[Effect]) -> tuple[str, str] | None:
    """Why nothing is really paid, and the way out."""
    if len(steps) == 1:
        return "a price alone in brackets stops nothing when it cannot be paid", "leave the brackets out"
    first, second, last = steps[0], steps[1], steps[-1]
    if isinstance(first, May) and first.effect.is_price and is_benefit(second):
        trade = May(Then((first.effect, *steps[1:])))
        return "the player may skip the price, and still gets the rest", f'write "{trade.text()}"'
    if isinstance(last, Pay) and _is_an_afterthought(last, steps[:-1]):
        trade_in_order = Then((last, *steps[:-1]))
        return "a player who cannot pay has had the reward already", f'write "{trade_in_order.text()}"'
    prices = [step for step in steps if not is_benefit(step)]
    if isinstance(first, Pay) and prices == [first]:
        rewards = steps[1:]
        for at, reward in enumerate(rewards):
            for option in reward.options if isinstance(reward, Or) else (reward,):
                if _is_repaid_with_more(first, [*rewards[:at], option, *rewards[at + 1 :]]):
                    help = "ask for another piece, or leave the price out and produce less"
                    return f"it gives back the {first.goods.english()} that it asks for, and more", help
    return None


def _is_an_afterthought(price: Pay, rewards: Sequence[Effect]) -> bool:
    """Drawing some pieces and then giving one of them up is a real price."""
    is_fixed = all(lot.amount and lot.amount.constant for lot in price.goods.lots)
    return is_fixed and all(
        isinstance(step, Gain) or (isinstance(step, Produce) and not step.goods.mask & price.goods.mask)
        for step in rewards
    )


def _is_repaid_with_more(price: Pay, rewards: Sequence[Effect]) -> bool:
    refunds = [step for step in rewards if isinstance(step, Produce) and step.place is price.place]
    lots = sorted((lot for step in refunds for lot in step.goods.lots), key=lambda lot: len(lot.kinds.kinds))
    left = [_amount(lot) or 0 for lot in lots]
    for paid in price.goods.lots:
        owed = _amount(paid)
        if owed is None:
            return False
        for at, lot in enumerate(lots):
            if _can_replace(lot, paid):
                repaid = min(owed, left[at])
                owed, left[at] = owed - repaid, left[at] - repaid
        if owed:
            return False
    return any(left) or len(refunds) < len(rewards)


def _amount(lot: Lot) -> int | None:
    return None if lot.amount is None or lot.amount.constant is None else max(0, lot.amount.constant)


def _can_replace(produced: Lot, paid: Lot) -> bool:
    """Whichever pieces were paid. A blind draw may give others."""
    return produced.manner is not Manner.RANDOM and not paid.kinds.mask & ~produced.kinds.mask
