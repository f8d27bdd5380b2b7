"""A game as one viewer sees it. All of it is read from the engine's View, which holds nothing hidden."""

from functools import partial

from kfdsl.engine.effects.upgrade import left_to_buy
from kfdsl.engine.game import View
from kfdsl.engine.phases.boats import BoatQueue, TakingBoat
from kfdsl.engine.state.state import NOBODY
from kfdsl.engine.state.table import Table
from kfdsl.engine.turns.turn import Turn
from kfdsl.engine.visibility import face_down_on
from kfdsl.model.pieces import goods_in
from kfdsl.records.narration import ONLOOKER
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import HUMAN
from kfdsl.studio.payloads import Json, goods_data, place_id, tile_ids
from kfdsl.studio.table.decisions import decision
from kfdsl.studio.table.fields_payload import arcs_payload, fields_payload
from kfdsl.studio.table.last_answers import unless_changed
from kfdsl.studio.table.log_payload import log_payload
from kfdsl.studio.table.score_payload import score_facts, score_payload


def viewer_for(runner: RecordingRunner, claimed: int | None) -> int:
    """Whose secrets the page may show.

    At a shared computer a person has to claim their seat, and keeps it until another person is to decide.
    """
    if len(runner.people) == 1:
        return runner.people[0]
    entitled = runner.game.seat
    if runner.bot_decides:
        move = runner.last_move_by(runner.people)
        entitled = None if move is None else runner.scenes[move].seat
    return claimed if claimed is not None and claimed == entitled else ONLOOKER


def view_payload(runner: RecordingRunner, viewer: int, step: int | None = None, log_mark: str = "") -> Json:
    """The table after `step` moves, or now."""
    step = runner.moves_made if step is None else max(0, min(step, runner.moves_made))
    is_now, game = step == runner.moves_made, runner.game
    table = runner.table_after(step)
    view = View(table, viewer)
    seen, tiles = view.table, game.rules.tiles
    public = unless_changed(runner, "public", (runner.decision, step), lambda: _public(runner, table))
    passers = _passers(table)
    last_move = runner.scenes[step].move if not runner.scenes[step].is_secret else None
    return {
        "step": step,
        "steps": runner.moves_made,
        "viewer": None if viewer == ONLOOKER else viewer,
        "deciding": view.deciding,
        "handover": game.seat if is_now and game.seat in runner.people and viewer != game.seat else None,
        "bot_decides": is_now and runner.bot_decides,
        "decision_number": runner.decision,
        "undo": _undo(runner) if is_now else None,
        "save_error": runner.save_error and runner.save_error.diagnostics[0].message,
        "season": view.season,
        "phase": _phase(table),
        "players": [
            {
                **_player(view, seat),
                **public["players"][seat],
                **_score(runner, view, seat),
                "bot": None if who == HUMAN else who,
                "has_passed": seat in passers,
            }
            for seat, who in enumerate(runner.seats)
        ],
        "offer": [tiles[tile].id for tile in seen.offer],
        "turn_order": [tiles[tile].id for tile in seen.turn_order],
        "marker_tile": tiles[seen.turn_order[-1]].id if seen.turn_order else None,
        "boats": [tiles[tile].id for tile in seen.boats],
        "tiles": public["tiles"],
        "fields": public["fields"],
        "row": tile_ids(game.rules, seen.row),
        "discards": tile_ids(game.rules, seen.discards),
        "for_sale": tile_ids(game.rules, left_to_buy(seen)),
        "last_tile": place_id(game.rules, getattr(last_move, "tile", None)),
        "decision": decision(game) if is_now and viewer == game.seat else None,
        **log_payload(runner, viewer, step, log_mark),
        "over": is_now and game.is_over,
        "winners": game.winners() if is_now and game.is_over else [],
    }


def _undo(runner: RecordingRunner) -> Json | None:
    """The move that Undo would go back to before, and the people who would lose a move by it."""
    move = runner.last_move_by(runner.people)
    return None if move is None else {"move": move, "seats": runner.affected_by_undo(move)}


def _phase(table: Table) -> str:
    """Where the play is, so that the page can give that part the room."""
    if table.offer or any(isinstance(task, Turn) for task in table.agenda):
        return "turns"
    return "boats" if any(isinstance(task, BoatQueue | TakingBoat) for task in table.agenda) else "villages"


def _passers(table: Table) -> list[int]:
    turn = table.agenda[-1] if table.agenda else None
    return list(table.seats_from(turn.seat)[::-1][: turn.passes]) if isinstance(turn, Turn) else []


def _player(view: View, seat: int) -> Json:
    seen, player, backs = view.table, view.table.players[seat], view.backs.get(seat)
    tiles = seen.rules.tiles
    return {
        "name": player.name,
        "screen_is_open": not (backs and (any(backs.pieces.values()) or backs.count("cards"))),
        "screen": goods_data(seen.rules, goods_in(player.screen)),
        "hand": [tiles[tile].id for tile in player.hand + player.chosen],
        # How many a rival chose to offer would tell who offered what.
        "hidden_tiles": backs.count("hand") if backs else 0,
        "cards": tile_ids(seen.rules, player.cards),
        "hidden_cards": [seen.rules.decks[deck].id for deck in backs.tiles.get("cards", ())] if backs else [],
        "unplaced": [tiles[tile].id for tile in player.unplaced],
    }


def _score(runner: RecordingRunner, view: View, seat: int) -> Json:
    seen, part = view.table, ("score", seat, seat in view.backs)  # a player sees more of their own
    return unless_changed(runner, part, score_facts(seen, seat), lambda: score_payload(seen, seat))


def _public(runner: RecordingRunner, table: Table) -> Json:
    """What is the same for every viewer."""
    view = View(table, ONLOOKER)
    seen = view.table
    players: list[Json] = []
    fields: Json = {}
    tiles = _tiles(view, (*seen.offer, *seen.turn_order, *seen.boats))
    for seat, player in enumerate(seen.players):
        layout = player.village, player.herds
        village = unless_changed(runner, ("village", seat), layout, partial(_village, seen, seat))
        players.append({"belongings": _belongings(view, seat), "village": village["spots"]})
        fields |= village["fields"]
        facts = _tile_facts(view, player.owned)
        tiles |= unless_changed(runner, ("tiles", seat), facts, partial(_tiles, view, player.owned))
    return {"players": players, "tiles": tiles, "fields": fields}


def _village(seen: Table, seat: int) -> Json:
    spots = [
        {
            "tile": seen.rules.tiles[tile].id,
            "at": spot.cell,
            "turn": spot.turn,
            "arcs": arcs_payload(seen, seat, tile),
        }
        for tile, spot in seen.players[seat].village.spots.items()
    ]
    return {"spots": spots, "fields": fields_payload(seen, seat)}


def _belongings(public: View, seat: int) -> list[tuple[str, int]]:
    """What everyone can tell of a screen: its hidden pieces by family, and the others by kind."""
    hidden = [(family, count) for family, count in public.backs[seat].pieces.items() if count]
    return hidden + goods_data(public.table.rules, goods_in(public.table.players[seat].screen))


def _tiles(view: View, tiles: tuple[int, ...]) -> Json:
    return {view.table.rules.tiles[tile].id: _lying(view, tile) for tile in tiles}


def _tile_facts(view: View, tiles: tuple[int, ...]) -> object:
    """All that `_lying` reads for these tiles."""
    seen = view.table
    shared = seen.upgraded, seen.attached, seen.face_down, seen.face_down_on, view.backs[NOBODY].tiles
    return tiles, shared, [(seen.holds[tile], seen.sites.get(tile)) for tile in tiles]


def _lying(view: View, tile: int) -> Json:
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
                "seat": bid.seat,
                "colour": kinds[bid.colour].id,
                "workers": bid.workers,
                "leads": bid is stakes[-1],
            }
            for bid in stakes
        ],
    }
