"""What the page may ask of the workshop."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Query, Response

from kfdsl.language.parsing.completion import complete
from kfdsl.render.drawing.icons import ICONS
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop import actions, parents, requests, scenario_tests, tiles
from kfdsl.studio.workshop.art_upload import upload_art
from kfdsl.studio.workshop.changes import changes, sheet_sections
from kfdsl.studio.workshop.forms import forms
from kfdsl.studio.workshop.overview import overview
from kfdsl.studio.workshop.preview import preview
from kfdsl.studio.workshop.text_completion import completion_in_text
from kfdsl.studio.workshop.text_preview import text_preview
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.web.pictures import deck_picture, icon_picture, piece_picture, tile_picture


def workshop_routes(workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/pack")
    run = secrets.token_hex(4)

    def asked(question: Callable[..., Any], *arguments: object) -> Any:
        with workshop.lock:
            workshop.refresh()
            return question(workshop, *arguments)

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
        return {"text": asked(actions.shown_text, file), "path": str(workshop.file_called(file))}

    @routes.get("/changes")
    def differences(since_save: bool = False) -> Json:
        return {"differences": asked(changes, since_save)}

    @routes.get("/rules-sheet")
    def rules_sheet() -> Json:
        return {"sections": asked(sheet_sections)}

    @routes.post("/test")
    def test() -> Json:
        return scenario_tests.results(workshop)

    def done(action: Callable[..., object], *arguments: object) -> Json:
        with workshop.lock:
            return {"result": asked(action, *arguments)} | pack_state()

    routes.include_router(_changing_routes(done), dependencies=[Depends(workshop.need_pack)])
    routes.include_router(_quick_routes(workshop))
    return routes


def _changing_routes(done: Callable[..., Json]) -> APIRouter:
    """Each answers with the overview, and with the `result` of its action."""
    routes = APIRouter()

    @routes.post("/edits")
    def edit(change: requests.FieldChange) -> Json:
        seen = change.seen if "seen" in change.model_fields_set else actions.UNSEEN
        return done(actions.set_field, change.address, _as_written(change.value), seen, change.step)

    @routes.post("/reword")
    def reword(request: requests.AtAddress) -> Json:
        return done(actions.reword, request.address, secrets.token_hex(4))

    @routes.post("/entries")
    def add_entry(new: requests.NewEntry) -> Json:
        return done(actions.add_entry, new.section, new.noun, new.name, _as_written(new.value), new.step)

    @routes.post("/remove")
    def remove(request: requests.AtAddress) -> Json:
        return done(actions.remove, request.address)

    @routes.post("/restore")
    def restore(request: requests.AtAddress) -> Json:
        return done(actions.restore, request.address)

    @routes.post("/revert")
    def revert(request: requests.AtAddress) -> Json:
        return done(actions.revert, request.address)

    @routes.post("/tiles")
    def add_tile(new: requests.NewTile) -> Json:
        return done(tiles.add_tile, new.name, new.deck, new.like)

    @routes.post("/rename")
    def rename_tile(new: requests.NewId) -> Json:
        return done(tiles.rename_tile, new.tile, new.name)

    @routes.post("/rename-test")
    def rename_test(new: requests.NewTestName) -> Json:
        return done(scenario_tests.rename_test, new.test, new.name)

    @routes.post("/update-test")
    def update_test(request: requests.OfTest) -> Json:
        return done(scenario_tests.update_test, request.test)

    @routes.post("/art")
    def art(tile: str, picture: Annotated[bytes, Body(media_type="application/octet-stream")] = b"") -> Json:
        return done(upload_art, tile, picture)

    @routes.post("/parents")
    def tick_parents(request: requests.ParentNames) -> Json:
        return done(actions.set_parents, request.parents)

    @routes.post("/text")
    def type_text(new: requests.NewText) -> Json:
        return done(actions.type_text, new.file, new.text, new.seen, new.step)

    @routes.post("/settle")
    def settle_conflict(choice: requests.ConflictChoice) -> Json:
        return done(Workshop.settle_conflict, choice.file, choice.keep_mine)

    @routes.post("/discard")
    def discard(request: requests.OfFile) -> Json:
        return done(Workshop.discard, request.file)

    @routes.post("/undo")
    def undo() -> Json:
        return done(Workshop.undo)

    @routes.post("/redo")
    def redo() -> Json:
        return done(Workshop.undo, True)

    @routes.post("/save")
    def save() -> Json:
        return done(Workshop.save)

    @routes.post("/make")
    def make(new: requests.NewPack) -> Json:
        return done(parents.make_pack, new.name, new.parents)

    @routes.post("/open")
    def open_beside(chosen: requests.ChosenPack) -> Json:
        return done(parents.open_pack_beside, chosen.name)

    return routes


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

    @routes.post("/preview")
    def tile_preview(typing: requests.Typing) -> Json:
        content, drawn = workshop.pack.content, workshop.drawn
        if drawn is None or not content.map_at("tiles").has(typing.tile):
            return {"diagnostics": None}
        typed = [(change.address[2:], _as_written(change.value)) for change in typing.changes]
        return preview(content, drawn, workshop.art, typing.tile, typed)

    @routes.post("/preview-text")
    def yaml_preview(typing: requests.TypedText) -> Json | None:
        draft, drawn, file = workshop.draft, workshop.drawn, workshop.file_called(typing.file)
        return text_preview(draft, drawn, file, typing.text) if drawn else None

    @routes.post("/complete")
    def completions(cursor: requests.SentenceCursor) -> Json:
        return asdict(
            complete(cursor.field, cursor.sentence, cursor.at, workshop.pack.vocabulary, cursor.on_tile)
        )

    @routes.post("/complete-text")
    def completions_in_text(cursor: requests.TextCursor) -> Json:
        return completion_in_text(cursor.text, cursor.line, cursor.column, workshop.pack)

    return routes


def _as_written(value: Any) -> Any:
    """Numbers become text, as they do when a file is read."""
    if isinstance(value, dict):
        return {key: _as_written(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_as_written(item) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()
