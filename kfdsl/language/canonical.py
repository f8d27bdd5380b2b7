"""The one spelling of each construct, which reads back as an equal object."""

from typing import assert_never

from kfdsl.language.ast import (
    abilities,
    actors,
    auction,
    control,
    exchanges,
    expressions,
    goods,
    items,
    measures,
    scores,
    steps,
    tile_filters,
    village_effects,
    visits,
)
from kfdsl.language.ast.base import Binding
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.unions import (
    Ability,
    AnyConstruct,
    Effect,
    Expression,
    GoodsPart,
    Score,
    Step,
    TileFilter,
)


def canonical(construct: AnyConstruct) -> str:
    if isinstance(construct, Expression):
        return _expression(construct)
    if isinstance(construct, Effect):
        return _effect(construct)
    if isinstance(construct, GoodsPart):
        return _goods(construct)
    if isinstance(construct, TileFilter):
        return _filter(construct)
    if isinstance(construct, Score):
        return _score(construct)
    if isinstance(construct, Ability):
        return _ability(construct)
    return _among(construct) if isinstance(construct, steps.TileChoice) else _step(construct)


def _words(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def _inside(formula: Expression | TileFilter, binding: int = Binding.ATOM) -> str:
    """A formula's text, in brackets if it holds together less tightly than its place needs."""
    return canonical(formula) if formula.binding >= binding else f"({canonical(formula)})"


def _link(effect: Effect) -> str:
    has_open_filter = isinstance(effect, auction.OfferNow) and any(effect.among.parts())
    return f"({_effect(effect)})" if effect.is_chain or has_open_filter else _effect(effect)


def _where(filter: TileFilter | None) -> str:
    return f" where {_filter(filter)}" if filter else ""


def _here(here: bool) -> str:
    return " here" if here else ""


def _effect(effect: Effect) -> str:
    match effect:
        case exchanges.Produce(bundle, where):
            return _words("produce", _goods(bundle), where)
        case exchanges.Pay(bundle, where):
            return _words("pay", _goods(bundle), where)
        case exchanges.Take(bundle, where):
            return _words("take", _goods(bundle), "from here" if where is Where.HERE else where)
        case exchanges.Give(bundle, payee, wanted):
            return _words("give", _goods(bundle), "to", payee, f"for {_goods(wanted)}" if wanted else "")
        case scores.Gain(points):
            amount = _inside(points)
            return f"gain {amount} {'point' if amount == '1' else 'points'}"
        case village_effects.Transport(number):
            return f"transport {_inside(number)}"
        case village_effects.Upgrade(number, free):
            return _words("upgrade", _inside(number), "free" if free else "")
        case control.Then(links):
            return " then ".join(map(_link, links))
        case control.Or(options):
            return " or ".join(map(_link, options))
        case control.If(then, condition, otherwise):
            text = f"{_link(then)} if {_inside(condition, Binding.OR)}"
            if isinstance(otherwise, control.If):
                return f"{text} else {_effect(otherwise)}"
            return f"{text} else {_link(otherwise)}" if otherwise else text
        case control.May(inner):
            return f"may ({_effect(inner)})"
        case control.UpTo(rounds, inner):
            return f"up to {_inside(rounds)} times ({_effect(inner)})"
        case actors.EachRival(inner):
            return f"each rival ({_effect(inner)})"
        case actors.EachPlayer(inner):
            return f"each player ({_effect(inner)})"
        case actors.Owner(inner):
            return f"owner ({_effect(inner)})"
        case actors.ARival(inner):
            return f"a rival ({_effect(inner)})"
        case actors.Neighbour(side, inner):
            return f"{side} player ({_effect(inner)})"
        case actors.User(inner):
            return f"user ({_effect(inner)})"
        case control.EachField(fewest, kinds, inner):
            herd = f"with {fewest} {_kinds(kinds, several=fewest != 1)}" if kinds else ""
            return _words("each field", herd, f"({_effect(inner)})")
        case control.CopyUse(filter, whose):
            return _words("use a tile", whose, f"where {_inside(filter, Binding.AND)}" if filter else "")
        case village_effects.TransportMore(number):
            return f"transport {_inside(number)} more"
        case items.Obtain(lot):
            return f"produce {_goods(lot)}"
        case items.Discard(lot):
            return f"pay {_goods(lot)}"
        case items.DiscardThis():
            return "discard this card"
        case items.SwapBoat():
            return "swap this boat"
        case auction.ReturnBid(is_own):
            return "return your bid" if is_own else "return the bid"
        case auction.NeutralBid(workers, colour):
            return _words("neutral bids", _inside(workers), _kinds(colour) if colour else "")
        case auction.WinTile():
            return "win this tile"
        case auction.SettleTile():
            return "settle this tile"
        case auction.BecomeStartPlayer():
            return "become start player"
        case auction.OfferNow(tiles, deck_name, _, among):
            return _words("offer", _inside(tiles), "from", deck_name, _among(among))
        case village_effects.Rebuild():
            return "rebuild this tile"
        case village_effects.Downgrade():
            return "downgrade this tile"
        case village_effects.RemoveTile():
            return "remove this tile"
        case visits.ChooseTile(whose, filter, inner, is_random):
            tile = _words("choose a", "random" if is_random else "", "tile", whose)
            return f"{tile}{_where(filter)} ({_effect(inner)})"
        case visits.EachTile(whose, filter, inner):
            return f"{_words('each tile', whose)}{_where(filter)} ({_effect(inner)})"
        case _:
            assert_never(effect)


def _kinds(kinds: goods.Kinds, several: bool = True) -> str:
    first = kinds.name.ids if several else kinds.name.id
    return " except ".join([first, *(name.id for name in kinds.excepted)])


def _any_of(kinds: goods.Kinds) -> str:
    return _words("any" if kinds.name.is_family else "", _kinds(kinds, several=False))


def _goods(part: GoodsPart) -> str:
    match part:
        case goods.Kinds():
            return _kinds(part)
        case goods.Lot(amount, manner, kinds):
            number = _inside(amount) if amount else "all"
            return _words(number, manner, _kinds(kinds, several=number != "1"))
        case goods.DeckLot(number_of, is_random, deck_name):
            return _words(_inside(number_of), "random" if is_random else "", deck_name)
        case goods.Bundle(lots, others):
            return " and ".join([*map(_goods, lots), *map(_goods, others)])
        case _:
            assert_never(part)


def _score(line: Score) -> str:
    match line:
        case scores.Points(points):
            return _expression(points)
        case scores.Per(points, bundle, here, cap, condition):
            return _words(
                f"{_inside(points, Binding.SUM)} per {_goods(bundle)}{_here(here)}",
                f"at most {_inside(cap)} times" if cap else "",
                f"if {_inside(condition, Binding.OR)}" if condition else "",
            )
        case scores.Once(points, bundle, here):
            return f"{_inside(points, Binding.SUM)} for {_goods(bundle)}{_here(here)}"
        case scores.PerField(points, kinds):
            return f"{_inside(points, Binding.SUM)} per field with {_kinds(kinds)}"
        case scores.PerUnfinished(points, deck_name):
            return f"{_inside(points, Binding.SUM)} per unfinished {deck_name}"
        case _:
            assert_never(line)


def _expression(expression: Expression) -> str:
    match expression:
        case expressions.Number(number):
            return str(number)
        case expressions.Param(name=name) | expressions.RuleWord(words=name):
            return name
        case expressions.Operation(left, sign, right):
            binding = expression.binding
            on_the_left = binding + 1 if binding is Binding.COMPARISON else binding
            return f"{_inside(left, on_the_left)} {sign} {_inside(right, binding + 1)}"
        case expressions.Negative(operand):
            return f"-{_inside(operand, Binding.SIGNED)}"
        case expressions.Not(condition):
            return f"not {_inside(condition, Binding.NOT)}"
        case expressions.Conditional(then, condition, otherwise):
            text = f"{_inside(then, Binding.OR)} if {_inside(condition, Binding.OR)}"
            return f"{text} else {_expression(otherwise)}" if otherwise else text
        case expressions.MinMax(extreme, numbers):
            return f"{extreme}({', '.join(map(_expression, numbers))})"
        case expressions.Lookup(key, entries):
            return f"table({', '.join(map(_expression, (key, *entries)))})"
        case measures.Players():
            return "players"
        case measures.SeasonIs(name):
            return f"season is {name}"
        case measures.CountPieces(kinds, here):
            return f"count({_kinds(kinds)}{_here(here)})"
        case measures.CountTiles(filter):
            return f"count(tiles{_where(filter)})"
        case measures.CountPlaced(kinds):
            return f"count({_kinds(kinds)} placed)"
        case measures.CountCards(filter):
            return f"count(cards{_where(filter)})"
        case measures.CountAttachments(filter):
            return f"count(attachments{_where(filter)})"
        case measures.CountFields(kinds):
            return f"count(fields where {_kinds(kinds)})" if kinds else "count(fields)"
        case measures.NamedNumber(rule):
            return rule.id
        case measures.SeatNumber():
            return "seat"
        case measures.BoatOrder():
            return "boat_order"
        case measures.Roll(sides):
            return f"roll({sides})"
        case measures.Total(printed, _, verb, filter):
            return f"total({'printed ' if printed else ''}{verb}{_where(filter)})"
        case measures.LongestPath(way, start):
            return f"longest_path({way.name.lower()}{start and f', {start}'})"
        case measures.LongestLine():
            return "longest_line"
        case measures.Distance(way):
            return f"distance({way.name.lower()})"
        case measures.LongestLoop(way):
            return f"longest_loop({way.name.lower()})"
        case visits.CountTilesOf(whose, filter):
            return f"count(tiles {whose}{_where(filter)})"
        case measures.PlayersPassed():
            return "players_passed"
        case measures.HighestBid():
            return "highest_bid"
        case measures.VisiblePoints():
            return "points"
        case measures.Rank(measure):
            return f"rank({_expression(measure)})"
        case measures.BestRival(measure):
            return f"best_rival({_expression(measure)})"
        case _:
            assert_never(expression)


def _filter(filter: TileFilter) -> str:
    match filter:
        case tile_filters.Tagged(name) | tile_filters.IsTile(name):
            return name
        case tile_filters.Upgraded():
            return "upgraded"
        case tile_filters.Adjacent():
            return "adjacent"
        case tile_filters.InLine():
            return "in line"
        case tile_filters.Other():
            return "other"
        case tile_filters.HasBids():
            return "has bids"
        case tile_filters.Leading():
            return "leading"
        case tile_filters.Linked(way, to_here):
            return f"linked({way.name.lower()}, {'here' if to_here else 'home'})"
        case tile_filters.LinkedByField(to_here):
            return f"linked(field, {'here' if to_here else 'home'})"
        case tile_filters.Has(inner):
            return f"has({_filter(inner)})"
        case tile_filters.Produces(kinds):
            return f"produces({_kinds(kinds)})"
        case tile_filters.JoinedFilters(left, joint, right):
            return f"{_inside(left, filter.binding)} {joint} {_inside(right, filter.binding + 1)}"
        case tile_filters.OppositeFilter(inner):
            return f"not {_inside(inner, Binding.NOT)}"
        case _:
            assert_never(filter)


def _ability(ability: Ability) -> str:
    match ability:
        case abilities.RuleChange(rule, sign, value, here):
            return f"rule {rule.id} {sign} {_expression(value)}{_here(here)}"
        case abilities.StandIn(piece, meant, whens, skips_here):
            text = f"{_any_of(piece)} counts as {' or '.join(map(_any_of, meant))} when {' or '.join(whens)}"
            return f"{text} but not here" if skips_here else text
        case abilities.Trigger(occasion, kinds, effect, _, filter, is_once):
            head = _words(f"on {occasion}{_where(filter)}", _kinds(kinds) if kinds else "")
            return (
                f"{head} do ({_effect(effect)}) once a season" if is_once else f"{head} do {_effect(effect)}"
            )
        case abilities.Action(timing, effect, limit, is_for_a_season):
            most = f"at most {_inside(limit)} times" if limit else ""
            return _words(f"{timing} ({_effect(effect)})", most, "a season" if is_for_a_season else "")
        case _:
            assert_never(ability)


def _step(step: Step) -> str:
    match step:
        case steps.PlainStep():
            return step.words
        case steps.SetOutBoats(boats, among):
            return _words(f"set out {_inside(boats)} boats", _among(among))
        case steps.LayOut(cards, deck_name):
            return f"lay out {_inside(cards)} from {deck_name}"
        case steps.DeckStep():
            return _words(step.verb, _inside(step.tiles), "from", step.deck_name, _among(step.among))
        case steps.Do(routine):
            return f"do {routine}"
        case steps.ForEveryone(effect):
            # Reading a step drops one "each player", and takes a bare "offer" for the step.
            is_misread = isinstance(effect, actors.EachPlayer | auction.OfferNow)
            return _effect(actors.EachPlayer(effect) if is_misread else effect)
        case steps.ByStartPlayer(effect):
            return f"start player ({_effect(effect)})"
        case _:
            assert_never(step)


def _among(choice: steps.TileChoice) -> str:
    only, preferred = choice.only, choice.preferred
    return _words(
        f"where {_filter(only)}" if only else "", f"preferring {_filter(preferred)}" if preferred else ""
    )
