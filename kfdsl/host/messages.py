"""What a page may send besides the table's requests. Each has an `id`, which comes back with its answer."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, TypeAdapter

from kfdsl.table.featuring import Ticks
from kfdsl.table.protocol import SeatChoice, TableRequest


class Join(BaseModel):
    key: str


class Numbered(BaseModel):
    id: int


class Ping(BaseModel):
    do: Literal["ping"]


class ListTables(BaseModel):
    do: Literal["tables"]


class NewTable(Ticks):
    do: Literal["new"]
    players: list[SeatChoice]


class Renew(BaseModel):
    """A new link for a seat. Without a seat it is the onlookers' link, and without a table the host's."""

    do: Literal["renew"]
    table: int | None = None
    seat: int | None = None


class GiveToBot(BaseModel):
    do: Literal["bot"]
    table: int
    seat: int
    bot: str


class CloseTable(BaseModel):
    do: Literal["close"]
    table: int


HostRequest = ListTables | NewTable | Renew | GiveToBot | CloseTable
Request = Ping | TableRequest | HostRequest
REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="do")])
