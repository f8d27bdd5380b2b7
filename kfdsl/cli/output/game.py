"""What `play`, `replay` and `score` print of a game: its story, its scores, and their JSON."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import click

from kfdsl.cli.output.terminal import harmless
from kfdsl.engine.game import Game
from kfdsl.engine.scoring.sheet import ScoreEntry, score_sheet, score_to_reach, winners
from kfdsl.engine.state.table import Table
from kfdsl.language.canonical import canonical
from kfdsl.model.places import NOWHERE, SCREEN
from kfdsl.records.narration import Scene, narrate
from kfdsl.records.position_writing import position_of
from kfdsl.records.score_lines import sheet_lines
from kfdsl.records.verdict import verdict
from kfdsl.support.spelling import counted, listing

_WIDEST = 110


def _width() -> int:
    return min(shutil.get_terminal_size((_WIDEST, 0)).columns - 1, _WIDEST)


class Printer:
    """Writes wrapped lines that a terminal cannot take for commands."""

    def __init__(self) -> None:
        self._has_written = False

    def line(self, text: str = "", lead: str = "", **style: Any) -> None:
        """Print a line after its `lead`, and wrap it below the end of the lead."""
        width = max(_width() - len(lead), 30)
        first, *rest = textwrap.wrap(harmless(text), width, break_on_hyphens=False) or [""]
        lines = [(harmless(lead) + first).rstrip(), *(" " * len(lead) + line for line in rest)]
        click.secho("\n".join(lines), **style)
        self._has_written = True

    def columns(self, items: Sequence[str]) -> None:
        widest = max(map(len, items))
        across = max(_width() // widest, 1)
        for at in range(0, len(items), across):
            self.line(lead="".join(item.ljust(widest) for item in items[at : at + across]))

    def heading(self, text: str) -> None:
        if self._has_written:
            self.line()
        self.line(text, bold=True)

    def story(self, scenes: Iterable[tuple[int, Scene]], table: Table, viewer: int) -> None:
        """Print what happened. Each scene comes with its move's number, which `replay --at` takes."""
        for number, scene in scenes:
            for index, line in enumerate(narrate(scene, table, viewer)):
                if line.is_heading:
                    self.heading(f"== {line.text} ==")
                else:
                    self.line(line.text, f"{number if number and not index else '':>4}  ")

    def scores(self, table: Table, final: bool = True) -> None:
        sheets = [score_sheet(table, seat) for seat in range(len(table.players))]
        for seat, (player, sheet) in enumerate(zip(table.players, sheets, strict=True)):
            goal = score_to_reach(table, seat)
            needed = "" if goal is None else f", and the goal is {goal}"
            self.heading(f"{player.name}: {counted(sheet.total, 'point')}{needed}")
            lines = sheet_lines(table, seat, sheet)
            width = max((len(line.source) for line in lines), default=0)
            for points, source, reason in lines:
                self.line(reason, f"{points:>4}  {source:<{width}}  ")
        if final and (len(sheets) > 1 or table.rules.goals):
            self.heading(" ".join(f"{said}." for said in verdict(table)))


def title(game: Game, seats: Sequence[str], with_seed: bool = True) -> str:
    players = listing([f"{name} ({seat})" for name, seat in zip(game.names, seats, strict=True)])
    return f"{game.rules.name}, seed {game.seed}: {players}" if with_seed else f"{game.rules.name}: {players}"


def scores_json(table: Table) -> dict[str, Any]:
    sheets = [score_sheet(table, seat) for seat in range(len(table.players))]
    return {
        "players": [
            {
                "name": player.name,
                "total": sheet.total,
                "gained": sheet.gained,
                "lines": [_entry_json(table, entry) for entry in sheet.entries],
            }
            for player, sheet in zip(table.players, sheets, strict=True)
        ],
        "winners": [table.players[seat].name for seat in winners(table, [sheet.total for sheet in sheets])],
    }


def _entry_json(table: Table, entry: ScoreEntry) -> dict[str, Any]:
    tiles, kinds, names = table.rules.tiles, table.rules.pieces.kinds, table.rules.names
    return {
        "tile": None if entry.tile == NOWHERE else tiles[entry.tile].id,
        "score": canonical(entry.line),
        "points": entry.points,
        "pieces": [
            {"piece": kinds[kind].id, "count": count, "on": None if place == SCREEN else names.place(place)}
            for place, kind, count in entry.spent
        ],
    }


def game_json(game: Game) -> dict[str, Any]:
    scores = scores_json(game.table)
    return {
        "seed": game.seed,
        "over": game.is_over,
        "seasons": [season.id for season in game.rules.seasons[: game.table.season + 1]],
        "moves": [f"{game.names[seat]} {move}" for seat, move in game.history],
        "players": scores["players"],
        "winners": scores["winners"] if game.is_over else [],
        "position": position_of(game.table),
    }
