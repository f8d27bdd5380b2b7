"""What the page may ask of the workshop."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from itertools import count
from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field, JsonValue

from kfdsl.core.spelling import default_name, identifier
from kfdsl.engine.scenarios import Result, run_tests
from kfdsl.language.completion import complete
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.studio.box import Json
from kfdsl.studio.edits import value_at
from kfdsl.studio.overview import overview
from kfdsl.studio.pictures import tile_picture
from kfdsl.studio.refusals import NotFound, Refused
from kfdsl.studio.workshop import Workshop

_EDITABLE = ("tiles", "rules", "params")
_FIRST_ROADS = ["1", "3", "5"]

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
                _need_tile(workshop, address[1])
            workshop.set(address, change.value, change.seen)
            return look()

    @routes.post("/tiles")
    def add_tile(new: NewTile) -> Json:
        with up_to_date():
            id, fields = _new_tile(workshop, new)
            workshop.set(("tiles", id), fields)
            return look() | {"added": id}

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

    @routes.post("/completions")
    def completions(cursor: Cursor) -> Json:
        return asdict(
            complete(cursor.field, cursor.sentence, cursor.at, workshop.pack.vocabulary, cursor.on_tile)
        )

    @routes.post("/tests")
    def tests() -> Json:
        with workshop.lock:
            workshop.playable_rules()
            pack = workshop.pack
        lender = None if pack.tests else workshop.premises.shipped
        if lender:
            pack = replace(pack, tests=open_pack(shipped_packs()[lender]).tests)
        return {"borrowed_from": lender, "results": list(map(_result, run_tests(pack)))}

    return routes


def _result(result: Result) -> Json:
    faults = [
        {"message": each.message, "help": each.help, "line": each.span.line} for each in result.diagnostics
    ]
    return {"name": result.name, "passed": result.passed, "faults": faults}


def _need_tile(workshop: Workshop, id: str) -> None:
    if not workshop.pack.content.table("tiles").has(id):
        raise NotFound(f'there is no tile called "{id}"')


def _new_tile(workshop: Workshop, new: NewTile) -> tuple[str, Json]:
    name = " ".join(new.name.split())
    stem = identifier(re.sub(r"[\W_]+", " ", name.replace("'", "")))
    if not stem:
        raise Refused("a tile's name needs a letter or a digit")
    stem = stem if stem[0].isalpha() else f"tile_{stem}"
    taken = {
        *workshop.pack.content.table("tiles"),
        *workshop.saved.pack.content.table("tiles"),
        *(workshop.drawn.tile_ids if workshop.drawn else ()),
    }
    # kiln_2 is what a copy of kiln would be called.
    id = next(id for id in (f"{stem}{f'_v{n}' * (n > 1)}" for n in count(1)) if id not in taken)
    fields: Json = {"roads": _FIRST_ROADS}
    if new.like is not None:
        _need_tile(workshop, new.like)
        original = value_at(workshop.pack.content, ("tiles", new.like))
        # A picture's path is relative to the file that names it, which may be another.
        fields = {key: original[key] for key in original if key not in ("name", "other_face", "art")}
    return id, ({} if name == default_name(id) else {"name": name}) | fields | {"deck": new.deck}
