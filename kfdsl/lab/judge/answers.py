"""A judgement in plain sentences, and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any

from kfdsl.lab.judge.experiment import Round
from kfdsl.lab.judge.judging import Judgement
from kfdsl.lab.judge.sequential import Worth
from kfdsl.lab.judge.tuning import FairNumber
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import counted, listing, spoken

CAVEAT = "Worth is what a tile adds to its owner's lead. Bots measured it, so confirm it in a playtest."
_ATTACHMENT = "what an attachment is worth depends on its tile, so judge that tile with the same lines"
_HEADLINES = {
    "strong": "is too strong",
    "weak": "is too weak",
    "fair": "is fair",
    "undecided": "is undecided",
}


def headline(judgement: Judgement) -> str:
    return f"{judgement.tile.name} {_HEADLINES[judgement.verdict]}."


def reasons(judgement: Judgement) -> Iterator[str]:
    rules, tile, worth = judgement.rules, judgement.tile, judgement.worth
    if judgement.twin:
        which = "is one of" if judgement.twin == tile.name else f"says the same as {judgement.twin}, one of"
        yield f"It {which} the tiles that set the standard."
    if worth is None:
        why = f"with {judgement.players} players it is not won by a bid or as a boat"
        yield f"It was not measured: {_ATTACHMENT if tile.sort is Sort.ATTACHMENT else why}."
        return
    yield f"It is worth {_points(worth)}, over {counted(judgement.games, 'game')}."
    yield from _beside_its_deck(judgement, worth)
    yield _what_it_brought(judgement)
    if tile.deck in (rules.roles.boat, rules.roles.turn_order):
        yield "This is its worth in a village, without any cargo or place in the queue."
    if offers := [each for each in judgement.auctions if each.is_offered]:
        prices = [each.price for each in offers if each.price is not None]
        cost = f", for {fmean(prices):.1f} workers on average" if prices else ""
        yield f"At auction it was won in {len(prices)} of {counted(len(offers), 'offer')}{cost}."
    if gain := judgement.rivals_gain:
        change = f"{abs(gain):.0f} points {'more' if gain > 0 else 'less'}"
        yield f"It changes everyone's game: each rival scores about {change} than usual."


def _beside_its_deck(judgement: Judgement, worth: Worth) -> Iterator[str]:
    band, deck = judgement.band, spoken(judgement.rules.decks[judgement.tile.deck].id)
    if band is None:
        yield f"The {deck} deck has no other tile to set it beside."
        return
    side = band.side_of(worth.mean)
    known = listing([f"{peer.name} ({peer.worth:.1f})" for peer in judgement.like])
    nearest = f" {'It is like' if side == 'fair' else 'The nearest to it:'} {known}." if known else ""
    yield f"Fair in the {deck} deck is {band.weak_below:.1f} to {band.strong_above:.1f}.{nearest}"
    if judgement.verdict == "undecided":
        yield f"It looks {side}, but it is too near a limit to be sure."


def _what_it_brought(judgement: Judgement) -> str:
    mean = Round(*map(fmean, zip(*judgement.rounds, strict=True)))
    parts = [f"scored {mean.points:.1f} points"]
    if mean.pieces:
        parts.append(f"produced {mean.pieces:.1f} pieces")
    if judgement.tile.has_use:
        parts.append(f"was used {mean.own_uses:.1f} times by its owner and {mean.rival_uses:.1f} by rivals")
    upgraded = f" It was upgraded in {mean.upgraded:.0%} of the games." if judgement.tile.back else ""
    return f"In a game it {listing(parts)}.{upgraded}"


def advice(judgement: Judgement) -> str | None:
    if suggestion := judgement.suggestion:
        return (
            f"To make it fair, {_change_in_words(suggestion)}. It is then worth {_points(suggestion.worth)}."
        )
    if judgement.was_tuned:
        return "No change of one number was found that surely makes it fair."
    return None


def _change_in_words(suggestion: FairNumber) -> str:
    dial = suggestion.dial
    if dial.is_missing_score:
        return f"give it a score of {suggestion.number}"
    before, after = dial.line_at(dial.number), dial.line_at(suggestion.number)
    return f'change its {" ".join(dial.field)} from "{before}" to "{after}"'


def change_label(suggestion: FairNumber) -> str:
    if suggestion.dial.is_missing_score:
        return f"Give it {counted(suggestion.number, 'point')}"
    return f"Change {suggestion.dial.number} to {suggestion.number}"


def range_lines(by_value: Mapping[int, Judgement]) -> Iterator[str]:
    last, fair = list(by_value.values())[-1], [str(value) for value in fair_values(by_value)]
    found = f"is fair at {listing(fair)}" if fair else "is not surely fair at any of these values"
    yield f"{last.tile.name} {found}."
    for value, each in by_value.items():
        yield f"{value}: {each.verdict}, " + (
            f"worth {_points(each.worth)}" if each.worth else "not measured"
        )
    if last.band:
        yield f"Fair in its deck is {last.band.weak_below:.1f} to {last.band.strong_above:.1f}."


def fair_values(by_value: Mapping[int, Judgement]) -> list[int]:
    return [value for value, judgement in by_value.items() if judgement.verdict == "fair"]


def as_json(judgement: Judgement) -> dict[str, Any]:
    band, suggestion = judgement.band, judgement.suggestion
    return {
        "tile": judgement.tile.id,
        "verdict": judgement.verdict,
        **_worth_json(judgement.worth),
        "like": [peer.id for peer in judgement.like],
        "weak_below": band and band.weak_below,
        "strong_above": band and band.strong_above,
        "games": judgement.games,
        "rivals_gain": judgement.rivals_gain and round(judgement.rivals_gain, 2),
        "suggestion": suggestion
        and {"set": suggestion.setting(judgement.tile.id), **_worth_json(suggestion.worth)},
    }


def range_as_json(by_value: Mapping[int, Judgement]) -> dict[str, Any]:
    """A range's verdicts as JSON, headed by the middle fair value, or by the middle value if none is fair."""
    fair = fair_values(by_value)
    values = fair or list(by_value)
    rows = {value: {"value": value, **as_json(each)} for value, each in by_value.items()}
    return rows[values[len(values) // 2]] | {"fair_values": fair, "values": list(rows.values())}


def _worth_json(worth: Worth | None) -> dict[str, float | None]:
    figures = [round(figure, 2) for figure in worth] if worth else [None] * 3
    return dict(zip(("worth", "low", "high"), figures, strict=True))


def _points(worth: Worth) -> str:
    return f"{worth.mean:z.1f} points ({worth.low:z.1f} to {worth.high:z.1f})"
