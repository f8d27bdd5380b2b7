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
from kfdsl.studio.workshop.diagnostics import diagnostic_data
from kfdsl.studio.workshop.new_tiles import add_tile
from kfdsl.studio.workshop.overview import overview
from kfdsl.studio.workshop.workshop import Workshop

_EDITABLE = ("tiles", "rules", "params")

Text = Annotated[str, Field(max_length=5000)]


class Place(BaseModel):
    address: tuple[Annotated[str, Field(min_length=1, max_length=200)], ...] = Field(max_length=4)


class Change(Place):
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
    def look(known: str = "") -> Json:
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
            workshop.set(address, change.value, change.seen)
            return look()

    @routes.post("/tiles")
    def add(new: NewTile) -> Json:
        with up_to_date():
            id = add_tile(workshop, new.name, new.deck, new.like)
            return look() | {"id": id}

    @routes.post("/revert")
    def revert(place: Place) -> Json:
        with up_to_date():
            workshop.revert(place.address)
            return look()

    @routes.post("/insist")
    def insist(place: Place) -> Json:
        with up_to_date():
            workshop.insist(place.address)
            return look()

    @routes.post("/save")
    def save() -> Json:
        with up_to_date():
            workshop.save()
            return look()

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
        lender = None if pack.tests else workshop.premises.shipped
        if lender:
            pack = replace(pack, tests=open_pack(shipped_packs()[lender]).tests)
        return {"borrowed_from": lender, "tests": [_result(result, workshop) for result in run_tests(pack)]}

    return routes


def _result(result: Result, workshop: Workshop) -> Json:
    diagnostics = [diagnostic_data(each, workshop) for each in result.diagnostics]
    return {"name": result.name, "passed": result.passed, "diagnostics": diagnostics}
