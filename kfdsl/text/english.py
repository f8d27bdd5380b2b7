"""Any construct in English, for a player: with no capital and no full stop."""

from itertools import pairwise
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
    village_effects,
    visits,
)
from kfdsl.language.ast.abilities import Occasion
from kfdsl.language.ast.footprint import Where
from kfdsl.language.ast.goods import Manner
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
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import listing, spoken
from kfdsl.text.numbers import amount, condition, number, passing, tiles, tiles_of
from kfdsl.text.phrases import (
    POINT,
    STEP,
    TILE,
    TIME,
    WORKER,
    Clause,
    Noun,
    Person,
    Phrase,
    exceptions,
    pieces_noun,
    with_article,
    words,
)
from kfdsl.text.rules import ability_english


def english(construct: AnyConstruct, sort: Sort = Sort.TILE) -> str:
    """`sort` is that of the thing on which it is printed."""
    if isinstance(construct, Effect):
        return _command(construct, Person.YOU)
    if isinstance(construct, Score):
        return _score(construct)
    if isinstance(construct, Ability):
        return _ability(construct, sort)
    if isinstance(construct, GoodsPart):
        return _goods(construct, Person.YOU).text
    if isinstance(construct, Expression):
        return number(construct)
    if isinstance(construct, TileFilter):
        return passing(construct, several=True)
    return _among(construct) if isinstance(construct, steps.TileChoice) else _step(construct)


def _effect(effect: Effect, person: Person) -> Clause | Phrase:
    """A Clause for an effect that one verb says, and otherwise a Phrase that speaks to "you"."""
    you = person if person is Person.IN_FIELD else Person.YOU
    match effect:
        case exchanges.Produce(bundle, where):
            return _moving("produce", bundle, _landing(bundle, where, person), person)
        case exchanges.Pay(bundle, where):
            return _moving("pay", bundle, _source(bundle, person) if where is Where.HERE else "", person)
        case exchanges.Take(bundle, where):
            source = _source(bundle, person) if where is Where.HERE else "from a rival"
            return _moving("take", bundle, source, person)
        case exchanges.Give(bundle, payee, wanted):
            back = f"in exchange for {_goods(wanted, person).closed}" if wanted else ""
            return _moving("give", bundle, words("to", payee.replace("player", "neighbour"), back), person)
        case scores.Gain(points):
            if points.constant is not None and points.constant < 0:
                return Clause("lose", f"{-points.constant} {POINT[points.constant != -1]}")
            gained = amount(points, POINT, person)
            return Clause("gain", gained.text, not gained.is_open)
        case village_effects.Transport(count):
            return Clause("transport", f"resources up to {amount(count, STEP, person).text}")
        case village_effects.Upgrade(count, free):
            many = amount(count, TILE, person)
            return Clause("upgrade", f"up to {many.closed} for free" if free else f"up to {many.text}")
        case control.Then():
            return Phrase(_in_order(effect, you), is_open=True)
        case control.Or(options):
            return _one_of(options, you)
        case control.If(then, test, otherwise):
            first = _command(then, you) if isinstance(then, control.Then | control.Or) else _link(then, you)
            rest = f"; otherwise {_command(otherwise, you)}" if otherwise else ""
            return Phrase(f"if {condition(test, you)}, {first}{rest}", is_open=True)
        case control.May(inner):
            return Phrase(f"if you wish, {_command(inner, you)}", is_open=True)
        case control.UpTo(rounds, inner):
            return Phrase(f"up to {amount(rounds, TIME, you).closed}, {_command(inner, you)}", is_open=True)
        case actors.EachRival(inner):
            return _done_by("each rival", inner)
        case actors.EachPlayer(inner):
            return _done_by("each player", inner)
        case actors.Owner(inner):
            return _done_by("the tile's owner", inner)
        case actors.ARival(inner):
            return _done_by("a rival of your choice", inner)
        case actors.Neighbour(side, inner):
            return _done_by(f"the player to your {side}", inner)
        case actors.User(inner):
            return _done_by("whoever used it", inner)
        case control.EachField(fewest, kinds, inner):
            herd = f"with at least {fewest} {pieces_noun(kinds)[fewest != 1]}" if kinds else ""
            deed = _command(inner, Person.IN_FIELD)
            return Phrase(f"{words('for each field', herd)}, {deed}", is_open=True)
        case control.CopyUse(filter, whose):
            other = tiles_of(whose, filter, person) if whose else tiles(filter, "of this village")
            return Clause("copy", f"the use of any other {other.one}")
        case village_effects.TransportMore(count):
            return Clause("transport", amount(count, STEP.between("more", ""), person).text)
        case items.Obtain(lot):
            obtained = _goods(lot, person)
            return Clause("produce", obtained.text, not obtained.is_open)
        case items.Discard(lot):
            return Clause("discard", _goods(lot, person).text)
        case items.DiscardThis():
            return Clause("discard", "this card")
        case items.SwapBoat():
            return Clause("swap", "this boat for one that is not in the game")
        case auction.ReturnBid(is_own):
            return Clause("return", f"{person.possessive if is_own else 'the leading'} bid on this tile")
        case auction.NeutralBid(
            expressions.Operation(measures.HighestBid(), "+", expressions.Number(by)), None
        ):
            return Clause("top", f"the leading bid on this tile by {by}, with a neutral bid")
        case auction.NeutralBid(workers, colour):
            bid = amount(workers, pieces_noun(colour) if colour else WORKER, person).closed
            return Clause("place", f"a neutral bid of {bid} on this tile")
        case auction.WinTile():
            return Clause("win", "this tile at once")
        case auction.SettleTile():
            return Clause("settle", "the bids on this tile at once")
        case auction.BecomeStartPlayer():
            return Clause("become", "the start player")
        case auction.OfferNow(count, deck_name, _, among):
            return Clause(
                "offer",
                words(
                    amount(count, TILE, person).closed, f"from the {spoken(deck_name)} deck", _among(among)
                ),
            )
        case village_effects.Rebuild():
            return Clause("move", "this tile within its village")
        case village_effects.Downgrade():
            return Clause("turn", "this tile back to its front")
        case village_effects.RemoveTile():
            return Clause("remove", "this tile from the game")
        case visits.ChooseTile(whose, filter, inner, is_random):
            tile = with_article(tiles_of(whose, filter, you).one)
            return Phrase(
                f"{'pick at random' if is_random else 'choose'} {tile}: {english_there(inner)}", is_open=True
            )
        case visits.EachTile(whose, filter, inner):
            return Phrase(
                f"for each {tiles_of(whose, filter, you).one}: {english_there(inner)}", is_open=True
            )
        case _:
            assert_never(effect)


def english_there(effect: Effect) -> str:
    """An effect that is carried out on a tile that has just been picked."""
    return _command(effect, Person.YOU).replace("this tile", "that tile")


def _landing(bundle: goods.Bundle, where: Where, person: Person) -> str:
    return {
        Where.USUAL: "",
        Where.HERE: _lying(bundle, person),
        Where.HOME: f"on {person.possessive} home",
        Where.ANYWHERE: f"on any tile of {person.possessive} village",
    }[where]


def _source(bundle: goods.Bundle, person: Person) -> str:
    return person.place((lot.kinds for lot in bundle.lots), "from", "from")


def _moving(verb: str, bundle: goods.Bundle, place: str, person: Person) -> Clause:
    pieces = _goods(bundle, person)
    is_one_thing = len(bundle.lots) == 1 and not (place or pieces.is_open)
    return Clause(verb, f"{pieces.closed} {place}" if place else pieces.text, is_one_thing)


def _command(effect: Effect, you: Person) -> str:
    said = _effect(effect, you)
    return said.command() if isinstance(said, Clause) else said.text


def _link(effect: Effect, you: Person) -> str:
    """The words for an effect that is part of a longer one."""
    said = _effect(effect, you)
    return said.command() if isinstance(said, Clause) else said.closed


def _in_order(chain: control.Then, you: Person) -> str:
    text = _link(chain.steps[0], you)
    if len(chain.steps) == 1:
        return f"{text} if you can"
    for before, step in pairwise(chain.steps):
        joint = ", then"
        if before.is_price and not step.is_price:
            has_one_verb = isinstance(step, control.Or) and not _one_of(step.options, you).is_open
            joint = " to" if step.is_simple or has_one_verb else ", and if you do,"
        needs_no_brackets = step is chain.steps[-1] and (isinstance(step, control.Or) or not step.is_chain)
        text += f"{joint} {_command(step, you) if needs_no_brackets else _link(step, you)}"
    return text


def _one_of(options: tuple[Effect, ...], you: Person) -> Phrase:
    said = [_effect(option, you) for option in options]
    clauses = [clause for clause in said if isinstance(clause, Clause) and clause.is_one_thing]
    if len(clauses) == len(options) and len({clause.verb for clause in clauses}) == 1:
        return Phrase(f"{clauses[0].verb} {listing([clause.rest for clause in clauses], 'or')}")
    links = [one.command() if isinstance(one, Clause) else one.closed for one in said]
    return Phrase(f"either {' or '.join(links)}", is_open=True)


def _done_by(subject: str, effect: Effect) -> Phrase:
    said = _effect(effect, Person.OTHER)
    if isinstance(said, Clause):
        return Phrase(said.done_by(subject))
    return Phrase(f"{subject} does this: {said.text}", is_open=True)


def _goods(part: GoodsPart, person: Person) -> Phrase:
    match part:
        case goods.Kinds():
            return Phrase(pieces_noun(part).many)
        case goods.Lot():
            return lot_english(part, f"of {person.possessive} choice", person)
        case goods.DeckLot(count, is_random, deck_name):
            return amount(
                count, Noun.regular(words("random" if is_random else "", spoken(deck_name))), person
            )
        case goods.Bundle(lots, others):
            return _listed([_goods(lot, person) for lot in lots] + [_goods(lot, person) for lot in others])
        case _:
            assert_never(part)


def _listed(phrases: list[Phrase]) -> Phrase:
    return phrases[0] if len(phrases) == 1 else Phrase(listing([phrase.closed for phrase in phrases]))


def lot_english(lot: goods.Lot, choice: str, person: Person = Person.YOU, say_one: bool = True) -> Phrase:
    """`choice` is how to say that the kinds are free to pick. Without `say_one`, a 1 is left out."""
    name = lot.kinds.name
    if lot.amount is None:
        nouns = words("random" if lot.manner is Manner.RANDOM else "", name.nouns)
        kind = "of one kind" if lot.manner is Manner.SAME else ""
        return Phrase(words("all", nouns, kind, exceptions(lot.kinds)))
    before, after = {
        Manner.NAMED: ("", ""),
        Manner.RANDOM: ("random", ""),
        Manner.ANY: ("", choice),
        Manner.SAME: ("", "of one kind"),
        Manner.DIFFERENT: ("different", ""),
    }[lot.manner]
    noun = Noun(name.noun, name.nouns).between(before, words(after, exceptions(lot.kinds)))
    return Phrase(noun.one) if lot.amount.constant == 1 and not say_one else amount(lot.amount, noun, person)


def _score(line: Score) -> str:
    match line:
        case scores.Points(points):
            return amount(points, POINT).text + (", without using them up" if _is_like_per(points) else "")
        case scores.Per(points, bundle, here, cap, test):
            clauses = [words(_worth(points), _for_each(bundle, here))]
            clauses += [f"at most {amount(cap, TIME).closed}"] if cap else []
            clauses += [f"if {condition(test)}"] if test else []
            return ", ".join(clauses)
        case scores.Once(points, bundle, here):
            pieces = _listed([lot_english(lot, "") for lot in bundle.lots]).closed
            return words(_worth(points), "for", pieces, _lying(bundle) if here else "") + ", once"
        case scores.PerField(points, kinds):
            return f"{_worth(points)} for each field with {pieces_noun(kinds).many}"
        case scores.PerUnfinished(points, deck_name):
            return f"{_worth(points)} for each unfinished {spoken(deck_name)}"
        case _:
            assert_never(line)


def _is_like_per(points: Expression) -> bool:
    """Whether it gives points for each of some pieces, as a line that uses them up does."""
    match points:
        case measures.CountPieces():
            return True
        case expressions.Conditional(then, _, otherwise):
            return _is_like_per(then) or bool(otherwise and _is_like_per(otherwise))
        case expressions.Operation(left, "+" | "*" | "/", right) | expressions.MinMax(_, (left, right)):
            pairs = ((left, right), (right, left))
            return any((fixed.constant or 0) > 0 and _is_like_per(count) for fixed, count in pairs)
    return False


def _worth(points: Expression) -> str:
    """The words for a line's points, in brackets where they could run into the "for each" after them."""
    worth = amount(points, POINT).text
    return worth if points.constant is not None or isinstance(points, measures.NamedNumber) else f"({worth})"


def _for_each(bundle: goods.Bundle, here: bool) -> str:
    if len(bundle.lots) > 1:
        each = f"each set of {_listed([lot_english(lot, '') for lot in bundle.lots]).text}"
    else:
        lot = bundle.lots[0]
        each = f"every {lot_english(lot, '', say_one=lot.manner is Manner.DIFFERENT).closed}"
    return words("for", each, _lying(bundle) if here else "")


def _lying(bundle: goods.Bundle, person: Person = Person.YOU) -> str:
    return person.place(lot.kinds for lot in bundle.lots)


def _ability(ability: Ability, sort: Sort) -> str:
    match ability:
        case abilities.RuleChange():
            return ability_english(
                ability, "the tile that has this" if sort is Sort.ATTACHMENT else "this tile"
            )
        case abilities.StandIn(piece, meant, whens, skips_here):
            first = _any_of(piece, "any")
            second = listing([_any_of(one, "any other" if one == piece else "any") for one in meant], "or")
            but = ", but not for pieces that must lie on a tile" if skips_here else ""
            return f"{first} stands in for {second} when {listing(whens, 'or')}{but}"
        case abilities.Trigger():
            said = f"{occasion_english(ability, sort)}, {english(ability.effect)}"
            return said.replace("in this use", "in this bid") if ability.occasion is Occasion.BID else said
        case abilities.Action(_, effect):
            return f"{timing_english(ability)}, you may {english(effect)}"
        case _:
            assert_never(ability)


def _any_of(kinds: goods.Kinds, determiner: str) -> str:
    return words(determiner if kinds.name.is_family else "", pieces_noun(kinds).one)


def timing_english(action: abilities.Action) -> str:
    if action.limit is None:
        return action.timing
    most = (
        "once"
        if action.limit.constant == 1 and action.is_for_a_season
        else f"at most {amount(action.limit, TIME).text}"
    )
    return f"{action.timing} ({most} a season)" if action.is_for_a_season else f"{action.timing} ({most})"


def occasion_english(trigger: abilities.Trigger, sort: Sort = Sort.TILE) -> str:
    return words(_occasion(trigger, sort), "(once a season)" if trigger.is_once_a_season else "")


def _occasion(trigger: abilities.Trigger, sort: Sort) -> str:
    own = "the tile that has this" if sort is Sort.ATTACHMENT else f"this {sort}"
    tile = own if trigger.on_tile else "a tile of yours"
    match trigger.occasion:
        case Occasion.WIN:
            return f"when you get this {sort}" if trigger.on_tile else "when you get a tile"
        case Occasion.USE:
            return f"whenever you use {tile}"
        case Occasion.RIVAL_USE:
            return f"whenever a rival uses {tile}"
        case Occasion.UPGRADE:
            return f"when you upgrade {tile}"
        case Occasion.TAKE_BOAT:
            return "whenever you take a boat or its cargo"
        case Occasion.PRODUCE:
            return f"whenever you produce {english(trigger.kinds) if trigger.kinds else 'anything'}"
        case Occasion.OUTBID:
            return "whenever you are outbid"
        case Occasion.SEASON_START:
            return "at the start of each season"
        case Occasion.SEASON_END:
            return "at the end of each season"
        case Occasion.WIN_BID:
            return f"whenever your bid wins {own if trigger.on_tile else 'a tile'}"
        case Occasion.TAKE_THIS_CARGO:
            return "when you take this boat's cargo"
        case Occasion.VILLAGE_USE:
            return f"whenever anyone uses {with_article(tiles(trigger.filter, 'of your village').one)}"
        case Occasion.RIVAL_VILLAGE_USE:
            return f"whenever a rival uses {with_article(tiles(trigger.filter, 'of your village').one)}"
        case Occasion.OWN_USE:
            return f"whenever you use {with_article(tiles(trigger.filter, 'anywhere').one)}"
        case Occasion.VILLAGE_UPGRADE:
            return f"whenever you upgrade {with_article(tiles(trigger.filter, 'of your village').one)}"
        case Occasion.BID:
            return "whenever you bid"
        case Occasion.PASS:
            return "whenever you pass"
        case Occasion.BUILD:
            return "whenever you place a tile"
        case _:
            assert_never(trigger.occasion)


def _step(step: Step) -> str:
    match step:
        case steps.PlainStep():
            return step.words
        case steps.SetOutBoats(boats, among):
            return words("set out", amount(boats, Noun.regular("boat")).text, _among(among))
        case steps.LayOut(cards, deck_name):
            return f"lay out {amount(cards, Noun.regular(f'open {spoken(deck_name)}')).text} anew"
        case steps.DeckStep():
            return words(
                "fill each hand up to" if isinstance(step, steps.FillHands) else step.verb,
                amount(step.tiles, TILE).closed,
                f"from the {spoken(step.deck_name)} deck",
                _among(step.among),
            )
        case steps.Do(routine):
            return spoken(routine)
        case steps.ForEveryone(effect):
            return _done_by("each player", effect).text
        case steps.ByStartPlayer(effect):
            return _done_by("the start player", effect).text
        case _:
            assert_never(step)


def _among(choice: steps.TileChoice) -> str:
    only = [f"only {tiles(choice.only).many}"] if choice.only else []
    first = [f"{tiles(choice.preferred).many} first"] if choice.preferred else []
    return f"({', '.join(only + first)})" if only or first else ""
