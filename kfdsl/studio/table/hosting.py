"""Starting a host from the lobby. Neither imports the other, so the command hands one in."""

from collections.abc import Callable
from typing import Protocol

from fastapi import APIRouter
from pydantic import BaseModel

from kfdsl.language.ruleset import Ruleset
from kfdsl.records.saved_game import Record
from kfdsl.render import Art
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.routes import NewGame
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.studio.workspace import Workspace
from kfdsl.table.opening import record_for
from kfdsl.web.listening import Reach


class Hosting(Protocol):
    def start(self, reach: Reach, source: Callable[[], tuple[Ruleset, Art]], record: Record | None) -> Json:
        """Serve the hosted tables, with a new one for the record. Gives the links. Raises KfdslError."""

    def stop(self) -> None: ...


class HostingRequest(BaseModel):
    reach: Reach = Reach()
    game: NewGame | None = None


def hosting_routes(hosting: Hosting, workspace: Workspace, workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/hosting")

    @routes.post("")
    def start(request: HostingRequest) -> Json:
        new = request.game
        record = record_for(workshop.playable_rules(), new.players, new.seed, new.offer) if new else None
        workspace.save_file(workspace.hosted.name)  # refuses a folder that is behind a link
        return hosting.start(request.reach, lambda: (workshop.playable_rules(), workshop.art), record)

    return routes
