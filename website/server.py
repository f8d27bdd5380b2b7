"""The studio's application, called without a socket, with the packs that this browser keeps."""

import shutil
import traceback
from asyncio import Queue
from base64 import b64decode
from collections.abc import Callable, MutableMapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import anyio.to_thread
from fastapi import Body, Response
from pyodide.ffi import to_js

from kfdsl.packs.archive import copy_into, unzipped
from kfdsl.studio.app import studio_app
from kfdsl.studio.background import SteppedJob
from kfdsl.studio.exchange.downloads import download
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.refusals import Refused
from website.jobs import BrowserJob

CACHES = Path.home() / ".cache" / "kfdsl"
KEY = "site"  # the browser keeps other sites and other people away, so it need be no secret
HEADERS = {"host": "localhost", "authorization": KEY}


async def _without_a_thread(function: Callable[..., Any], *arguments: object, **options: object) -> Any:
    return function(*arguments)


anyio.to_thread.run_sync = _without_a_thread  # type: ignore[assignment]


class Site:
    """The studio on a folder. It opens the pack that was open last."""

    def __init__(self, folder: str) -> None:
        self._folder, self._last = Path(folder), Path(folder, ".open")
        self._jobs: list[BrowserJob] = []
        _copy_worths(self._folder, CACHES)
        try:
            self._open(Workspace.of(self._last.read_text(), self._folder))
        except (OSError, KfdslError):
            self.close()

    def close(self) -> None:
        """Go back to the start page."""
        self._open(replace(Workspace.of("base", self._folder), is_chosen=False))

    def open_copy(self, name: Annotated[str, Body()], letters: Annotated[str, Body()]) -> None:
        """Go on with a copy of the pack in a link. Another pack may be open, and keeps its unsaved edits."""
        try:
            data = b64decode(f"{letters}==")
        except ValueError:
            raise Refused("this link is damaged: ask for it again, or for the pack as a file") from None
        self._open(Workspace(copy_into(self._folder, name, unzipped(data, name))))

    def _open(self, workspace: Workspace) -> None:
        while self._jobs:
            self._jobs.pop().stop()
        self._workspace, self._app = workspace, studio_app(workspace, 80, KEY, new_job=self._new_job)
        self._app.post("/api/site/close")(self.close)
        self._app.post("/api/site/link")(self.open_copy)
        self._app.get("/api/site/work")(self.all_work)
        self._app.post("/api/hosting")(_refuse_hosting)

    def _new_job(self) -> SteppedJob:
        self._jobs.append(BrowserJob())
        return self._jobs[-1]

    def all_work(self) -> Response:
        made = Path(shutil.make_archive("/tmp/work", "zip", self._folder))
        return download(made.read_bytes(), "application/zip", "kfdsl-work.zip")

    async def answer(self, method: str, path: str, query: str, media_type: str, sent: Any) -> Any:
        """The status, the headers and the body of the response to a request."""
        body, response = sent.to_bytes(), list[MutableMapping[str, Any]]()
        headers = HEADERS | {"content-type": media_type, "content-length": str(len(body))}
        scope = {"type": "http", "method": method, "path": path, "query_string": query.encode()}
        raw_headers = [(name.encode(), value.encode()) for name, value in headers.items()]
        received = Queue[dict[str, Any]]()  # after the body it waits, as an open connection does
        received.put_nowait({"type": "http.request", "body": body})

        async def send(message: MutableMapping[str, Any]) -> None:
            response.append(message)

        try:
            await self._app(scope | {"headers": raw_headers}, received.get, send)
        except Exception:  # the application has answered with a 500
            traceback.print_exc()
        self._note_the_pack()
        _copy_worths(CACHES, self._folder)
        shown = [[name.decode(), value.decode()] for name, value in response[0]["headers"]]
        return to_js([response[0]["status"], shown, b"".join(part["body"] for part in response[1:])])

    def _note_the_pack(self) -> None:
        name = self._workspace.shipped or str(self._workspace.pack)
        if not self._workspace.is_chosen:
            self._last.unlink(missing_ok=True)
        elif not self._last.exists() or self._last.read_text() != name:
            self._last.write_text(name)


def _copy_worths(source: Path, target: Path) -> None:
    """Of all caches, only the judge's is slow to fill, and holds for any version of the site."""
    for file in source.glob("worths-*.json"):
        if not (target / file.name).exists():
            shutil.copy(file, target)


def _refuse_hosting() -> None:
    raise Refused(
        "a page cannot serve a table to others. Download your pack, install kfdsl as its README says, "
        "and run “kfdsl host”. Here, people can share this window"
    )
