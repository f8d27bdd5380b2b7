"""The bodies of the workshop's requests."""

from typing import Annotated

from pydantic import BaseModel, Field, JsonValue

from kfdsl.yamlio import limits

Text = Annotated[str, Field(max_length=5000)]
Key = Annotated[str, Field(min_length=1, max_length=200)]
Name = Annotated[str, Field(max_length=limits.NAME_LETTERS)]


class AtAddress(BaseModel):
    address: tuple[Key, ...] = Field(max_length=5)


class Change(AtAddress):
    """None stands for an emptied box. Changes in a row with the same `step` are undone together."""

    value: JsonValue
    seen: JsonValue = None
    step: Key | None = None


class Removal(AtAddress):
    step: Key | None = None


class Typing(BaseModel):
    tile: Key
    changes: list[Change]


class NewTile(BaseModel):
    name: Name
    deck: Text
    like: Text | None = None


class NewEntry(BaseModel):
    """A piece, a season or the like. `noun` is what messages call it."""

    section: Key
    noun: Key
    name: Name
    value: JsonValue
    step: Key | None = None


class OfTile(BaseModel):
    tile: Key


class NewId(OfTile):
    name: Name


class Parents(BaseModel):
    parents: list[Text] = Field(max_length=limits.PARENTS)


class NewPack(Parents):
    name: Name


class ChosenPack(BaseModel):
    name: Text | None


class NewText(BaseModel):
    """`version` is that of the text that the designer began to type in."""

    file: Text
    text: str = Field(max_length=limits.FILE_BYTES)
    version: Text
    step: Key | None = None


class DraftChoice(BaseModel):
    file: Text
    keep: bool


class Cursor(BaseModel):
    field: Text
    sentence: Text
    at: int
    on_tile: bool = True


class TextCursor(BaseModel):
    text: str = Field(max_length=limits.FILE_BYTES)
    line: int = Field(ge=0)
    column: int = Field(ge=0)
