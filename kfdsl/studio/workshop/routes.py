"""What the page may ask of the workshop."""

import secrets
from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Response

from kfdsl.render.drawing.icons import ICONS
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop import actions, parents, scenario_tests, tiles
from kfdsl.studio.workshop.art_upload import upload_art
from kfdsl.studio.workshop.changes import changes, sheet_sections
from kfdsl.studio.workshop.forms import forms
from kfdsl.studio.workshop.overview import overview
from kfdsl.studio.workshop.preview import form_preview
from kfdsl.studio.workshop.requests import body_of
from kfdsl.studio.workshop.text_completion import completion_in_field, completion_in_text
from kfdsl.studio.workshop.text_preview import text_preview
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.web.pictures import deck_picture, icon_picture, piece_picture, tile_picture

# Each answers with the overview, and with the `result` of its action.
_CHANGES: dict[str, Callable[..., object]] = {
    "/edits": actions.set_field,
    "/reword": actions.reword,
    "/entries": actions.add_entry,
    "/remove": actions.remove,
    "/restore": actions.restore,
    "/revert": actions.revert,
    "/parents": actions.set_parents,
    "/text": actions.type_text,
    "/tiles": tiles.add_tile,
    "/rename": tiles.rename_tile,
    "/rename-test": scenario_tests.rename_test,
    "/update-test": scenario_tests.update_test,
    "/settle": Workshop.settle_conflict,
    "/discard": Workshop.discard,
    "/undo": Workshop.undo,
    "/redo": Workshop.redo,
    "/save": Workshop.save,
    "/make": parents.make_pack,
    "/open": parents.open_pack_beside,
}
# These take no lock, so they never wait for a check of the whole pack.
_WHILE_TYPING: dict[str, Callable[..., object]] = {
    "/preview": form_preview,
    "/preview-text": text_preview,
    "/complete": completion_in_field,
    "/complete-text": completion_in_text,
}


def workshop_routes(workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/pack")
    run = secrets.token_hex(4)

    def asked(question: Callable[..., Any], **arguments: object) -> Any:
        with workshop.lock:
            workshop.refresh()
            return question(workshop, **arguments)

    @routes.get("")
    def pack_state(known: str = "") -> Json:
        """The overview, or only its revision if the page has that one already."""
        with workshop.lock:
            workshop.refresh()
            revision = f"{run}-{workshop.revision}"
            return {"revision": revision} | ({} if known == revision else overview(workshop))

    @routes.get("/parents")
    def parent_choices() -> Json:
        return {"parents": asked(parents.parent_choices)}

    @routes.get("/text")
    def text(file: str) -> Json:
        return {"text": asked(actions.shown_text, file=file), "path": str(workshop.file_called(file))}

    @routes.get("/changes")
    def differences(since_save: bool = False) -> Json:
        return {"differences": asked(changes, since_save=since_save)}

    @routes.get("/rules-sheet")
    def rules_sheet() -> Json:
        return {"sections": asked(sheet_sections)}

    @routes.post("/test")
    def test() -> Json:
        return scenario_tests.results(workshop)

    def done(action: Callable[..., object], **arguments: object) -> Json:
        with workshop.lock:
            return {"result": asked(action, **arguments)} | pack_state()

    of_this_pack = [Depends(workshop.need_pack)]

    @routes.post("/art", dependencies=of_this_pack)
    def art(tile: str, picture: Annotated[bytes, Body(media_type="application/octet-stream")] = b"") -> Json:
        return done(upload_art, tile=tile, data=picture)

    @routes.post("/open-file", dependencies=of_this_pack)
    def open_file(
        name: str, data: Annotated[bytes, Body(media_type="application/octet-stream")] = b""
    ) -> Json:
        return done(parents.open_pack_file, name=name, data=data)

    for path, action in _CHANGES.items():
        routes.post(path, dependencies=of_this_pack)(_route(action, done))
    for path, action in _WHILE_TYPING.items():
        routes.post(path)(_route(action, lambda action, **arguments: action(workshop, **arguments)))
    routes.include_router(_quick_routes(workshop))
    return routes


def _route(action: Callable[..., object], run: Callable[..., Any]) -> Callable[..., Any]:
    """A route that takes an action's parameters as its body, and has `run` call the action with them."""

    def route(body: Any) -> Any:
        return run(action, **{name: getattr(body, name) for name in body.model_fields_set})

    route.__annotations__["body"] = model = body_of(action)
    return route if model.model_fields else lambda: run(action)


def _quick_routes(workshop: Workshop) -> APIRouter:
    """Routes that change nothing. They take no lock, so they never wait for a check of the whole pack."""
    routes = APIRouter()

    @routes.get("/forms")
    def keys_and_icons() -> Json:
        return {"forms": forms(), "icons": list(ICONS)}

    @routes.get("/tile.svg")
    def tile(tile: str, upgraded: bool = False) -> Response:
        return tile_picture(workshop.drawn, workshop.art, tile, upgraded, 0)

    @routes.get("/piece.svg")
    def piece(id: str) -> Response:
        return piece_picture(workshop.drawn, id, workshop.art)

    @routes.get("/deck.svg")
    def deck(id: str) -> Response:
        return deck_picture(workshop.drawn, id)

    @routes.get("/icon.svg")
    def icon(id: str, colour: Annotated[str, Query(pattern="^#[0-9a-f]{6}$")]) -> Response:
        return icon_picture(id, colour)

    return routes
