"""The studio's door to the table. All people share one window, which calls on the bots at its own pace."""

import time
from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel, Field

from kfdsl.engine.turns.turn import Turn
from kfdsl.language.ruleset import Ruleset
from kfdsl.records.record import Record
from kfdsl.render import Art
from kfdsl.runner.saves import HOST_LINKS, games_in
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.store import GameStore
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import Refused
from kfdsl.table.featuring import Ticks, choices_of, tiles_to_test
from kfdsl.table.opening import record_for
from kfdsl.table.pack_payload import pack_payload
from kfdsl.table.protocol import SeatChoice, TableMessage, TableRequest
from kfdsl.table.sitting import Reply, Window
from kfdsl.web.pictures import table_picture_routes

_HURRY_SECONDS = 0.4  # bots that hurry still let the page show the table this often

GameId = Annotated[int, Path(ge=1, lt=10**9)]


class NewGame(Ticks):
    players: list[SeatChoice]
    seed: int | None = Field(None, ge=0, lt=10**15)
    offer: tuple[str, ...] = ()

    def record(self, workshop: Workshop, number: int) -> Record:
        """The game with the workshop's pack as it is now, after so many others."""
        with workshop.lock:
            rules, wanted = workshop.playable_rules(), self.among(own_tiles(workshop))
        return record_for(rules, self.players, self.seed, self.offer, wanted, number)


def own_tiles(workshop: Workshop) -> list[str]:
    with workshop.lock:
        workshop.refresh()
        return tiles_to_test(workshop.pack)


class FromWindow(BaseModel):
    """A request with the state of its window, which the page keeps. Without one, it asks for the view."""

    seat: int | None = None
    log_mark: str = Field("", max_length=40)
    request: TableRequest | None = Field(None, discriminator="do")

    @property
    def window(self) -> Window:
        return Window(self.seat, is_shared=True, log_mark=self.log_mark)


class BotsTurn(FromWindow):
    decision: int
    hurry: bool = False


def table_routes(games: GameStore, workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/games")

    @routes.get("")
    def list_games() -> Json:
        return {"games": games.listing(), "has_hosted": (workshop.workspace.hosted / HOST_LINKS).exists()}

    @routes.get("/own-tiles")
    def list_own_tiles() -> Json:
        with workshop.lock:
            ids, rules = own_tiles(workshop), workshop.pack.ruleset
        return {"own_tiles": choices_of(rules, ids) if rules else []}

    @routes.post("")
    def start(new: NewGame) -> Json:
        return {"id": games.create(new.record(workshop, games_in(workshop.workspace.saves)))}

    @routes.delete("/{id}")
    def delete(id: GameId) -> Json:
        games.delete(id)
        return {}

    @routes.get("/{id}/pack")
    def pack(id: GameId) -> Json:
        return {**pack_payload(games.rules(id), workshop.art), "path": str(games.path(id))}

    def drawn(id: GameId) -> tuple[Ruleset, Art]:
        return games.rules(id), workshop.art

    routes.include_router(table_picture_routes(drawn, "/{id}"))

    @routes.post("/{id}", response_model=None)
    def ask(id: GameId, sent: FromWindow) -> TableMessage:
        with games.using(id) as sitting:
            try:
                reply = sitting.handle(sent.window, sent.request) if sent.request else Reply({}, is_news=True)
            except Refused as refusal:  # the game may have moved on in another window
                return sitting.news(sent.window) | {"message": str(refusal)}
        if not reply.is_news:
            return {"answer": reply.answer}
        with games.using(id) as sitting:  # now that it is saved
            return sitting.news(sent.window, reply.notice) | {"answer": reply.answer}

    @routes.post("/{id}/advance", response_model=None)
    def advance(id: GameId, sent: BotsTurn) -> TableMessage:
        """One bot's turn with the choices that follow from it, or several turns in a hurry."""
        with games.using(id) as sitting:
            game, seat = sitting.runner.game, sitting.runner.game.seat
            until = time.monotonic() + (_HURRY_SECONDS if sent.hurry else 0)
            goes_on = sent.decision == sitting.runner.decision
            while goes_on and (job := sitting.bot_job()):
                sitting.play_bot(job, job.think())
                is_same_turn = game.seat == seat and not isinstance(game.decision, Turn)
                goes_on = is_same_turn or time.monotonic() < until
        return ask(id, sent)

    return routes
