"""The bodies of the workshop's requests."""

from typing import Annotated

from pydantic import BaseModel, Field, JsonValue

from kfdsl.yamlio import limits

Text = Annotated[str, Field(max_length=5000)]
Key = Annotated[str, Field(min_length=1, max_length=200)]
FileText = Annotated[str, Field(max_length=limits.FILE_BYTES)]


class AtAddress(BaseModel):
    address: tuple[Key, ...] = Field(min_length=1, max_length=5)


class FieldChange(AtAddress):
    """A new value, or None for an emptied box. Changes in a row with the same `step` are undone together."""

    value: JsonValue
    seen: JsonValue = None
    step: Key | None = None


class Typing(BaseModel):
    tile: Key
    changes: list[FieldChange]


class NewTile(BaseModel):
    name: Text
    deck: Text
    like: Text | None = None


class NewEntry(BaseModel):
    """A piece, a season or the like. `noun` is what messages call it."""

    section: Key
    noun: Key
    name: Text
    value: JsonValue
    step: Key | None = None


class NewId(BaseModel):
    tile: Key
    name: Text


class OfTest(BaseModel):
    test: Text


class NewTestName(OfTest):
    name: Text


class ParentNames(BaseModel):
    parents: list[Text] = Field(max_length=limits.PARENTS)


class NewPack(ParentNames):
    name: Text


class ChosenPack(BaseModel):
    name: Text | None


class TypedText(BaseModel):
    file: Text
    text: FileText


class NewText(TypedText):
    seen: FileText  # the text that the designer began to type in
    step: Key | None = None


class OfFile(BaseModel):
    file: Text | None


class ConflictChoice(BaseModel):
    file: Text
    keep_mine: bool


class SentenceCursor(BaseModel):
    field: Text
    sentence: Text
    at: int
    on_tile: bool = True


class TextCursor(BaseModel):
    text: FileText
    line: int = Field(ge=0)
    column: int = Field(ge=0)
