"""Any moment of a recorded game, as a scenario test."""

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import ChooseRival
from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ruleset import Ruleset
from kfdsl.language.vocabulary import EVERY_PIECE
from kfdsl.model.pieces import goods_in
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import load
from kfdsl.packs.tools.export import resolved
from kfdsl.records.name_lookup import outcome_name
from kfdsl.records.position_writing import position_of
from kfdsl.records.record import Record
from kfdsl.scenarios.recording import outcome_of
from kfdsl.yamlio.writing import lines_of


def scenario_at(record: Record, moves: int | None = None) -> dict[str, Any]:
    """A test that leads to the game after so many moves, and checks what is there.

    It starts at the last first turn of a season from which it reaches that game, or else before the set-up.
    """
    game = record.game(moves)
    played, outcomes = record.notation[:moves], game.table.chance.outcomes
    checks = list(_checks(game))

    def scenario(position: dict[str, Any], moves_before: int, draws_before: int) -> dict[str, Any]:
        draws = [outcome_name(record.rules, outcome) for outcome in outcomes[draws_before:]]
        luck = {"featured": list(record.featured), "draws": draws}
        given = {key: value for key, value in (position | luck).items() if value != []}
        return {"given": given, "steps": played[moves_before:] + checks}

    for start in reversed(list(_first_turns(record, len(played)))):
        if _leads_to(candidate := scenario(*start), game):
            return candidate
    players = [{"name": name} for name in record.names]
    return scenario({"setup": True, "offer": list(record.offer), "players": players}, 0, 0)


def scenario_file(record: Record, moves: int | None = None) -> str:
    """A pack with that one test. It extends the game's pack if that is a shipped one, and else holds it.

    The players are called P1, P2 and so on if a step could be misread with their names, such as "Ann holds".
    """
    name = f"seed {record.seed} after move {len(record.moves[:moves])}"
    pack = _extends_shipped(record.rules) or resolved(record.rules)
    return lines_of(pack | {"tests": {name: _laid_out(_passing_scenario(record, moves))}}).lstrip() + "\n"


def way_to(record: Record, moves: int) -> tuple[dict[str, Any], list[str]]:
    """The position and the moves of that test, without its checks."""
    scenario = _passing_scenario(record, moves)
    return scenario["given"], scenario["steps"][: -len(list(_checks(record.game(moves))))]


def _passing_scenario(record: Record, moves: int | None) -> dict[str, Any]:
    scenario = scenario_at(record, moves)
    if _leads_to(scenario, record.game(moves)):
        return scenario
    return scenario_at(_with_plain_names(record), moves)


def _with_plain_names(record: Record) -> Record:
    names = tuple(f"P{seat + 1}" for seat in range(len(record.names)))
    moves = tuple(
        (seat, (ChooseRival(move.seat, names[move.seat]) if isinstance(move, ChooseRival) else move).text)
        for seat, move in record.game().history
    )
    return replace(record, names=names, moves=moves)


def _first_turns(record: Record, moves: int) -> Iterator[tuple[dict[str, Any], int, int]]:
    """The position at each season's first turn, with the numbers of moves and of draws before it."""
    game, season = record.start(), None
    for played in range(moves + 1):
        if played:
            game.play(record.moves[played - 1][1])
        if not game.is_over and isinstance(game.decision, Turn) and game.table.season != season:
            season = game.table.season
            yield position_of(game.table), played, len(game.table.chance.outcomes)


def _leads_to(scenario: dict[str, Any], game: Game) -> bool:
    reached = outcome_of(game.rules, scenario["given"], scenario["steps"])
    return reached is not None and _comparable(reached) == _comparable(game)


def _comparable(game: Game) -> tuple[object, ...]:
    table = game.table
    return position_of(table), table.sites, table.bag, table.supply, game.seat, game.legal_moves()


def _checks(game: Game) -> Iterator[str]:
    table, rules = game.table, game.rules
    if table.season >= 0:
        yield f"season is {rules.seasons[table.season].id}"
    for player, points in zip(table.players, game.scores(), strict=True):
        screen = rules.names.goods_text(goods_in(player.screen))
        in_all = f" and {sum(player.screen)} {EVERY_PIECE}{'s' * (sum(player.screen) > 1)}"
        yield f"{player.name} has {screen + in_all if screen else 'nothing'}"
        attached = [item for tile in player.village.spots for item in table.attached.get(tile, ())]
        for tile in (*player.unplaced, *player.cards, *attached):
            yield f"{player.name} owns {rules.tiles[tile].id}"
        for field, herd in sorted(player.herds.items()):
            yield f"{rules.names.place(field)} holds {rules.names.goods_text(goods_in(herd))}"
        for tile in player.village.spots:
            if any(table.holds[tile]):
                yield f"{rules.tiles[tile].id} holds {rules.names.goods_text(goods_in(table.holds[tile]))}"
            if table.is_upgraded(tile):
                yield f"{rules.tiles[tile].id} is upgraded"
        yield f"{player.name} scores {points}"
    if game.is_over:
        yield "game is over"
    elif not game.decision.is_optional:  # "is next" would close it
        yield f"{game.names[game.decision.seat]} is next"


def _extends_shipped(rules: Ruleset) -> dict[str, Any] | None:
    pack = json.dumps(resolved(rules))  # as text, since the order of keys matters
    twins = (name for name, path in shipped_packs().items() if _shipped_as_text(path) == pack)
    return next(({"extends": name} for name in twins), None)


@cache
def _shipped_as_text(path: Path) -> str:
    return json.dumps(resolved(load(path)))


def _laid_out(value: Any) -> Any:
    """The test with "nothing" for each None, as a null would drop its key."""
    if isinstance(value, dict):
        return {name: _laid_out(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_laid_out(item) for item in value]
    return "nothing" if value is None else value
