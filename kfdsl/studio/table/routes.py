"""What the page may ask of the table."""

import re
import time
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, Field

from kfdsl.language.ruleset import Ruleset
from kfdsl.records.saved_game import HUMAN, Record
from kfdsl.runner.runner import fresh_seed
from kfdsl.runner.store import SavedGames
from kfdsl.studio.errors import Refused
from kfdsl.studio.pack_payload import box
from kfdsl.studio.payloads import Json
from kfdsl.studio.pictures import piece_picture, tile_picture
from kfdsl.studio.table.view_payload import sight
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import IllegalMove

_HURRY_SECONDS = 0.4  # bots that hurry still let the page show the table this often

GameId = Annotated[int, Path(ge=1, lt=10**9)]


class Seat(BaseModel):
    name: str = Field(max_length=40)
    bot: str | None = None


class NewGame(BaseModel):
    players: list[Seat]
    seed: int | None = Field(None, ge=0, lt=10**15)
    offer: list[str] = []


class Look(BaseModel):
    seat: int | None = None


class BotsTurn(Look):
    step: int
    hurry: bool = False


class Attempt(Look):
    step: int
    move: str


def table_routes(games: SavedGames, workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/games")

    @routes.get("")
    def list_games() -> Json:
        return {"games": games.listing()}

    @routes.post("")
    def start(new: NewGame) -> Json:
        names = tuple(" ".join(seat.name.split()) for seat in new.players)
        if not all(name.isprintable() for name in names):
            raise Refused("a name cannot hold control characters")
        seats = tuple(seat.bot or HUMAN for seat in new.players)
        seed = fresh_seed() if new.seed is None else new.seed
        return {"id": games.create(Record(workshop.playable_rules(), names, seats, seed, tuple(new.offer)))}

    @routes.delete("/{id}")
    def delete(id: GameId) -> Json:
        games.delete(id)
        return {}

    @routes.get("/{id}")
    def look(id: GameId, seat: int | None = None, step: int | None = None) -> Json:
        match = games.open(id)
        with match.lock:
            return sight(match, seat, step)

    @routes.get("/{id}/box")
    def open_box(id: GameId) -> Json:
        return box(games.open(id).rules, workshop.art) | {"path": str(games.path(id))}

    @routes.get("/{id}/tile.svg")
    def tile(id: GameId, tile: str, upgraded: bool = False, turn: int = 0) -> Response:
        return tile_picture(games.open(id).rules, workshop.art, tile, upgraded, turn)

    @routes.get("/{id}/piece.svg")
    def piece(id: GameId, piece: str) -> Response:
        return piece_picture(games.open(id).rules, piece)

    @routes.get("/{id}/record")
    def record(id: GameId) -> Response:
        match = games.open(id)
        with match.lock:
            if not match.game.is_over:
                raise Refused("a saved game holds every secret, so it is sent only when the game is over")
            download = {"Content-Disposition": f'attachment; filename="game-{id}.json"'}
            return Response(games.path(id).read_bytes(), headers=download, media_type="application/json")

    @routes.post("/{id}/check")
    def check(id: GameId, attempt: Attempt) -> Json:
        match = games.open(id)
        with match.lock:
            reason = match.reason_against(attempt.seat, attempt.step, attempt.move)
        return {"message": reason and _by_name(reason, attempt.move, match.rules)}

    @routes.post("/{id}/moves")
    def play(id: GameId, attempt: Attempt) -> Json:
        with games.changing(id) as match:
            try:
                match.play(attempt.seat, attempt.step, attempt.move)
            except IllegalMove as refusal:
                raise Refused(_by_name(str(refusal), attempt.move, match.rules)) from None
        return look(id, attempt.seat)

    @routes.post("/{id}/advance")
    def advance(id: GameId, turn: BotsTurn) -> Json:
        with games.changing(id) as match:
            until = time.monotonic() + (_HURRY_SECONDS if turn.hurry else 0)
            is_due = turn.step == match.steps
            while is_due and match.bot_decides:
                match.play_bot()
                is_due = time.monotonic() < until
        return look(id, turn.seat)

    @routes.post("/{id}/undo")
    def undo(id: GameId, asker: Look) -> Json:
        with games.changing(id) as match:
            match.undo()
        return look(id, asker.seat)

    return routes


def _by_name(reason: str, move: str, rules: Ruleset) -> str:
    """The engine's reason with the names that are printed on the tiles, in place of their ids."""
    named = move.split()

    def name(word: re.Match[str]) -> str:
        is_tile = word[0] in rules.tile_ids and (word[0] in named or "_" in word[0])
        return rules.tiles[rules.tile_ids[word[0]]].name if is_tile else word[0]

    return re.sub(r'(?<!")\b\w+\b(?!")', name, reason)
