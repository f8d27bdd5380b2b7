"""What the page may ask of the workshop."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Response

from kfdsl.language.parsing.completion import complete
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import Content
from kfdsl.render.drawing.icons import ICONS
from kfdsl.scenarios.runner import Result, run_tests
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop import requests
from kfdsl.studio.workshop.art_upload import upload_art
from kfdsl.studio.workshop.changes import changes
from kfdsl.studio.workshop.editing.edits import value_at
from kfdsl.studio.workshop.editing.forms import forms
from kfdsl.studio.workshop.file_texts import FileTexts
from kfdsl.studio.workshop.overview import overview, usual_value
from kfdsl.studio.workshop.parents import make_pack, open_pack_beside, parent_choices, set_parents
from kfdsl.studio.workshop.preview import preview
from kfdsl.studio.workshop.text_completion import completion_in_text
from kfdsl.studio.workshop.tiles import add_tile, id_for, rename_tile, restore_tile, switch_upgraded_side
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import Refused
from kfdsl.web.pictures import deck_picture, icon_picture, piece_picture, tile_picture

_EDITABLE = (*Content.key_names(), "name", "note", "tests")


def workshop_routes(workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/pack")
    run = secrets.token_hex(4)
    texts = FileTexts(workshop)

    @contextmanager
    def up_to_date() -> Iterator[None]:
        with workshop.lock:
            workshop.refresh()
            yield

    @routes.get("")
    def pack_state(known: str = "") -> Json:
        """Only the revision, if the page has that one already."""
        with up_to_date():
            revision = f"{run}-{workshop.revision}"
            return {"revision": revision} | ({} if known == revision else overview(workshop))

    @routes.post("/edits")
    def edit(change: requests.Change) -> Json:
        """The address ("tests", NAME) takes a whole test."""
        address, value = change.address, _as_written(change.value)
        with up_to_date():
            _check_address(address, workshop)
            if address[0] == "tiles" and address[2:] == ("upgraded",) and not value:
                switch_upgraded_side(workshop, address[1], value is not None, change.seen)
            else:
                value = usual_value(workshop, address) if value is None else value
                workshop.set(address, value, change.seen, change.step)
            return pack_state()

    @routes.post("/entries")
    def add_entry(new: requests.NewEntry) -> Json:
        with up_to_date():
            address = new.section, id_for(new.name, new.noun)
            _check_address(address, workshop)
            if value_at(workshop.pack.content, address) is not None:
                raise Refused(f'there is already a {new.noun} called "{address[1]}"')
            workshop.set(address, _as_written(new.value), step=new.step)
            return pack_state() | {"id": address[1]}

    @routes.post("/remove")
    def remove(removal: requests.Removal) -> Json:
        with up_to_date():
            _check_address(removal.address, workshop)
            seen = value_at(workshop.drafted.content, removal.address)
            workshop.set(removal.address, None, seen, removal.step)
            return pack_state()

    @routes.post("/tiles")
    def add(new: requests.NewTile) -> Json:
        with up_to_date():
            id = add_tile(workshop, new.name, new.deck, new.like)
            return pack_state() | {"id": id}

    @routes.post("/rename")
    def rename(new: requests.NewId) -> Json:
        with up_to_date():
            id = rename_tile(workshop, new.tile, new.name)
            return pack_state() | {"id": id}

    @routes.post("/restore")
    def restore(request: requests.OfTile) -> Json:
        with up_to_date():
            restore_tile(workshop, request.tile)
            return pack_state()

    @routes.post("/art")
    def art(tile: str, picture: Annotated[bytes, Body(media_type="application/octet-stream")] = b"") -> Json:
        with up_to_date():
            path = upload_art(workshop, tile, picture)
            return pack_state() | {"copied_to": str(path)}

    @routes.post("/parents")
    def tick_parents(request: requests.Parents) -> Json:
        with up_to_date():
            set_parents(workshop, request.parents)
            return pack_state()

    @routes.post("/text")
    def change_text(new: requests.NewText) -> Json:
        with up_to_date():
            version = texts.change(new.file, new.text, new.version, new.step)
            return pack_state() | {"version": version}

    @routes.post("/revert")
    def revert(request: requests.AtAddress) -> Json:
        with up_to_date():
            workshop.revert(request.address)
            return pack_state()

    @routes.post("/keep-mine")
    def keep_mine(request: requests.AtAddress) -> Json:
        with up_to_date():
            workshop.keep_mine(request.address)
            return pack_state()

    @routes.post("/draft")
    def settle_draft(choice: requests.DraftChoice) -> Json:
        with up_to_date():
            workshop.settle_draft(choice.file, choice.keep)
            return pack_state()

    @routes.post("/undo")
    def undo() -> Json:
        with up_to_date():
            workshop.undo()
            return pack_state()

    @routes.post("/redo")
    def redo() -> Json:
        with up_to_date():
            workshop.redo()
            return pack_state()

    @routes.post("/save")
    def save() -> Json:
        with up_to_date():
            written = workshop.save()
            return pack_state() | {"written": [file.name for file in written]}

    @routes.post("/make")
    def make(new: requests.NewPack) -> Json:
        with up_to_date():
            make_pack(workshop, new.name, new.parents)
            return pack_state()

    @routes.post("/open")
    def open_beside(chosen: requests.ChosenPack) -> Json:
        with up_to_date():
            open_pack_beside(workshop, chosen.name)
            return pack_state()

    @routes.get("/parents")
    def parents() -> Json:
        with up_to_date():
            return {"parents": parent_choices(workshop)}

    @routes.get("/text")
    def text(file: str) -> Json:
        with up_to_date():
            return texts.shown(file)

    @routes.get("/changes")
    def differences(since_save: bool = False) -> Json:
        with up_to_date():
            return changes(workshop, since_save)

    @routes.post("/test")
    def test() -> Json:
        with workshop.lock:
            workshop.playable_rules()
            pack = workshop.pack
        shipped = None if pack.tests else workshop.workspace.shipped
        if shipped:
            pack = replace(pack, tests=open_pack(shipped_packs()[shipped]).tests)
        return {"borrowed_from": shipped, "tests": [_result(result, workshop) for result in run_tests(pack)]}

    routes.include_router(_quick_routes(workshop))
    return routes


def _quick_routes(workshop: Workshop) -> APIRouter:
    """These change nothing and take no lock, so that they never wait for a check of the whole pack."""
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

    @routes.post("/complete")
    def completions(cursor: requests.Cursor) -> Json:
        return asdict(
            complete(cursor.field, cursor.sentence, cursor.at, workshop.pack.vocabulary, cursor.on_tile)
        )

    @routes.post("/complete-text")
    def completions_in_text(cursor: requests.TextCursor) -> Json:
        return completion_in_text(cursor.text, cursor.line, cursor.column, workshop.pack)

    return routes


def _check_address(address: Address, workshop: Workshop) -> None:
    if not address or address[0] not in _EDITABLE or address == ("tiles",):
        raise Refused(f'a pack has no field "{".".join(address)}" to edit')
    if address[0] == "tiles":
        workshop.need_tile(address[1])


def _as_written(value: Any) -> Any:
    """Numbers become text, as they do when a file is read."""
    if isinstance(value, dict):
        return {key: _as_written(inner) for key, inner in value.items() if inner is not None}
    if isinstance(value, list):
        return [_as_written(item) for item in value]
    return value if value is None or isinstance(value, str) else str(value).lower()


def _result(result: Result, workshop: Workshop) -> Json:
    diagnostics = [workshop.described(each) for each in result.diagnostics]
    return {"name": result.name, "passed": result.passed, "diagnostics": diagnostics}
