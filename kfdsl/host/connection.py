"""One page's WebSocket, from its key to its close."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from kfdsl.host.host import Host
from kfdsl.host.limits import Rate
from kfdsl.host.messages import REQUEST, HostRequest, Join, Numbered, Ping, Request
from kfdsl.host.visitor import BAD_MESSAGE, FULL, TOO_FAST, Closing, Visitor
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.refusals import Refused, message_of
from kfdsl.table.protocol import TableRequest

# Starlette raises the second for a socket that the other side has just closed.
_GONE = (WebSocketDisconnect, RuntimeError)


class Connections:
    def __init__(self, host: Host) -> None:
        self._host, self._open = host, 0

    async def serve(self, socket: WebSocket) -> None:
        if not self._is_from_own_page(socket):
            return await socket.close()
        self._open += 1
        try:
            await socket.accept()
            admitted = FULL if self._open > self._host.limits.connections else await self._admit(socket)
            if isinstance(admitted, Visitor):
                await self._attend(socket, admitted)
            else:
                await _close(socket, admitted)
        except WebSocketDisconnect:
            pass
        finally:
            self._open -= 1

    def _is_from_own_page(self, socket: WebSocket) -> bool:
        """Whether the origin is the host itself, or is not named, as by a program that is no browser."""
        origin = socket.headers.get("origin")
        own = socket.headers.get("host"), urlsplit(self._host.url).netloc
        return origin is None or origin.partition("://")[2] in own

    async def _admit(self, socket: WebSocket) -> Visitor | Closing:
        try:
            async with asyncio.timeout(self._host.limits.seconds_to_join):
                join = Join.model_validate_json(await _receive(socket))
        except (TimeoutError, ValidationError):
            return BAD_MESSAGE
        return await self._host.admit(join.key)

    async def _attend(self, socket: WebSocket, visitor: Visitor) -> None:
        """Answer a page until it leaves. Only writing is cancelled, as reading may be halfway in a move."""
        writing = asyncio.create_task(_write(socket, visitor))
        rate = Rate(self._host.limits.messages_a_second, self._host.limits.burst)
        try:
            while True:
                text = await _receive(socket)
                if not rate.allows_one():
                    visitor.close(TOO_FAST)
                if not visitor.is_closing:
                    await self._reply(visitor, text)
        finally:
            self._host.see_off(visitor)
            writing.cancel()

    async def _reply(self, visitor: Visitor, text: str) -> None:
        try:
            id, request = Numbered.model_validate_json(text).id, REQUEST.validate_json(text)
        except ValidationError:
            return visitor.close(BAD_MESSAGE)
        try:
            visitor.send({"id": id, "answer": await self._answer(visitor, request)})
        except KfdslError as error:
            visitor.send({"id": id, "message": message_of(error)})

    async def _answer(self, visitor: Visitor, request: Request) -> object:
        table = visitor.access.table
        if isinstance(request, Ping):
            return {}
        if table is None and isinstance(request, HostRequest):
            return await self._host.answer(visitor, request)
        if table is not None and isinstance(request, TableRequest):
            return await self._host.table(table).answer(visitor, request)
        raise Refused("this link cannot do that")


async def _receive(socket: WebSocket) -> str:
    """The next message, or an empty text for one that is not text."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _write(socket: WebSocket, visitor: Visitor) -> None:
    with suppress(*_GONE):
        while isinstance(message := await visitor.outbox.get(), str):
            await socket.send_text(message)
        await _close(socket, message)


async def _close(socket: WebSocket, closing: Closing) -> None:
    with suppress(*_GONE):
        await socket.close(*closing)
