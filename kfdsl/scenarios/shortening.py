"""Makes a short test of a recording, by trying it without each of its parts.

A part is left out only if the test then still passes under other seeds, each check that the moves made true
is still false before them, and each tile that a step names ends up with the same owner. The designer's own
moves always stay, and a test that these leave something as it was is not shortened.
"""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any

from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import PASS
from kfdsl.engine.state.chance import ImpossibleDraw
from kfdsl.engine.turns.turn import Turn
from kfdsl.records.name_lookup import outcome_name
from kfdsl.records.position_writing import position_of
from kfdsl.scenarios.recording import Recording, Written, checks_for, move_in, outcome_of
from kfdsl.support.diagnostics import IllegalMove, KfdslError

_SEEDS = range(12)  # a draw of one colour in three comes right in all of them once in 500,000 times
_FEWEST_PLAYERS = 2
_ALWAYS_KEPT = ("name", "tile", "at", "turn", "players", "setup")

_Path = tuple[str | int, ...]


class CannotRecord(KfdslError):
    """The recording makes no test that passes."""


def scenario_of(recording: Recording, ticked: Sequence[str], shorten: bool = True) -> Written:
    """A test with these of the recording's checks. What was laid out by hand is never taken away."""
    offered = checks_for(recording)
    if stale := set(ticked) - {check.text for check in offered}:
        raise CannotRecord(f'"{min(stale)}" is not true after these moves')
    checks = [check.text for check in offered if check.text in ticked]
    if not checks:
        raise CannotRecord("tick at least one thing that must be true")
    if recording.moves and not all(check.is_new for check in offered if check.text in ticked):
        shorten = False  # what did not happen would not happen on an emptier table either
    trials, starts = _Trials(recording, checks), list(_starts(recording))
    for given, lead_in in reversed(starts) if shorten else starts[:1]:
        if trials.is_sound(given, lead_in):
            if recording.lead_in is None:
                given = trials.shortened(given, lead_in, kept=recording.given)
            elif shorten:
                given, lead_in = trials.with_fewer_moves(given, lead_in)
                given = trials.shortened(given, lead_in, kept={})
            return {"given": given, "steps": [*lead_in, *recording.moves, *trials.checks]}
    raise CannotRecord("these moves and checks make no test that passes: try other names for the players")


def _starts(recording: Recording) -> Iterator[tuple[Written, list[str]]]:
    """Positions with their draws, each with its lead-in: the recording's own, then those of later turns."""
    steps, lead_in, table = recording.steps, list(recording.lead_in or ()), recording.table()
    outcomes = recording.game_after(len(steps)).table.chance.outcomes

    def with_draws(given: Written, drawn: int) -> Written:
        draws = [outcome_name(recording.rules, outcome) for outcome in outcomes[drawn:]]
        return {key: value for key, value in given.items() if key != "draws"} | (
            {"draws": draws} if draws else {}
        )

    dealt = {} if "setup" in recording.given else position_of(table)
    by_the_rules = {key: dealt[key] for key in ("boats", "row") if key in dealt}
    yield with_draws(by_the_rules | recording.given, len(table.chance.outcomes)), lead_in
    game = Game.at(table)
    # Without moves of its own, a test is about the last turn before it.
    for played, step in enumerate(lead_in if recording.moves else lead_in[:-1], 1):
        game.play(move_in(step, game))
        if not game.is_over and isinstance(game.decision, Turn):
            given = position_of(game.table) | {"start": game.names[game.decision.seat]}
            yield with_draws(given, len(game.table.chance.outcomes)), lead_in[played:]


class _Trials:
    def __init__(self, recording: Recording, checks: list[str]) -> None:
        self._rules, self._moves = recording.rules, recording.moves
        self.checks = checks
        self._new_checks = [
            check
            for check in checks
            if not self._holds_at_first(recording.given, recording.lead_in or (), check)
        ]
        words = {word.partition("/")[0] for step in (*self._moves, *checks) for word in step.split()}
        self._named = [tile.index for tile in self._rules.tiles if tile.id in words]
        self._owners = self._owners_in(recording.game_after(len(recording.steps)))

    def _holds_at_first(self, given: Written, lead_in: Sequence[str], check: str) -> bool:
        return outcome_of(self._rules, given, [*lead_in, check]) is not None

    def _owners_in(self, game: Game) -> list[str | None]:
        owners = [game.table.owners[tile] for tile in self._named]
        return [game.names[seat] if seat >= 0 else None for seat in owners]

    def is_sound(self, given: Written, lead_in: Sequence[str]) -> bool:
        for seed in _SEEDS:
            game = outcome_of(self._rules, given | {"seed": seed}, [*lead_in, *self._moves, *self.checks])
            if game is None or self._owners_in(game) != self._owners:
                return False
        return not any(self._holds_at_first(given, lead_in, check) for check in self._new_checks)

    def with_fewer_moves(self, given: Written, lead_in: list[str]) -> tuple[Written, list[str]]:
        """The position and lead-in, less all turns that can go: first tile by tile, then one by one."""
        turns = _turns_of(Recording(self._rules, given, lead_in, ()))
        tiles = dict.fromkeys(
            word for step in lead_in for word in step.split() if word in self._rules.tile_ids
        )
        groups = [[at for at, turn in turns.items() if tile in " ".join(turn).split()] for tile in tiles]
        no_draws = {key: value for key, value in given.items() if key != "draws"}
        for group in (*groups, *([at] for at in reversed(turns))):
            fewer = {at: turn for at, turn in turns.items() if at not in group}
            for position in (no_draws, given) if fewer != turns else ():
                steps = self._with_passes(position, [step for turn in fewer.values() for step in turn])
                if steps is not None and self.is_sound(position, steps):
                    given, lead_in, turns = position, steps, fewer
                    break
        return given, lead_in

    def _with_passes(self, given: Written, steps: list[str]) -> list[str] | None:
        """These steps, with a pass by whoever is in the way of one or of the first move. Or else None."""
        wanted, played = [*steps, *self._moves[:1]], []
        try:
            game = Game.at(Recording(self._rules, given, (), ()).table())
            for step in wanted:
                for _ in game.names:
                    if isinstance(game.decision, Turn) and not _is_legal(step, game):
                        played.append(f"{game.names[game.decision.seat]} {PASS}")
                        game.play(PASS)
                game.play(move_in(step, game))
                played.append(step)
        except (KfdslError, ImpossibleDraw):
            return None
        return played[:-1] if self._moves else played

    def shortened(self, given: Written, lead_in: Sequence[str], kept: Written) -> Written:
        """The position without the parts that the test can spare. The `kept` keys stay as they are."""
        for key in [key for key in given if key not in kept]:
            given = self._pruned(given, lead_in, (key,))
        order = ("setup", "season", "start", "offer", "boats", "row", "discards", "gone", "returned", "draws")
        return {key: given[key] for key in (*order, *given) if key in given}

    def _pruned(self, given: Written, lead_in: Sequence[str], path: _Path) -> Written:
        """The position without the part at this path if it can go, or else without what can go inside it."""
        if _may_go(given, path) and self.is_sound(shorter := _changed(given, path, None), lead_in):
            return shorter
        part = _at(given, path)
        if isinstance(part, dict | list) and path[-1] != "at":
            for key in reversed(list(part) if isinstance(part, dict) else range(len(part))):
                given = self._pruned(given, lead_in, (*path, key))
        elif isinstance(part, str) and path[-1] != "name":
            for goods in part.split(" and "):
                rest = [other for other in _at(given, path).split(" and ") if other != goods]
                if rest and self.is_sound(shorter := _changed(given, path, " and ".join(rest)), lead_in):
                    given = shorter
        return given


def _turns_of(recording: Recording) -> dict[int, list[str]]:
    """The steps by their numbers, without the passes. The choices that a turn brings stay with it."""
    game, turns, first = Game.at(recording.table()), dict[int, list[str]](), None
    for number, step in enumerate(recording.steps):
        move = move_in(step, game)
        if isinstance(game.decision, Turn):
            first = None if move == PASS.text else number
        if move != PASS.text:
            turns.setdefault(number if first is None else first, []).append(step)
        game.play(move)
    return turns


def _is_legal(step: str, game: Game) -> bool:
    try:
        game.copy().play(move_in(step, game))
    except IllegalMove:
        return False
    return True


def _may_go(given: Written, path: _Path) -> bool:
    """Whether a part may be left out. A village keeps its home, or another tile would become that."""
    if path[:-1] == ("players",):
        return len(given["players"]) > _FEWEST_PLAYERS
    return path[-1] not in _ALWAYS_KEPT and path[-2:] != ("village", 0)


def _at(given: Any, path: _Path) -> Any:
    return _at(given[path[0]], path[1:]) if path else given


def _changed(given: Written, path: _Path, value: str | None) -> Written:
    """A copy of the position with this value at the path. None removes what is there."""
    copy = deepcopy(given)
    if value is None:
        del _at(copy, path[:-1])[path[-1]]
    else:
        _at(copy, path[:-1])[path[-1]] = value
    return copy
