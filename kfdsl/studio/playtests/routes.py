"""What the page may ask of the playtests' report."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from kfdsl.lab.study import MOST_GAMES
from kfdsl.studio.balance.routes import REPORT_POLICY
from kfdsl.studio.payloads import Json
from kfdsl.studio.playtests.reports import Reports
from kfdsl.support.refusals import NotFound


class PlaytestRequest(BaseModel):
    games: int = Field(0, ge=0, le=MOST_GAMES)


def playtest_routes(reports: Reports) -> APIRouter:
    routes = APIRouter(prefix="/api/playtests")

    @routes.get("")
    def status() -> Json:
        return reports.status()

    @routes.post("")
    def start(plan: PlaytestRequest) -> Json:
        reports.start(plan.games)
        return reports.status()

    @routes.post("/stop")
    def stop() -> Json:
        reports.stop()
        return reports.status()

    @routes.get("/report")
    def report(remarks: bool = True) -> Response:
        """The report as HTML. The page asks for it without remarks, which it shows itself."""
        from kfdsl.lab.playtests.html import as_html

        if reports.latest is None:
            raise NotFound("the saved games have not been read yet")
        html = as_html(reports.latest, remarks).encode("utf-8", "replace")
        return Response(html, headers={"Content-Security-Policy": REPORT_POLICY}, media_type="text/html")

    return routes
