"""What the page may ask of the workshop."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, JsonValue

from kfdsl.language.parsing.completion import complete
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.scenarios.runner import Result, run_tests
from kfdsl.studio.errors import Refused
from kfdsl.studio.payloads import Json
from kfdsl.studio.pictures import tile_picture
from kfdsl.studio.workshop.new_tiles import add_tile
from kfdsl.studio.workshop.overview import overview
from kfdsl.studio.workshop.workshop import Workshop

_EDITABLE = ("tiles", "rules", "params")

Text = Annotated[str, Field(max_length=5000)]


class AtAddress(BaseModel):
    address: tuple[Annotated[str, Field(min_length=1, max_length=200)], ...] = Field(max_length=4)


class Change(AtAddress):
    value: Text | list[Text] | dict[Text, Text] | None
    seen: JsonValue = None


class NewTile(BaseModel):
    name: str = Field(max_length=60)
    deck: Text
    like: Text | None = None


class Cursor(BaseModel):
    field: Text
    sentence: Text
    at: int
    on_tile: bool = True


def workshop_routes(workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/pack")
    run = secrets.token_hex(4)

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

    @routes.get("/tile.svg")
    def tile(tile: str, upgraded: bool = False) -> Response:
        return tile_picture(workshop.drawn, workshop.art, tile, upgraded, 0)

    @routes.post("/edits")
    def edit(change: Change) -> Json:
        address = change.address
        if len(address) < 2 or address[0] not in _EDITABLE:
            raise Refused("the studio edits tiles, rules and params")
        with up_to_date():
            if address[0] == "tiles":
                workshop.need_tile(address[1])
            if address[0] == "tiles" and address[2:] == ("upgraded",):
                workshop.switch_upgraded_side(address[1], change.value is not None, change.seen)
            else:
                workshop.set(address, change.value, change.seen)
            return pack_state()

    @routes.post("/tiles")
    def add(new: NewTile) -> Json:
        with up_to_date():
            id = add_tile(workshop, new.name, new.deck, new.like)
            return pack_state() | {"id": id}

    @routes.post("/revert")
    def revert(request: AtAddress) -> Json:
        with up_to_date():
            workshop.revert(request.address)
            return pack_state()

    @routes.post("/keep-mine")
    def keep_mine(request: AtAddress) -> Json:
        with up_to_date():
            workshop.keep_mine(request.address)
            return pack_state()

    @routes.post("/save")
    def save() -> Json:
        with up_to_date():
            workshop.save()
            return pack_state()

    @routes.post("/complete")
    def completions(cursor: Cursor) -> Json:
        return asdict(
            complete(cursor.field, cursor.sentence, cursor.at, workshop.pack.vocabulary, cursor.on_tile)
        )

    @routes.post("/test")
    def test() -> Json:
        with workshop.lock:
            workshop.playable_rules()
            pack = workshop.pack
        shipped = None if pack.tests else workshop.workspace.shipped
        if shipped:
            pack = replace(pack, tests=open_pack(shipped_packs()[shipped]).tests)
        return {"borrowed_from": shipped, "tests": [_result(result, workshop) for result in run_tests(pack)]}

    return routes


def _result(result: Result, workshop: Workshop) -> Json:
    diagnostics = [workshop.described(each) for each in result.diagnostics]
    return {"name": result.name, "passed": result.passed, "diagnostics": diagnostics}
