"""The id and the first fields of a tile that the designer adds."""

import re
from itertools import chain, count

from kfdsl.studio.errors import Refused
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.spelling import default_name, identifier

_BLANK: Json = {"roads": ["1", "3", "5"]}
# A picture's path is relative to the file that names it, which may be another.
_NOT_COPIED = ("name", "other_face", "art")


def add_tile(workshop: Workshop, name: str, deck: str, like: str | None) -> str:
    """A blank tile, or a duplicate. Gives its id."""
    name = " ".join(name.split())
    id = _free_id(workshop, name)
    model = _BLANK if like is None else workshop.fields_of(like)
    fields = {key: value for key, value in model.items() if key not in _NOT_COPIED} | {"deck": deck}
    workshop.set(("tiles", id), fields if name == default_name(id) else {"name": name} | fields)
    return id


def _free_id(workshop: Workshop, name: str) -> str:
    stem = identifier(re.sub(r"[\W_]+", " ", name.replace("'", "")))
    if not stem:
        raise Refused("a tile's name needs a letter or a digit")
    if not stem[0].isalpha():
        stem = f"tile_{stem}"
    taken = {
        *workshop.pack.content.map_at("tiles"),
        *workshop.saved.pack.content.map_at("tiles"),
        *(edit.address[1] for edit in workshop.edits if edit.removes_a_tile),
        *(workshop.drawn.tile_ids if workshop.drawn else ()),
    }
    # kiln_2 is what a copy of kiln would be called.
    ids = chain([stem], (f"{stem}_v{number}" for number in count(2)))
    return next(id for id in ids if id not in taken)
