"""What the judge found, in plain sentences and as JSON."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import isfinite
from typing import Any

from kfdsl.lab.judge.findings import Finding, Judgement, Judgements, Suggestion
from kfdsl.lab.judge.scale import Peer
from kfdsl.lab.judge.sequential import Band, Interval
from kfdsl.support.spelling import counted, listing, spoken

CAVEAT = "A lead is in points, over the rivals' mean. Bots measured all this, so confirm it in a playtest."
_LIKE = 2
_NOTICEABLE_POINTS = 8
_HEADLINES = {
    "warps": "warps the game",
    "strong": "is too strong",
    "weak": "is too weak",
    "fair": "is fair",
    "undecided": "is undecided",
}
_OF_THE_GAME = {
    "warps": "is warped",
    "differs": "differs from its parent",
    "same": "plays like its parent",
    "undecided": "is undecided",
}
_FIGURES = {
    "score": "the mean score",
    "spread": "the spread of the scores",
    "uses": "the number of uses",
    "bids": "the number of workers in winning bids",
}


def name_of(judgement: Judgement) -> str:
    return " with ".join(tile.name for tile in judgement.tiles) or "The game"


def headline(judgement: Judgement) -> str:
    said = (_HEADLINES if judgement.tiles else _OF_THE_GAME)[judgement.verdict]
    players, counts = players_of(judgement), [each.players for each in judgement.findings]
    if judgement.has_fault and counts and players and players != counts[0]:
        said += f" with {counted(players, 'player')}"
    return f"{name_of(judgement)} {said}."


def players_of(judgement: Judgement) -> int | None:
    """The count at which the worst was found."""
    worst = (judgement.culprit or judgement).worst
    return worst and worst.players


def finding_line(judgement: Judgement, finding: Finding) -> str:
    """One finding by itself, to be shown as soon as it is sure."""
    subject = f"{name_of(judgement)}, {counted(finding.players, 'player')}"
    return f"{subject}: {_measured(judgement, finding)}: {finding.verdict}."


def reason(judgement: Judgement) -> str:
    """Why the verdict is what it is."""
    worst = judgement.worst
    if judgement.culprit:
        return f"It turns on {name_of(judgement.culprit)}. {reason(judgement.culprit)}"
    if judgement.verdict == "undecided" and judgement.obstacle:
        return judgement.obstacle
    if judgement.verdict == "undecided" and judgement.undone:
        return _undone(judgement)
    if worst is None:
        return "Nothing could be measured."
    if judgement.verdict == "same":
        return "No seat is favoured, and scores, bids and uses are much as they were."
    said = f"with {counted(worst.players, 'player')}, {_measured(judgement, worst)}"
    doubt = " That is too near a limit to be sure." if worst.verdict == "undecided" else ""
    return f"{said[0].upper()}{said[1:]}{_limits(judgement, worst)}.{doubt}"


def _measured(judgement: Judgement, finding: Finding) -> str:
    amount, tiles = _amount(finding.interval), judgement.tiles
    if finding.figure in _FIGURES:
        figure = _FIGURES[finding.figure]
        return f"it changes {figure} by {amount}" if tiles else f"{figure} changes by {amount}"
    if not tiles:
        return f"the lead of {finding.figure.replace('place', 'starting place')} is {amount}"
    roles = finding.experiment.rules.roles
    if finding.measure == "owning":
        who = "owning both" if tiles[1:] else "owning it"
    else:
        ways = {roles.home: "being dealt it", roles.boat: "taking it every season"}
        who = ways.get(tiles[0].deck, "having it to oneself")
    return f"{who} gives a lead of {amount}"


def _limits(judgement: Judgement, finding: Finding) -> str:
    (low, high, _), tiles = finding.band, judgement.tiles
    if finding.figure != "lead":
        return f", where up to {high:.1f} either way would raise no alarm"
    deck = spoken(finding.experiment.rules.decks[tiles[0].deck].id)
    fair = f"{low:.1f} to {high:.1f}" if isfinite(low) else f"up to {high:.1f}"
    return f", where fair {'for the two' if tiles[1:] else f'in the {deck} deck'} is {fair}" * isfinite(high)


def _undone(judgement: Judgement) -> str:
    never = listing([*dict.fromkeys(judgement.undone)], "or")
    never = never.replace(" it", " one of them", 1) if judgement.tiles[1:] else never
    return f"The bots never {never}, so that is not measured."


def details(judgement: Judgement) -> Iterator[str]:
    """What else a designer may want to know, after the reason and the advice."""
    usual, tiles = judgement.usual, judgement.tiles
    if like := listing([f"{peer.name} ({peer.worth:.1f})" for peer in nearest(judgement)]):
        yield f"The nearest in its deck: {like}."
    if judgement.undone and _undone(judgement) != reason(judgement):
        yield _undone(judgement)
    if len(tiles) == 1 and tiles[0].has_use and "own uses" in usual:
        yield f"Its owner used it {usual['own uses']:.1f} times a game, and rivals {usual['rival uses']:.1f}."
    if len(tiles) == 1 and tiles[0].back and "upgraded" in usual:
        yield f"It was upgraded in {usual['upgraded']:.0%} of the games."
    if "price" in usual:
        yield f"At auction it sold in {usual['won']:.0%} of games, for about {usual['price']:.1f} workers."
    if gain := rivals_gain(judgement):
        change = f"{abs(gain):.0f} points {'more' if gain > 0 else 'less'}"
        yield f"It changes everyone's game: each rival scores about {change} than usual."
    if counts := sorted({each.players for each in judgement.findings}):
        players = f"{listing(list(map(str, counts)))} player{'s' * (counts != [1])}"
        yield f"That is from {counted(judgement.games, 'game')} of {players}."


def worth_of(judgement: Judgement) -> Finding | None:
    """The finding that says what the tiles are worth: that of owning them, if it can, where it is worst."""
    leads, players = [each for each in judgement.findings if each.figure == "lead"], players_of(judgement)
    return min(leads, key=lambda each: (each.players != players, each.measure != "owning"), default=None)


def nearest(judgement: Judgement) -> list[Peer]:
    leads = [each for each in judgement.findings if each.figure == "lead"]
    worth = min(leads, key=lambda each: each.measure != "owning").interval.mean if leads else 0
    others = [peer for peer in judgement.peers if peer.id != judgement.tiles[0].id]
    return sorted(others, key=lambda peer: abs(peer.worth - worth))[:_LIKE]


def rivals_gain(judgement: Judgement) -> float | None:
    usual = judgement.usual
    gain = usual["rivals"] - usual["score without"] if {"rivals", "score without"} <= usual.keys() else 0
    return round(gain, 2) if abs(gain) > max(_NOTICEABLE_POINTS, usual.get("score without", 0) / 5) else None


def advice(judgement: Judgement) -> str | None:
    if not judgement.suggestion:
        return "No change of one number was found that surely mends it." if judgement.was_tuned else None
    change, after, verdict = judgement.suggestion
    whose = f"{change.tile.name}'s" if judgement.tiles[1:] else "its"
    how = f'change {whose} {" ".join(change.field)} from "{change.line}" to "{change.new_line}"'
    how = f"give it a score of {change.number}" if change.is_missing_score else how
    if verdict == "fair":
        return f"To make it fair, {how}. That figure is then {_amount(after)}."
    return f"To mend that, {how}. That figure is then {_amount(after)}, but the verdict is {verdict}."


def change_label(suggestion: Suggestion) -> str:
    change = suggestion.change
    if change.is_missing_score:
        return f"Give it {counted(change.number, 'point')}"
    return f"Change {change.old_number} to {change.number}"


def closing_lines(answer: Judgements) -> Iterator[str]:
    if answer.untried_pairs:
        yield f"{counted(answer.untried_pairs, 'more pair')} could feed each other: to try one, name both."
    yield CAVEAT


def range_lines(by_value: Mapping[int, Judgement]) -> Iterator[str]:
    fair = [str(value) for value in fair_values(by_value)]
    found = f"is fair at {listing(fair)}" if fair else "is not surely fair at any of these values"
    yield f"{name_of(next(iter(by_value.values())))} {found}."
    for value, each in by_value.items():
        yield f"{value}: {each.verdict}. {reason(each)}"


def fair_values(by_value: Mapping[int, Judgement]) -> list[int]:
    return [value for value, judgement in by_value.items() if judgement.verdict == "fair"]


def answer_as_json(answer: Judgements) -> dict[str, Any]:
    return {
        "game": answer.game and as_json(answer.game),
        "tiles": [as_json(each) for each in answer.tiles],
        "pairs": [as_json(each) for each in answer.pairs],
    }


def as_json(judgement: Judgement) -> dict[str, Any]:
    ids, worth, suggestion = [tile.id for tile in judgement.tiles], worth_of(judgement), judgement.suggestion
    row: dict[str, Any] = {"tiles": ids} if ids[1:] else {"tile": ids[0]} if ids else {}
    row |= {"verdict": judgement.verdict, "players": players_of(judgement), "reason": reason(judgement)}
    if ids:
        row |= _figures("worth", worth and worth.interval) | _limits_json(worth and worth.band)
        row["like"], row["rivals_gain"] = [peer.id for peer in nearest(judgement)], rivals_gain(judgement)
        row["suggestion"] = suggestion and {"set": suggestion.change.setting} | _figures(
            "worth", suggestion.interval
        )
    findings = [
        {"measure": each.measure, "players": each.players, "verdict": each.verdict}
        | _figures("mean", each.interval)
        | _limits_json(each.band)
        for each in judgement.findings
    ]
    return row | {"games": judgement.games, "findings": findings}


def range_as_json(by_value: Mapping[int, Judgement]) -> dict[str, Any]:
    """A range's verdicts as JSON, headed by the middle fair value, or by the middle value if none is fair."""
    fair = fair_values(by_value)
    values = fair or list(by_value)
    rows = {value: {"value": value, **as_json(each)} for value, each in by_value.items()}
    return rows[values[len(values) // 2]] | {"fair_values": fair, "values": list(rows.values())}


def _figures(mean: str, interval: Interval | None) -> dict[str, Any]:
    figures = [round(figure, 2) for figure in interval] if interval else [None] * 3
    return dict(zip((mean, "low", "high"), figures, strict=True))


def _limits_json(band: Band | None) -> dict[str, Any]:
    low, high = (round(limit, 1) if isfinite(limit) else None for limit in band[:2]) if band else (None, None)
    return {"weak_below": low, "strong_above": high}


def _amount(interval: Interval) -> str:
    return f"{interval.mean:z.1f} ({interval.low:z.1f} to {interval.high:z.1f})"
