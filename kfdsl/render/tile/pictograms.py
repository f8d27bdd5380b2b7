"""A tile's sentences as signs. A construct for which no signs are drawn says so, and gets its English."""

from collections.abc import Sequence
from itertools import pairwise
from typing import assert_never

from kfdsl.language.ast.abilities import Action, RuleChange, StandIn, Trigger
from kfdsl.language.ast.actors import ARival, EachPlayer, EachRival, Neighbour, Owner, User
from kfdsl.language.ast.auction import BecomeStartPlayer, NeutralBid, OfferNow, ReturnBid, SettleTile, WinTile
from kfdsl.language.ast.control import CopyUse, EachField, If, May, Or, Then, UpTo
from kfdsl.language.ast.exchanges import Give, Pay, Produce, Take
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Bundle, DeckLot, Lot, Manner
from kfdsl.language.ast.items import Discard, DiscardThis, Obtain, SwapBoat
from kfdsl.language.ast.scores import Gain, Once, Per, PerField, PerUnfinished, Points
from kfdsl.language.ast.unions import Ability, Effect, Expression, Score
from kfdsl.language.ast.village_effects import (
    Downgrade,
    Rebuild,
    RemoveTile,
    Transport,
    TransportMore,
    Upgrade,
)
from kfdsl.language.ast.visits import EachTile, Visit, Whose
from kfdsl.language.ruleset import Ruleset, Side
from kfdsl.model.named_rules import Rule
from kfdsl.render.tile.boxes import box, closed, prose
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.number_signs import NumberSigns
from kfdsl.render.tile.rule_signs import rule_signs
from kfdsl.render.tile.signs import (
    MINUS,
    Signs,
    aside,
    between,
    clause,
    ending_in,
    joined,
    lettered,
    shield,
    token,
    words,
)
from kfdsl.render.tile.symbols import (
    ARROW,
    BOLT,
    CART,
    DISCARD,
    FIELD,
    HOUSE,
    MARKS,
    OR,
    PLUS,
    THEN,
    here,
    kinds_sign,
)
from kfdsl.support.spelling import listing
from kfdsl.text.english import english, english_there, lot_english, occasion_english, timing_english
from kfdsl.text.numbers import tiles_of
from kfdsl.text.phrases import Person

_LANDINGS = {Where.HOME: "on your home", Where.ANYWHERE: "on any of your tiles"}


class Pictograms:
    def __init__(self, rules: Ruleset, side: Side) -> None:
        self._rules, self._looks = rules, looks_of(rules)
        self.numbers = NumberSigns(rules, side)

    def of(self, sentence: Effect | Score | Ability) -> Signs:
        if isinstance(sentence, Effect):
            return self._effect(sentence)
        return self._score(sentence) if isinstance(sentence, Score) else self._ability(sentence)

    def tile_rule(self, rule: Rule, value: Expression) -> Signs:
        return rule_signs(self._rules, RuleChange(rule, "=", value, here=True))

    def goods(self, bundle: Bundle) -> Signs:
        lots = [*map(self._lot, bundle.lots), *map(self._deck_lot, bundle.items)]
        return between([PLUS], map(closed, lots)) if lots[1:] else lots[0]

    def _lot(self, lot: Lot) -> Signs:
        if lot.kinds.name.id not in self._looks.pieces:
            return prose(lot_english(lot, "of your choice", say_one=False).text)
        piece = kinds_sign(self._looks, lot.kinds, MARKS[lot.manner])
        if lot.amount is None:
            return [joined([*words("all"), piece], 3)]
        return [piece] if lot.amount.constant == 1 else self.numbers.counted(lot.amount, piece)

    def _deck_lot(self, lot: DeckLot) -> Signs:
        item = token(self._looks.decks[lot.deck_name], MARKS[Manner.RANDOM] if lot.is_random else "")
        return [item] if lot.amount.constant == 1 else self.numbers.counted(lot.amount, item)

    def _at(self, goods: Bundle, is_here: bool) -> Signs:
        signs = self.goods(goods)
        return here([box(signs)] if signs[1:] else signs) if is_here else signs

    def _effect(self, effect: Effect) -> Signs:
        numbers = self.numbers
        match effect:
            case Produce(goods, place) if place in _LANDINGS:
                return [*closed(self.goods(goods)), *aside(_LANDINGS[place])]
            case Produce(goods, place):
                return self._at(goods, place is Where.HERE)
            case Pay(goods, place):
                return [*words("pay"), *self._at(goods, place is Where.HERE)]
            case Take(goods, Where.HERE):
                return [*words("take"), *self._at(goods, is_here=True)]
            case Take(goods):
                return [*words("take"), *closed(self.goods(goods)), *aside("from a rival")]
            case Obtain(lot):
                return self._deck_lot(lot)
            case Discard(lot):
                return [*words("pay"), *self._deck_lot(lot)]
            case DiscardThis():
                return [DISCARD]
            case Transport(steps):
                return numbers.counted(steps, CART)
            case TransportMore(steps):
                return numbers.amount(steps, lambda many: joined([lettered(f"+{many}"), CART]), owned="owned")
            case Upgrade(tiles, free):
                return numbers.counted(tiles, joined([HOUSE, *words("free" if free else "")], 4))
            case Gain(points) if value := numbers.value(points):
                return [shield(f"{value:+}".replace("-", MINUS))]
            case Gain(points):
                return [*words("gain"), *numbers.amount(points, shield, "owned")]
            case Then(steps):
                return self._steps(steps)
            case Or(options):
                return between(clause(OR), map(self._link, options))
            case If():
                return numbers.cases(effect, self.of)
            case May(Produce() | Obtain() as gain):
                return [*words("may take"), *self.of(gain)]
            case May(inner):
                return [
                    *words("may" if isinstance(inner, Pay | Take | Discard) else "optional:"),
                    *self.of(inner),
                ]
            case UpTo(rounds, inner):
                return [*words("up to"), *ending_in(":", numbers.times(rounds)), *clause(*self.of(inner))]
            case EachField(fewest, kinds, inner):
                herd = [*words(f"with {fewest}+"), kinds_sign(self._looks, kinds)] if kinds else []
                return [*ending_in(":", [*words("each"), FIELD, *herd]), *clause(*self.of(inner))]
            case CopyUse(filter, Whose.VILLAGE):
                tile = numbers.tiles(filter) if filter else words("tile of this village")
                return [*words("copy the use of any"), *tile]
            case EachRival(inner):
                return self._done_by("each rival", inner)
            case EachPlayer(inner):
                return self._done_by("each player", inner)
            case ARival(inner):
                return self._done_by("a rival", inner)
            case Neighbour(side, inner):
                return self._done_by(f"the player to your {side}", inner)
            case Owner(inner):
                return self._done_by("its owner", inner)
            case User(inner):
                return self._done_by("that player", inner)
            case SwapBoat():
                return words("swap it for an unused boat")
            case Give(goods, payee, wanted):
                to = aside(f"to {payee}".replace("player", "neighbour"))
                back = aside("for", *closed(self.goods(wanted))) if wanted else []
                return [*words("give"), *closed(self.goods(goods)), *to, *back]
            case Visit():
                noun = tiles_of(effect.whose, None, Person.YOU)
                picked = "on 1 random" if getattr(effect, "is_random", False) else "choose 1"
                each = "for each" if isinstance(effect, EachTile) else picked
                head = ending_in(":", [*words(each), *numbers.tiles(effect.filter, noun=noun)])
                return [*head, *clause(*prose(english_there(effect.effect)))]
            case CopyUse() | SettleTile() | BecomeStartPlayer() | Downgrade():
                return prose(english(effect))
            case ReturnBid() | NeutralBid() | WinTile() | OfferNow() | Rebuild() | RemoveTile():
                return prose(english(effect))
            case _:
                assert_never(effect)

    def _done_by(self, actor: str, effect: Effect) -> Signs:
        verbs = {Produce: " gets", Obtain: " gets", Pay: " must", Discard: " must", Give: " must"}
        return [*words(actor + verbs.get(type(effect), ":")), *clause(*self.of(effect))]

    def _link(self, effect: Effect) -> Signs:
        """A part of a chain, in a box unless it is plain where it ends."""
        signs = self.of(effect)
        return closed(signs) if effect.is_simple else [box(signs)]

    def _steps(self, steps: Sequence[Effect]) -> Signs:
        signs: Signs = []
        for step, following in pairwise(steps):
            if not following.is_price and (price := self._price(step)):
                signs += [*price, *clause(ARROW)]
            else:
                signs += [*self._link(step), *(aside("then") if step.is_price else clause(THEN))]
        last = self.of(steps[-1])
        is_bought = len(steps) == 2 and self._price(steps[0]) and isinstance(steps[1], Or)
        is_plain = is_bought or not steps[-1].is_chain or last[0].opens_row
        return signs + (last if is_plain else [box(last)])

    def _price(self, effect: Effect) -> Signs | None:
        """What stands before an arrow: one payment, or a choice of them."""
        match effect:
            case Pay(goods, place):
                return closed(self._at(goods, place is Where.HERE))
            case Discard(lot):
                return closed(self._deck_lot(lot))
            case DiscardThis():
                return [DISCARD]
            case Give():
                return self.of(effect)
            case Or(options) if all(isinstance(way, Pay | Discard | DiscardThis) for way in options):
                return [box(between([OR], (self._price(way) or [] for way in options)))]
        return None

    def _score(self, line: Score) -> Signs:
        match line:
            case Points(points):
                return self.numbers.points(points)
            case Per(points, goods, is_here, cap, condition):
                signs = [*self._worth(points, "per"), *clause(*closed(self._at(goods, is_here)))]
                if cap:
                    signs += aside("at most", *self.numbers.times(cap))
                return [*signs, *aside("if", *self.numbers.condition(condition))] if condition else signs
            case Once(points, goods, is_here):
                return [*self._worth(points, "once for"), *clause(*closed(self._at(goods, is_here)))]
            case PerField(points, kinds):
                animal = kinds_sign(self._looks, kinds)
                return [*self._worth(points, "for each"), *clause(FIELD, *words("with"), animal)]
            case PerUnfinished(points, deck_name):
                return [
                    *self._worth(points, "for each"),
                    *aside("unfinished", token(self._looks.decks[deck_name])),
                ]
            case _:
                assert_never(line)

    def _worth(self, points: Expression, joint: str) -> Signs:
        return [*closed(self.numbers.points(points)), *words(joint)]

    def _ability(self, ability: Ability) -> Signs:
        match ability:
            case Trigger(effect=effect):
                return [BOLT, *prose(f"{occasion_english(ability)}:"), *clause(*self.of(effect))]
            case Action(effect=effect):
                return [*prose(f"{timing_english(ability)}:"), *clause(*self.of(effect))]
            case StandIn(piece, meant, whens, skips_here):
                first = kinds_sign(self._looks, piece)
                second = between(words("or"), ([kinds_sign(self._looks, each)] for each in meant))
                joint = words("counts as any other" if (piece,) == meant else "counts as")
                but = aside("but not for pieces that must lie on a tile") if skips_here else []
                return [first, *joint, *second, *aside(f"when {listing(whens, 'or')}"), *but]
            case RuleChange():
                return rule_signs(self._rules, ability)
            case _:
                assert_never(ability)
