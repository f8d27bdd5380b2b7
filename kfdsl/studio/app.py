"""The studio as a web application."""

import mimetypes
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from kfdsl.studio.background import BackgroundJob, SteppedJob
from kfdsl.studio.balance.measuring import Measurer
from kfdsl.studio.balance.routes import measure_routes, study_routes
from kfdsl.studio.balance.studies import Studies
from kfdsl.studio.exchange.pictures import picture_routes
from kfdsl.studio.exchange.routes import exchange_routes
from kfdsl.studio.guard import Guard
from kfdsl.studio.playtests.moments import moment_routes
from kfdsl.studio.playtests.reports import Reports
from kfdsl.studio.playtests.routes import playtest_routes
from kfdsl.studio.recorder.routes import recorder_routes
from kfdsl.studio.table.hosting import Hosting, hosting_routes
from kfdsl.studio.table.routes import table_routes
from kfdsl.studio.table.store import GameStore
from kfdsl.studio.workshop.routes import workshop_routes
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.studio.workspace import Workspace
from kfdsl.web.errors import EXPECTED_ERRORS, handle_error
from kfdsl.web.page_files import MEDIA_TYPES, STATIC, font_routes


def studio_app(
    workspace: Workspace,
    port: int,
    key: str,
    hosting: Hosting | None = None,
    new_job: Callable[[], SteppedJob] = BackgroundJob,
) -> FastAPI:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    workshop = Workshop(workspace, threading.RLock())
    studies, measurer = Studies(workspace, new_job()), Measurer(new_job())
    games = GameStore(workspace)
    playtests = Reports(workspace, new_job(), new_job())

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        studies.stop()
        measurer.stop()
        playtests.stop()
        if hosting:
            hosting.stop()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.add_middleware(Guard, port=port, key=key)
    for error in EXPECTED_ERRORS:
        app.add_exception_handler(error, handle_error)
    app.include_router(workshop_routes(workshop))
    app.include_router(playtest_routes(playtests, workshop))
    app.include_router(moment_routes(workspace, workshop))
    app.include_router(exchange_routes(workshop))
    app.include_router(table_routes(games, workshop))
    app.include_router(recorder_routes(games, workshop))
    app.include_router(study_routes(studies, workshop))
    app.include_router(measure_routes(measurer, workshop))
    if hosting:
        app.include_router(hosting_routes(hosting, workspace, workshop))
    app.include_router(font_routes())
    app.include_router(picture_routes(workshop))
    app.mount("/static", StaticFiles(directory=STATIC, check_dir=False))

    @app.get("/")
    def page() -> Response:
        return FileResponse(STATIC / "index.html")

    return app
