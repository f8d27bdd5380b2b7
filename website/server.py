"""The studio's application, called without a socket, with the packs that this browser keeps."""

import asyncio
import pickle
import shutil
from collections.abc import Callable, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import anyio.to_thread
import browser
from fastapi import Body, Response
from pyodide.ffi import to_js

import website.replacements  # noqa: F401  # isort: split
from kfdsl.lab.executors.work import Stopped
from kfdsl.packs.archive import copy_into, unzipped
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.studio.app import studio_app
from kfdsl.studio.background import SteppedJob, Steps
from kfdsl.studio.exchange.downloads import download
from kfdsl.studio.workspace import Workspace
from kfdsl.support.diagnostics import KfdslError, own_fault
from kfdsl.support.refusals import Refused
from website.batches import pickled

KEY = "site"  # the browser keeps other sites and other people away, so it need be no secret
HEADERS = {"host": "localhost", "authorization": KEY}


async def _without_a_thread(function: Callable[..., Any], *arguments: object, **options: object) -> Any:
    return function(*arguments)


anyio.to_thread.run_sync = _without_a_thread  # type: ignore[assignment]


class BrowserJob(SteppedJob):
    """A job whose batches run on the browser's workers, one for each core."""

    _task: asyncio.Task[None]

    @property
    def workers(self) -> int:
        return int(browser.cores)

    def start(self, steps: Steps, total: int = 0) -> None:
        super().start(steps, total)
        self._task = asyncio.create_task(self._finish())

    def stop(self) -> None:
        self.stopping.set()
        if self.is_running:
            self._task.cancel()
            browser.drop(id(self))
            while self.advance(Stopped()):
                pass

    async def _finish(self) -> None:
        outcome: list[Any] | Exception | None = None
        while batch := self.advance(outcome):
            function = pickled(batch.function)
            try:
                answers = await asyncio.gather(
                    *(browser.run(id(self), function, pickled(item)) for item in batch.items)
                )
                results = [pickle.loads(answer.to_bytes()) for answer in answers]
                outcome = next((each for each in results if isinstance(each, Exception)), results)
            except Exception as error:
                outcome = error


class Site:
    """The studio on a folder. It opens the pack that was open last."""

    def __init__(self, folder: str) -> None:
        self._folder, self._last = Path(folder), Path(folder, ".open")
        self._jobs: list[BrowserJob] = []
        try:
            self._open(Workspace.of(self._last.read_text(), self._folder))
        except (OSError, KfdslError):
            self.close()

    def close(self) -> None:
        """Go back to the start page."""
        workspace = Workspace.of("base", self._folder)
        workspace.is_chosen = False
        self._open(workspace)

    def open_copy(self, name: str, data: Annotated[bytes, Body(media_type="application/octet-stream")]) -> None:
        """Go on with a copy of the pack in a link. Another pack may be open, and keeps its unsaved edits."""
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

        async def receive() -> dict[str, Any]:
            return {"type": "http.request", "body": body}

        async def send(message: MutableMapping[str, Any]) -> None:
            response.append(message)

        try:
            await self._app(scope | {"headers": raw_headers}, receive, send)
        except Exception as error:  # the application has answered with a 500
            print(own_fault(error), repr(error))
        self._note_the_pack()
        shown = [[name.decode(), value.decode()] for name, value in response[0]["headers"]]
        return to_js([response[0]["status"], shown, b"".join(part["body"] for part in response[1:])])

    def _note_the_pack(self) -> None:
        workspace = self._workspace
        if not workspace.is_chosen:
            return self._last.unlink(missing_ok=True)
        name = workspace.shipped or str(workspace.pack)
        if not self._last.exists() or self._last.read_text() != name:
            self._last.write_text(name)


def _refuse_hosting() -> None:
    raise Refused(
        "a page cannot serve a table to others. Download your pack, install kfdsl as its README says, "
        "and run “kfdsl host”. Here, people can share this window"
    )


async def warm_up() -> None:
    """Do what a first visit does, which imports its modules and fills the caches of the shipped packs."""
    Path("/work").mkdir()
    site = Site("/work")
    for path, query in (("", ""), ("/forms", ""), ("/tile.svg", "tile=inn")):
        answer = await site.answer("GET", f"/api/pack{path}", query, "", to_js(b""))
        assert answer[0] == 200, path
    for name in shipped_packs():
        with suppress(KfdslError):
            open_pack(name)
