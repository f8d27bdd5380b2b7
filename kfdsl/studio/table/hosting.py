"""The hosted tables in the lobby. The studio and the host import nothing of each other, so the command hands
one in."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Protocol

from fastapi import APIRouter, FastAPI
from pydantic import BaseModel, ValidationError

from kfdsl.language.ruleset import Ruleset
from kfdsl.records.record import Record
from kfdsl.render import Art
from kfdsl.runner.saves import HOST_REACH
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.routes import NewGame, own_tiles
from kfdsl.studio.table.store import GameStore
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.refusals import message_of
from kfdsl.web.listening import Reach
from kfdsl.yamlio.atomic_write import write_atomically


class Hosting(Protocol):
    def serve(
        self,
        folder: Path,
        reach: Reach,
        source: Callable[[], tuple[Ruleset, Art]],
        tiles: Callable[[], list[str]],
    ) -> None:
        """Serve the folder's tables. `source` and `tiles` are for new ones. Raises KfdslError."""

    def add_table(self, record_of: Callable[[int], Record] | None) -> Json:
        """The host's link, and those of a new table, whose record is made from the number of earlier ones."""

    def tables(self, folder: Path) -> dict[int, object]:
        """Each table that is not closed, with the links that can be shown again."""

    def served(self) -> Json | None:
        """The reach and the port, while it serves."""

    def stop(self) -> None: ...


class HostingRequest(BaseModel):
    reach: Reach = Reach()
    game: NewGame | None = None


class HostedTables:
    """The tables that the studio serves. `failure` is why they could not be served again at its start."""

    def __init__(self, hosting: Hosting, workspace: Workspace, workshop: Workshop) -> None:
        self._hosting, self._workspace, self._workshop = hosting, workspace, workshop
        self._games = GameStore(workspace, f"{workspace.hosted.name}/")
        self._failure: str | None = None

    @property
    def _folder(self) -> Path:
        return self._workspace.save_file(self._workspace.hosted.name)

    def _asked(self) -> Reach | None:
        """How the designer last had the tables served, unless they stopped that."""
        with suppress(OSError, ValidationError):
            return Reach.model_validate_json((self._folder / HOST_REACH).read_bytes())
        return None

    def _serve(self, reach: Reach) -> None:
        workshop = self._workshop
        self._hosting.serve(
            self._folder,
            reach,
            lambda: (workshop.playable_rules(), workshop.art),
            partial(own_tiles, workshop),
        )
        self._failure = None

    def resume(self) -> None:
        """Serve the tables again, but not to a network: the computer may be on another one by now."""
        try:
            if self._workspace.is_chosen and (asked := self._asked()) and self._hosting.tables(self._folder):
                self._serve(Reach(url=asked.url))
        except KfdslError as error:
            self._failure = message_of(error)

    def start(self, request: HostingRequest) -> Json:
        record_of = partial(request.game.record, self._workshop) if request.game else None
        if record_of:
            record_of(0).start()  # so that a game that cannot start changes nothing
        self._serve(request.reach)
        write_atomically(self._folder / HOST_REACH, request.reach.model_dump_json().encode() + b"\n")
        return self._hosting.add_table(record_of)

    def stop(self) -> Json:
        self._hosting.stop()
        (self._folder / HOST_REACH).unlink(missing_ok=True)
        return {}

    def listing(self) -> Json:
        """The tables, newest first. It has only what onlookers know, as the designer may be playing too."""
        tables, asked = self._hosting.tables(self._folder), self._asked()
        return {
            "tables": [
                {"id": id, **self._games.summary(id), "links": tables[id]}
                for id in sorted(tables, reverse=True)
            ],
            "served": self._hosting.served(),
            "was_on_network": bool(asked and asked.home_network),
            "failure": self._failure,
        }


def hosting_routes(hosting: Hosting, workspace: Workspace, workshop: Workshop) -> APIRouter:
    tables = HostedTables(hosting, workspace, workshop)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        tables.resume()
        workshop.on_open = tables.resume
        yield

    routes = APIRouter(prefix="/api/hosting", lifespan=lifespan)
    routes.get("")(tables.listing)
    routes.post("")(tables.start)
    routes.post("/link")(lambda: hosting.add_table(None))
    routes.delete("")(tables.stop)
    return routes
