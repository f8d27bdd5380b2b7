"""Trades whose price is no price."""

from collections.abc import Iterator, Sequence

from kfdsl.language.ast.control import May, Or, Then
from kfdsl.language.ast.footprint import FromDeck, GoodsAt, Unit, Where
from kfdsl.language.ast.goods import Lot, Manner
from kfdsl.language.ast.items import Discard
from kfdsl.language.ast.unions import Effect
from kfdsl.language.vocabulary import Vocabulary
from kfdsl.packs.lints.analysis.dominance import is_benefit
from kfdsl.packs.lints.context import LintContext, LintFinding
from kfdsl.text.english import english
from kfdsl.wording.usual_spelling import usual_spelling


def free_trades(context: LintContext) -> Iterator[LintFinding]:
    for written in context.sentences:
        chains = (part for part in written.sentence.walk() if isinstance(part, Then))
        if flaw := next(
            filter(None, (_flaw(chain.steps, context.pack.vocabulary) for chain in chains)), None
        ):
            yield context.about(
                written, "free-trade", f"{written.subject} gains for free: {flaw[0]}", flaw[1]
            )


def _write(trade: Effect, vocabulary: Vocabulary) -> str:
    return f'write "{usual_spelling("use", trade, vocabulary)}"'


def _flaw(steps: Sequence[Effect], vocabulary: Vocabulary) -> tuple[str, str] | None:
    """Why nothing is really paid, and the way out."""
    if len(steps) == 1:
        return "a price alone in brackets stops nothing when it cannot be paid", "leave the brackets out"
    first, second, last = steps[0], steps[1], steps[-1]
    if isinstance(first, May) and first.effect.is_price and is_benefit(second):
        trade = May(Then((first.effect, *steps[1:])))
        return "the player may skip the price, and still gets the rest", _write(trade, vocabulary)
    if _is_an_afterthought(last, steps[:-1]):
        trade_in_order = Then((last, *steps[:-1]))
        return "a player who cannot pay has had the reward already", _write(trade_in_order, vocabulary)
    prices = [step for step in steps if not is_benefit(step)]
    if (price := _price(first)) and prices == [first]:
        rewards = steps[1:]
        for at, reward in enumerate(rewards):
            for option in reward.options if isinstance(reward, Or) else (reward,):
                if _is_repaid_with_more(price, [*rewards[:at], option, *rewards[at + 1 :]]):
                    help = "ask for another piece, or leave the price out and produce less"
                    return f"it gives back the {english(price.goods)} that it asks for, and more", help
    return None


def _price(effect: Effect) -> GoodsAt | None:
    """The goods of an effect that does nothing but charge them."""
    charged = effect.own.goods_charged
    return charged[0] if len(charged) == 1 and not effect.footprint.gives else None


def _is_an_afterthought(price: Effect, rewards: Sequence[Effect]) -> bool:
    """Drawing some pieces or cards and then giving one of them up is a real price."""
    if goods := _price(price):
        is_fixed, kinds = all(lot.fixed_count for lot in goods.goods.lots), goods.goods.mask
    else:
        is_fixed, kinds = isinstance(price, Discard) and bool(price.lot.amount.constant), 0
    return is_fixed and all(
        step.is_simple
        and not step.own.costs
        and (step.own.gives_any(Unit.POINTS) or step.own.produces or _decks(step))
        and not step.own.produces & kinds
        and not _decks(step) & _decks(price)
        for step in rewards
    )


def _decks(effect: Effect) -> set[int]:
    """The decks whose cards or attachments it gives or asks for."""
    return {asset.deck for asset in (*effect.own.gives, *effect.own.costs) if isinstance(asset, FromDeck)}


def _is_repaid_with_more(price: GoodsAt, rewards: Sequence[Effect]) -> bool:
    given = [goods for step in rewards for goods in step.own.goods_given]
    is_here = price.where is Where.HERE  # any other place is the player's own
    refunds = [goods for goods in given if not goods.taken and (goods.where is Where.HERE) == is_here]
    lots = sorted((lot for step in refunds for lot in step.goods.lots), key=lambda lot: len(lot.kinds.kinds))
    left = [lot.fixed_count or 0 for lot in lots]
    for paid in price.goods.lots:
        owed = paid.fixed_count
        if owed is None:
            return False
        for at, lot in enumerate(lots):
            if _can_replace(lot, paid):
                repaid = min(owed, left[at])
                owed, left[at] = owed - repaid, left[at] - repaid
        if owed:
            return False
    return any(left) or len(refunds) < len(rewards)


def _can_replace(produced: Lot, paid: Lot) -> bool:
    """Whichever pieces were paid. A blind draw may give others."""
    return produced.manner is not Manner.RANDOM and not paid.kinds.mask & ~produced.kinds.mask
