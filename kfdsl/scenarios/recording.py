"""A test that is being recorded: a position, the moves made from it, and the checks to choose from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from kfdsl.engine.game import Game
from kfdsl.engine.state.table import Table
from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Counts
from kfdsl.records.positions import read_position
from kfdsl.scenarios.runner import read_scenario
from kfdsl.support.diagnostics import IllegalMove, PackError
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.reading import read_value

Written = dict[str, Any]
"""A position or a test, as maps, lists and text."""


@dataclass(frozen=True)
class Recording:
    """A position and the `moves` made from it, as steps such as "Ann pass", which a test is to be about.

    The `lead_in` goes from the position to the moment of a game at which the recording began, and is None for
    a table that was laid out.
    """

    rules: Ruleset
    given: Written
    lead_in: Sequence[str] | None
    moves: Sequence[str]

    @property
    def steps(self) -> list[str]:
        return [*(self.lead_in or ()), *self.moves]

    def table(self) -> Table:
        """The table of the recording's position. Raises PackError."""
        return read_position(self.given, self.rules, for_play=True)

    def game_after(self, steps: int) -> Game:
        game = Game.at(self.table())
        for step in self.steps[:steps]:
            game.play(move_in(step, game))
        return game


def move_in(step: str, game: Game) -> str:
    """The step without its player's name. Raises IllegalMove if another is to decide."""
    name = game.names[game.decision.seat]
    if not step.startswith(f"{name} "):
        raise IllegalMove(f'"{step}" cannot be played, as {name} is next')
    return step.removeprefix(f"{name} ")


def outcome_of(rules: Ruleset, given: Written, steps: Sequence[str]) -> Game | None:
    """The game at the end of a test, or None if the test fails or has a mistake."""
    test = read_value({"given": given, "steps": list(steps)}, "<test>", Mistakes())
    try:
        return read_scenario(test, rules).play()
    except PackError:
        return None


class Check(NamedTuple):
    """A step that holds after the moves. It `is_new` if it did not hold before them."""

    text: str
    is_new: bool


def checks_for(recording: Recording) -> list[Check]:
    """All that a test can say of the game after the moves. Each holds, also together with those before it."""
    before = recording.game_after(len(recording.lead_in or ()))
    after = recording.game_after(len(recording.steps))
    old = set(_facts(before, after))
    return [Check(fact, fact not in old) for fact in _facts(after, before)]


def _facts(game: Game, other: Game) -> Iterator[str]:
    """The steps that describe a game. A count of 0 is told only where the other game has some."""
    table, then, names = game.table, other.table, game.rules.names

    def amounts(counts: Counts | list[int], others: Counts | list[int]) -> list[str]:
        return [f"{count} {names.kinds[kind]}" for kind, count in enumerate(counts) if count or others[kind]]

    for player, earlier, points in zip(table.players, then.players, game.scores(), strict=True):
        yield from (f"{player.name} has {amount}" for amount in amounts(player.screen, earlier.screen))
        items = [item for tile in player.owned for item in table.attached.get(tile, ())]
        for tile in (*player.owned[1:], *player.cards, *items):
            yield f"{player.name} owns {names.tiles[tile]}"
        for tile in player.village.spots | earlier.village.spots:
            for amount in amounts(table.holds[tile], then.holds[tile]):
                yield f"{names.tiles[tile]} holds {amount}"
            if game.rules.tiles[tile].back:
                yield f"{names.tiles[tile]} is {'' if table.is_upgraded(tile) else 'not '}upgraded"
        for field in sorted({table.whole_field(field) for field in (*player.herds, *earlier.herds)}):
            herd = player.herds.get(field, table.nothing)
            for amount in amounts(herd, earlier.herds.get(then.whole_field(field), table.nothing)):
                yield f"{names.place(field)} holds {amount}"
        yield f"{player.name} scores {points}"
    if table.season >= 0:
        yield f"season is {game.rules.seasons[table.season].id}"
    if game.is_over:
        yield from [f"{game.names[seat]} wins" for seat in game.winners()] or ["nobody wins"]
        yield "game is over"
    elif not game.decision.is_optional:  # "is next" would close it
        yield f"{game.names[game.decision.seat]} is next"
