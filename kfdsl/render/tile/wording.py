"""What a side of a tile, a card or an attachment says, as paragraphs of signs."""

from functools import lru_cache
from typing import NamedTuple

from kfdsl.language.ast.expressions import Conditional, Operation
from kfdsl.language.ast.measures import Players, Total
from kfdsl.language.ast.steps import DeckStep, SetOutBoats
from kfdsl.language.ast.tile_filters import Tagged
from kfdsl.language.ast.unions import Expression
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.named_rules import RULES
from kfdsl.model.pieces import kinds_in
from kfdsl.render.drawing.palette import WHITE
from kfdsl.render.tile.boxes import prose
from kfdsl.render.tile.pictograms import Pictograms
from kfdsl.render.tile.signs import Signs, figure, words
from kfdsl.support.spelling import counted, spoken
from kfdsl.text.english import english


def fixed_points(side: Side) -> int | None:
    """The points on a side's shield. A score of 0 gets none."""
    return sum(line.fixed_points or 0 for line in side.score) or None


def own_text(side: Side) -> list[Signs]:
    return [signs for line in side.text.splitlines() if (signs := words(line))]


def sentences(rules: Ruleset, side: Side) -> list[Signs]:
    """A side's own text, or else the signs for all but its fixed points."""
    pictograms = Pictograms(rules, side)
    scores = [line for line in side.score if line.fixed_points is None]
    return own_text(side) or [pictograms.of(each) for each in (side.use, *side.abilities, *scores) if each]


def tile_rules(rules: Ruleset, tile: Tile, side: Side) -> list[Signs]:
    """The signs for the rules that a tile sets for itself, unless the side has its own text."""
    pictograms = Pictograms(rules, side)
    own = [rule for rule in RULES.values() if rule.index in tile.rules and not own_text(side)]
    return [pictograms.tile_rule(rule, tile.rules[rule.index]) for rule in own]


def small_print(rules: Ruleset, tile: Tile) -> Signs:
    """A tile's tags that players have to count, whether it is shared, and its numbers of players."""
    own = (id for tag in kinds_in(tile.tags) if (id := rules.tags[tag]) != rules.decks[tile.deck].id)
    tags = [spoken(id) for id in own if id in _counted_in_play(rules).tags]
    parts = [", ".join(tags)] if tags else []
    parts += ["for everyone"] if rules.decks[tile.deck].is_shared else []
    counts = [count for count in sorted(rules.player_counts) if tile.is_used_with(count)]
    if counts and len(counts) < len(rules.player_counts):
        run = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
        text = f"{counts[0]}\N{EN DASH}{counts[-1]}" if run else "/".join(map(str, counts))
        parts.append(f"{text} players")
    return words(" · ".join(parts), WHITE)


def printed_numbers(rules: Ruleset, side: Side) -> Signs:
    """The named numbers that some sentence adds up. Any other is printed in the signs that use it."""
    summed = _counted_in_play(rules).numbers if side.numbers else ()
    parts = [f"{spoken(rule.id)}: {_value(value)}" for rule, value in side.numbers if rule.id in summed]
    return prose(" · ".join(parts), WHITE)


def _value(number: Expression) -> str:
    match number:
        case Conditional(then, Operation(Players(), "=", players), None) if players.constant is not None:
            return f"{_value(then)} with {counted(players.constant, 'player')}"
    return english(number) if number.constant is None else figure(number.constant)


class _Counted(NamedTuple):
    tags: set[str]
    numbers: set[str]


@lru_cache(maxsize=8)
def _counted_in_play(rules: Ruleset) -> _Counted:
    """The tags and the named numbers that players must find on tiles. Those that only deal tiles are not."""
    in_play = (each for each in rules.sentences() if not isinstance(each, DeckStep | SetOutBoats))
    parts = [part for sentence in in_play for part in sentence.walk()]
    tags = {part.name for part in parts if isinstance(part, Tagged)}
    return _Counted(tags, {part.number.id for part in parts if isinstance(part, Total) and part.number})
