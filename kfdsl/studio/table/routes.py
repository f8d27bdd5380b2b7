"""What the page may ask of the table."""

import time
from typing import Annotated

from fastapi import APIRouter, Path, Response
from pydantic import BaseModel, Field

from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.saved_game import Record, Remark
from kfdsl.runner.move_warnings import warning_for
from kfdsl.runner.recording import new_record
from kfdsl.runner.runner import HUMAN
from kfdsl.runner.store import GameStore
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.log_payload import record_payload, remarks_payload
from kfdsl.studio.table.refusals import reason_against
from kfdsl.studio.table.view_payload import view_payload, viewer_for
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import Refused
from kfdsl.table.pack_payload import pack_payload
from kfdsl.web.pictures import piece_picture, tile_picture

_HURRY_SECONDS = 0.4  # bots that hurry still let the page show the table this often

GameId = Annotated[int, Path(ge=1, lt=10**9)]
LogMark = Annotated[str, Field(max_length=40)]


class Seat(BaseModel):
    name: str = Field(max_length=40)
    bot: str | None = None


class NewGame(BaseModel):
    players: list[Seat]
    seed: int | None = Field(None, ge=0, lt=10**15)
    offer: list[str] = []

    def record(self, rules: Ruleset) -> Record:
        names, seats = [seat.name for seat in self.players], [seat.bot or HUMAN for seat in self.players]
        return new_record(rules, names, seats, self.seed, self.offer)


class FromSeat(BaseModel):
    """`decision` is the number of the decision that the page shows."""

    seat: int | None = None
    decision: int
    log_mark: LogMark = ""


class BotRequest(FromSeat):
    hurry: bool = False


class MoveRequest(FromSeat):
    move: str
    despite_warning: bool = False


class UndoRequest(FromSeat):
    agreed: list[int] = []


class RemarkRequest(BaseModel):
    seat: int | None = None
    after: int
    tile: str | None = None
    text: str


def table_routes(games: GameStore, workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/games")

    @routes.get("")
    def list_games() -> Json:
        return {"games": games.listing()}

    @routes.post("")
    def start(new: NewGame) -> Json:
        return {"id": games.create(new.record(workshop.playable_rules()))}

    @routes.delete("/{id}")
    def delete(id: GameId) -> Json:
        games.delete(id)
        return {}

    @routes.get("/{id}")
    def view(id: GameId, seat: int | None = None, step: int | None = None, log_mark: LogMark = "") -> Json:
        with games.reading(id) as runner:
            return view_payload(runner, viewer_for(runner, seat), step, log_mark)

    @routes.get("/{id}/pack")
    def pack(id: GameId) -> Json:
        return pack_payload(games.rules(id), workshop.art) | {"path": str(games.path(id))}

    @routes.get("/{id}/tile.svg")
    def tile(id: GameId, tile: str, upgraded: bool = False, turn: int = 0) -> Response:
        return tile_picture(games.rules(id), workshop.art, tile, upgraded, turn)

    @routes.get("/{id}/piece.svg")
    def piece(id: GameId, piece: str) -> Response:
        return piece_picture(games.rules(id), piece, workshop.art)

    @routes.get("/{id}/record")
    def record(id: GameId) -> Json:
        with games.reading(id) as runner:
            return record_payload(runner.record, runner.game.is_over, games.path(id).name)

    @routes.post("/{id}/check")
    def check(id: GameId, request: MoveRequest) -> Json:
        with games.reading(id) as runner:
            runner.require_decider(viewer_for(runner, request.seat), request.decision)
            return {"message": reason_against(runner.game, request.move)}

    @routes.post("/{id}/moves")
    def play(id: GameId, request: MoveRequest) -> Json:
        """Gives the table after the move, or else a `warning`, and then the move is not made."""
        if reason := check(id, request)["message"]:
            raise Refused(reason)
        with games.changing(id) as runner:
            seat = viewer_for(runner, request.seat)
            runner.require_decider(seat, request.decision)
            if not request.despite_warning and (warning := warning_for(runner.game, request.move)):
                return {"warning": warning}
            runner.play(request.move)
        return view(id, request.seat, log_mark=request.log_mark)

    @routes.post("/{id}/advance")
    def advance(id: GameId, request: BotRequest) -> Json:
        """One bot's turn with the choices that follow from it, or several turns in a hurry."""
        with games.changing(id) as runner:
            game, seat = runner.game, runner.game.seat
            until = time.monotonic() + (_HURRY_SECONDS if request.hurry else 0)

            def go_on() -> bool:
                is_same_turn = game.seat == seat and not isinstance(game.decision, Turn)
                return is_same_turn or time.monotonic() < until

            if request.decision == runner.decision:
                runner.play_bots(go_on)
        return view(id, request.seat, log_mark=request.log_mark)

    @routes.post("/{id}/undo")
    def undo(id: GameId, request: UndoRequest) -> Json:
        """Takes back the last move that a person made, and the bots' answers to it."""
        with games.changing(id) as runner:
            agreed = [viewer_for(runner, request.seat), *request.agreed]
            runner.undo(request.decision, runner.last_move_by(runner.people) or 0, agreed)
        return view(id, request.seat, log_mark=request.log_mark)

    @routes.post("/{id}/remarks")
    def remark(id: GameId, request: RemarkRequest) -> Json:
        with games.changing(id) as runner:
            # The screen may have passed to another player while the remark was being written.
            seat = request.seat if request.seat in runner.people else viewer_for(runner, None)
            if seat not in runner.people:
                raise Refused("only a player can leave a remark")
            runner.add_remark(Remark(seat, request.after, request.tile, request.text))
        return remarks(id, seat)

    @routes.get("/{id}/remarks")
    def remarks(id: GameId, seat: int | None = None) -> Json:
        with games.reading(id) as runner:
            return remarks_payload(runner, viewer_for(runner, seat))

    return routes
