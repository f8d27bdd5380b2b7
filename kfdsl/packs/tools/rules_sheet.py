"""A variant's rules sheet: what somebody who knows the game that it extends must be told before playing."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from kfdsl.engine.state.chance import Chance
from kfdsl.engine.state.evaluate import evaluate
from kfdsl.engine.state.state import Scope
from kfdsl.engine.state.table import Table
from kfdsl.language.ast.auction import NeutralBid
from kfdsl.language.ast.expressions import Negative, Number, is_condition
from kfdsl.language.ast.footprint import FIXED_FOR_A_SEASON
from kfdsl.language.ast.measures import NamedNumber
from kfdsl.language.ast.steps import Deal, DeckStep
from kfdsl.language.ast.tile_filters import Tagged
from kfdsl.language.ast.unions import Score, Step
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.named_rules import RULES
from kfdsl.model.pieces import Kind
from kfdsl.packs.tools.diff import Field, differences
from kfdsl.support.spelling import listing, plural, spoken
from kfdsl.text.english import english
from kfdsl.text.phrases import with_article
from kfdsl.text.rules import rule_statement
from kfdsl.text.tiles import describe, facts

_NEUTRAL_BIDS = (
    "a neutral bid is nobody's, and is placed only if it is a legal bid. Its workers come from the bag "
    "or the supply: unless a colour is named, in the tile's, or else in that of a worker drawn from the bag. "
    "If it wins, the tile leaves the game"
)


@dataclass(frozen=True, slots=True)
class Passage:
    """Some sentences, and the tiles, pieces or seasons that they are about, if they name none themselves."""

    subject: str
    text: str


@dataclass(frozen=True, slots=True)
class SheetSection:
    heading: str
    passages: tuple[Passage, ...]


def rules_sheet(parent: Ruleset, rules: Ruleset) -> list[SheetSection]:
    """The sections that have something to say. The first is headed with the variant's name."""
    about = f"a variant for {_players(rules.player_counts)}. Play as in “{parent.name}”, with these changes"
    gone = [tile.name for tile in parent.originals() if tile.id not in rules.tile_ids]
    sections = {
        "Set-up": _each(steps_in_english(rules, rules.setup, 0)),
        "Rules that differ": _each(_changed_rules(parent, rules)),
        "Pieces": _grouped(_changed_pieces(parent, rules)),
        "Seasons": _grouped(_changed_seasons(parent, rules)),
        "Changed tiles": _grouped(_changed_tiles(parent, rules)),
        "Left out": _each([listing(gone)] if gone else []),
    }
    named = {part.name for each in rules.sentences() for part in each.walk() if isinstance(part, Tagged)}
    tags = sum(1 << index for index, tag in enumerate(rules.tags) if tag in named)
    for deck in rules.decks:
        new = (
            tile for tile in rules.originals() if tile.deck == deck.index and tile.id not in parent.tile_ids
        )
        heading = f"New {spoken(deck.id)} {plural(deck.sort)}"
        sections[heading] = _grouped((tile.name, list(_new_tile(rules, tile, tags))) for tile in new)
    opening = SheetSection(rules.name, _each(filter(None, [about, rules.note])))
    return [opening, *(SheetSection(heading, passages) for heading, passages in sections.items() if passages)]


def for_everyone(rules: Ruleset) -> list[str]:
    """The pack's own abilities, score lines and named numbers, each as a sentence."""
    lines = [english(_with_its_value(rules, line)) for line in rules.score.values()]
    numbers = [rule for rule in rules.numbers if rule.index in rules.rules]
    return [
        *(sentences([english(ability)]) for ability in rules.abilities.values()),
        *(f"At the end, everyone scores {line}." for line in lines),
        *(sentences([rule_statement(rule, rules.rules[rule.index])]) for rule in numbers),
    ]


def sentences(clauses: Iterable[str]) -> str:
    return " ".join(f"{text[0].upper()}{text[1:]}{'' if text[-1] in '.!?。' else '.'}" for text in clauses)


def _each(clauses: Iterable[str]) -> tuple[Passage, ...]:
    return tuple(Passage("", sentences([clause])) for clause in clauses)


def _grouped(things: Iterable[tuple[str, Sequence[str]]]) -> tuple[Passage, ...]:
    """A passage for each thing's clauses. Things of which the same is said share one."""
    names: dict[str, list[str]] = defaultdict(list)
    for name, clauses in things:
        names[sentences(clauses)].append(name)
    subjects = {text: listing(each) for text, each in names.items() if text}
    return tuple(Passage(subject[:1].upper() + subject[1:], text) for text, subject in subjects.items())


def _counts(counts: Sequence[int]) -> str:
    if len(counts) > 2 and max(counts) - min(counts) == len(counts) - 1:
        return f"{min(counts)} to {max(counts)}"
    return listing([str(count) for count in sorted(counts)], "or")


def _players(counts: Sequence[int]) -> str:
    return f"{_counts(counts)} {'player' if max(counts) == 1 else 'players'}"


def _with_its_value(rules: Ruleset, line: Score) -> Score:
    if isinstance(line.points, NamedNumber) and (value := rules.rules.get(line.points.rule.index)):
        return replace(line, points=value)
    return line


def steps_in_english(
    rules: Ruleset, steps: Sequence[Step], season: int, player_counts: Sequence[int] = ()
) -> Iterator[str]:
    """The steps in English. A number of tiles is worked out for each number of players."""
    for step in steps:
        if not (isinstance(step, DeckStep) and step.tiles.footprint.reads_only(FIXED_FOR_A_SEASON)):
            yield english(step)
            continue
        counts: dict[int, list[int]] = defaultdict(list)
        for players in sorted(player_counts or rules.player_counts):
            table = Table(rules, [""] * players, Chance(0))
            table.season = season
            counts[max(0, evaluate(step.tiles, table, Scope(0)))].append(players)
        first, *others = counts
        text = english(replace(step, tiles=Number(first))) + " to each player" * isinstance(step, Deal)
        rest = [f"{tiles} for {_counts(counts[tiles])}" for tiles in others]
        yield (
            f"{text} in a game for {_players(counts[first])}, {'' if rest[1:] else 'and '}{listing(rest)}"
            if others
            else text
        )


def _changed_rules(parent: Ruleset, rules: Ruleset) -> Iterator[str]:
    for rule in RULES.values():
        old, new = (rule_statement(rule, game.rule_values[rule.index]) for game in (parent, rules))
        yield from [new] if new != old else []
    before = for_everyone(parent)
    yield from (sentence for sentence in for_everyone(rules) if sentence not in before)
    dropped = [each for id, each in parent.abilities.items() if id not in rules.abilities]
    yield from (f"it is no longer so that {english(ability)}" for ability in dropped)
    unscored = [_with_its_value(parent, line) for id, line in parent.score.items() if id not in rules.score]
    yield from (f"nobody scores the usual {english(line)}" for line in unscored)
    if ties(rules) != ties(parent):
        yield ties(rules)
    if goal(rules) != goal(parent):
        yield goal(rules)
    shared = {deck.id for deck in parent.decks if deck.is_shared}
    for deck in (deck for deck in rules.decks if deck.is_shared and deck.id not in shared):
        yield f"while {with_article(spoken(deck.id))} card lies face up, what it says holds for every player"
    if _has_neutral_bids(rules) and not _has_neutral_bids(parent):
        yield _NEUTRAL_BIDS
    for difference in differences(parent, rules):
        roles = (field for field in difference.fields if difference.kind == "game" and "role" in field.name)
        yield from (f"the {field.name} goes to {field.after or 'nothing'}" for field in roles)


def _has_neutral_bids(rules: Ruleset) -> bool:
    return any(isinstance(part, NeutralBid) for each in rules.sentences() for part in each.walk())


def goal(rules: Ruleset) -> str:
    needs = [
        english(goal) if is_condition(goal) else f"your final score is at least {english(goal)}"
        for goal in rules.goals
    ]
    return f"you can win only if {', and '.join(needs)}" if needs else "there is no goal to meet"


def ties(rules: Ruleset) -> str:
    measures = [
        f"{english(each.operand)}, where the lowest wins"
        if isinstance(each, Negative)
        else f"{english(each)}, where the highest wins"
        for each in rules.tiebreak
    ]
    return f"a tie is broken by {'; then by '.join(measures)}" if measures else "a tie is a shared win"


def _changed_pieces(parent: Ruleset, rules: Ruleset) -> Iterator[tuple[str, list[str]]]:
    before = {kind.id: _piece(parent, kind) for kind in parent.pieces.kinds}
    for kind in rules.pieces.kinds:
        known = before.pop(kind.id, [f"returned to the {_pool(kind.blind)} when spent"])
        if new := [clause for clause in _piece(rules, kind) if clause not in known]:
            yield rules.pieces.names[kind.id].nouns, [listing(new)]
    yield from ((parent.pieces.names[id].nouns, ["left out"]) for id in before)


def _piece(rules: Ruleset, kind: Kind) -> list[str]:
    family = kind.family
    place = (
        "in fields" if family and family.in_fields else "on tiles" if kind.on_tiles else "behind the screen"
    )
    return [
        f"{kind.count} in the game",
        *([f"counted as {rules.pieces.names[family.id].nouns}"] if family else []),
        f"taken from the {_pool(kind.blind)}",
        f"kept {place}",
        f"returned to the {_pool(kind.returns_blind)} when spent",
    ]


def _pool(is_blind: bool) -> str:
    return "bag" if is_blind else "supply"


def _changed_seasons(parent: Ruleset, rules: Ruleset) -> Iterator[tuple[str, list[str]]]:
    before, after = (
        {
            spoken(each.id): list(steps_in_english(game, each.steps, at, rules.player_counts))
            for at, each in enumerate(game.seasons)
        }
        for game in (parent, rules)
    )
    if list(before) != list(after):
        yield "", [f"the seasons are {listing(list(after))}"]
    for name, steps in after.items():
        yield name, list(_changed_steps(before[name], steps)) if name in before else steps


def _changed_steps(before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    for edit, start, end, at, stop in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        place, new = f"after “{after[at - 1]}”" if at else "at the start", "; then ".join(after[at:stop])
        if edit == "insert":
            places = [place, *(f"before “{step}”" for step in after[stop : stop + 1])]
            yield f"{min(places, key=len)}, {new}"
        elif edit == "replace":
            steps = "step" if end - start == 1 else f"{end - start} steps"
            yield f"{place}, in place of the usual next {steps}, {new}"
        elif edit == "delete":
            yield from (f"skip “{step}”" for step in before[start:end])


def _changed_tiles(parent: Ruleset, rules: Ruleset) -> Iterator[tuple[str, list[str]]]:
    for each in differences(parent, rules):
        if each.is_of_a_tile and each.change != "removed" and each.id in parent.tile_ids:
            told = [_changed_field(field) for field in each.fields if field.name != "art"]
            yield parent.tiles[parent.tile_ids[each.id]].name, told


def _changed_field(field: Field) -> str:
    if field.name == "players":
        return f"used with {field.after or 'any number of'} players"
    if field.name in RULES:
        return f"on this tile: {field.after}" if field.after else f"no longer: {field.before}"
    return f"{spoken(field.name.replace('number ', ''))}: {field.after or field.unsaid}"


def _new_tile(rules: Ruleset, tile: Tile, tags: int) -> Iterator[str]:
    """The clauses that describe a new tile. Only its tags that are in the mask `tags` are told."""
    scores = tuple(_with_its_value(rules, line) for line in tile.front.score)
    plain = (
        tile if tile.back or tile.front.numbers else replace(tile, front=replace(tile.front, score=scores))
    )
    told = (
        fact
        for fact in facts(rules, replace(tile, tags=tile.tags & tags))
        if fact.field[0] not in ("deck", "roads", "water")
    )
    yield from [str(line) for line in describe(rules, plain)] or ["it does nothing"]
    yield from map(str, told)
    yield from filter(None, [tile.note])
