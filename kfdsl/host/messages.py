"""What a page may send. Each request has an `id`, which comes back with its `answer` or a refusal."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from kfdsl.studio.table.routes import Seat


class Join(BaseModel):
    key: str


class _Request(BaseModel):
    id: int


class Ping(_Request):
    do: Literal["ping"]


class Look(_Request):
    do: Literal["look"]
    step: int


class Check(_Request):
    do: Literal["check"]
    decision: int
    move: str


class Play(_Request):
    do: Literal["play"]
    decision: int
    move: str
    despite_warning: bool = False


class Undo(_Request):
    """Asks for an undo, or answers a request for one. `move` and `undone` are those of the view's `undo`."""

    do: Literal["undo", "agree", "refuse"]
    move: int
    undone: int


class LeaveRemark(_Request):
    do: Literal["remark"]
    after: int
    tile: str | None = None
    text: str


class Fetch(_Request):
    do: Literal["remarks", "record"]


class ListTables(_Request):
    do: Literal["tables"]


class NewTable(_Request):
    do: Literal["new"]
    players: list[Seat]


class Renew(_Request):
    """Without a seat it is the onlookers' link, and without a table the host's."""

    do: Literal["renew"]
    table: int | None = None
    seat: int | None = None


class GiveToBot(_Request):
    do: Literal["bot"]
    table: int
    seat: int
    bot: str


class CloseTable(_Request):
    do: Literal["close"]
    table: int


TableRequest = Look | Check | Play | Undo | LeaveRemark | Fetch
HostRequest = ListTables | NewTable | Renew | GiveToBot | CloseTable
Request = Ping | TableRequest | HostRequest
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])
