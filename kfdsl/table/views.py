"""A game as one viewer sees it. All of it is read from the engine's View, which holds nothing hidden."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, Literal, NamedTuple, TypeVar

from kfdsl.engine.effects.upgrade import left_to_buy
from kfdsl.engine.game import View
from kfdsl.engine.phases.boats import BoatQueue, TakingBoat
from kfdsl.engine.scoring.sheet import score_to_reach
from kfdsl.engine.state.state import NEUTRAL, NOBODY
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns.turn import Turn, next_turn
from kfdsl.engine.visibility import face_down_on
from kfdsl.model.pieces import goods_in
from kfdsl.records.narration import ONLOOKER, LogLine, narrate
from kfdsl.records.verdict import verdict
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import HUMAN
from kfdsl.table.decisions import decision_view
from kfdsl.table.naming import goods_data, place_id, tile_ids
from kfdsl.table.protocol import BoardView, FieldView, LogEntry, LyingTile, Pieces, PlayerView, SpotView
from kfdsl.table.scores import score_facts, score_view
from kfdsl.table.villages import village_view

_Made = TypeVar("_Made")


class _InPlainSight(NamedTuple):
    tiles: dict[str, LyingTile]
    fields: dict[str, FieldView]
    villages: list[list[SpotView]]
    belongings: list[Pieces]


class BoardViews:
    """The views of one game. A move changes little, so they share their parts, and nobody may change one."""

    def __init__(self, runner: RecordingRunner) -> None:
        self._runner = runner
        self._kept: dict[Hashable, tuple[object, Any]] = {}

    def view(self, viewer: int, step: int, log_from: int) -> BoardView:
        runner, game = self._runner, self._runner.game
        is_now, table, scene = step == runner.steps, runner.game_after(step).table, runner.scenes[step]
        view, rules = View(table, viewer), game.rules
        seen = view.table
        public = self._unless_changed("public", (runner.decision, step), partial(self._public, table))
        return {
            "step": step,
            "steps": runner.steps,
            "viewer": None if viewer == ONLOOKER else viewer,
            "deciding": view.deciding,
            "decision": decision_view(game) if is_now and viewer == game.seat else None,
            "season": view.season,
            "phase": _phase(table),
            "players": [
                self._player(view, seat, public, next_turn(table)) for seat in range(len(game.names))
            ],
            "offer": tile_ids(rules, seen.offer),
            "turn_order": tile_ids(rules, seen.turn_order),
            "marker_tile": rules.tiles[seen.turn_order[-1]].id if seen.turn_order else None,
            "boats": tile_ids(rules, seen.boats),
            "tiles": public.tiles,
            "fields": public.fields,
            "row": tile_ids(rules, seen.row),
            "shared": tile_ids(rules, seen.shared_cards()),
            "discards": tile_ids(rules, seen.discards),
            "for_sale": tile_ids(rules, left_to_buy(seen)),
            "last_tile": None if scene.is_secret else place_id(rules, getattr(scene.move, "tile", None)),
            "log": [
                _log_entry(number, line)
                for number in range(log_from, step + 1)
                for line in narrate(runner.scenes[number], table, viewer)
            ],
            "log_from": log_from,
            "over": is_now and game.is_over,
            "winners": game.winners() if is_now and game.is_over else [],
            "verdict": verdict(table) if is_now and game.is_over else [],
        }

    def _unless_changed(self, part: Hashable, facts: object, make: Callable[[], _Made]) -> _Made:
        """The part as it was last made if the facts are equal, or else a new one."""
        last: tuple[object, _Made] | None = self._kept.get(part)
        if last is None or last[0] != facts:
            last = self._kept[part] = facts, make()
        return last[1]

    def _player(self, view: View, seat: int, public: _InPlainSight, turn: Turn | None) -> PlayerView:
        seen, player, backs = view.table, view.table.players[seat], view.backs.get(seat)
        rules, who = seen.rules, self._runner.seats[seat]
        score = ("score", seat, backs is None)  # a player sees more of their own
        return {
            **self._unless_changed(score, score_facts(seen, seat), partial(score_view, seen, seat)),
            "name": player.name,
            "bot": None if who == HUMAN else who,
            "has_passed": bool(turn and seat in turn.passed(seen)),
            "is_out": bool(turn and turn.out >> seat & 1),
            "screen_is_open": not (backs and (any(backs.pieces.values()) or backs.count("cards"))),
            "screen": goods_data(rules, goods_in(player.screen)),
            "belongings": public.belongings[seat],
            "known": goods_data(
                rules, tuple(lot for lot in goods_in(player.known) if not player.screen[lot[0]])
            ),
            "goal": score_to_reach(seen, seat),
            "hand": tile_ids(rules, player.hand + player.chosen),
            # How many a rival chose to offer would tell who offered what.
            "hidden_tiles": backs.count("hand") if backs else 0,
            "cards": tile_ids(rules, player.cards),
            "hidden_cards": [rules.decks[deck].id for deck in backs.tiles.get("cards", ())] if backs else [],
            "unplaced": tile_ids(rules, player.unplaced),
            "village": public.villages[seat],
        }

    def _public(self, table: Table) -> _InPlainSight:
        view = View(table, ONLOOKER)
        seen, kept = view.table, self._unless_changed
        public = _InPlainSight(_tiles(view, (*seen.offer, *seen.turn_order, *seen.boats)), {}, [], [])
        for seat, player in enumerate(seen.players):
            layout, owned = (player.village, player.herds), player.owned
            spots, fields = kept(("village", seat), layout, partial(village_view, seen, seat))
            public.tiles.update(kept(("tiles", seat), _tile_facts(view, owned), partial(_tiles, view, owned)))
            public.fields.update(fields)
            public.villages.append(spots)
            public.belongings.append(_belongings(view, seat))
        return public


def _log_entry(step: int, line: LogLine) -> LogEntry:
    return {
        "step": step,
        "kind": "season" if line.is_heading else "move" if line.is_move else "event",
        "seat": None if line.seat == NOBODY else line.seat,
        "text": line.text,
    }


def _phase(table: Table) -> Literal["turns", "boats", "villages"]:
    """Where the play is, so that the page can give that part the room."""
    if table.offer or next_turn(table):
        return "turns"
    return "boats" if any(isinstance(task, BoatQueue | TakingBoat) for task in table.agenda) else "villages"


def _belongings(public: View, seat: int) -> Pieces:
    """What everyone can tell of a screen: its hidden pieces by family, and the others by kind."""
    hidden = [(family, count) for family, count in public.backs[seat].pieces.items() if count]
    return hidden + goods_data(public.table.rules, goods_in(public.table.players[seat].screen))


def _tiles(view: View, tiles: tuple[int, ...]) -> dict[str, LyingTile]:
    return {view.table.rules.tiles[tile].id: _lying(view, tile) for tile in tiles}


def _tile_facts(view: View, tiles: tuple[int, ...]) -> object:
    """All that `_lying` reads for these tiles."""
    seen = view.table
    shared = seen.upgraded, seen.attached, seen.face_down, seen.face_down_on, view.backs[NOBODY].tiles
    return tiles, shared, [(seen.holds[tile], seen.sites.get(tile)) for tile in tiles]


def _lying(view: View, tile: int) -> LyingTile:
    seen = view.table
    site, kinds = seen.sites.get(tile), seen.rules.pieces.kinds
    stakes = site.stakes if site else ()
    return {
        "upgraded": seen.is_upgraded(tile),
        "holds": goods_data(seen.rules, goods_in(seen.holds[tile])),
        "attached": tile_ids(seen.rules, seen.attached.get(tile, ())),
        "face_down": [seen.rules.decks[deck].id for deck in face_down_on(seen, view.backs, tile)],
        "colour": kinds[site.colour].id if site else None,
        "workers": goods_data(seen.rules, site.workers if site else ()),
        "last_use": site.last_use if site else 0,
        "bids": [
            {
                "seat": None if bid.seat == NEUTRAL else bid.seat,
                "colour": kinds[bid.colour].id,
                "workers": goods_data(seen.rules, bid.goods),
                "strength": bid.strength,
                "leads": bid is stakes[-1],
            }
            for bid in stakes
        ],
    }
