"""What the page may ask of the playtests' report."""

from functools import partial

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from kfdsl.lab.playtests.folder import PlayerRemark
from kfdsl.lab.study import MOST_GAMES
from kfdsl.render import tile_svg
from kfdsl.studio.balance.routes import REPORT_POLICY
from kfdsl.studio.payloads import Json
from kfdsl.studio.playtests.moments import moment_id
from kfdsl.studio.playtests.reports import Reports
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import NotFound


class PlaytestRequest(BaseModel):
    games: int = Field(0, ge=0, le=MOST_GAMES)


def _link_to(remark: PlayerRemark) -> str:
    return f"../../#/playtests/{moment_id(remark.path, remark.index)}"


def playtest_routes(reports: Reports, workshop: Workshop) -> APIRouter:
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
    def report(links: bool = False) -> Response:
        """The report as HTML. With `links`, each remark leads to its moment at the studio's table."""
        from kfdsl.lab.playtests.html import as_html

        if reports.latest is None:
            raise NotFound("the saved games have not been read yet")
        html = as_html(reports.latest, partial(tile_svg, art=workshop.art), _link_to if links else None)
        headers = {"Content-Security-Policy": f"{REPORT_POLICY} allow-top-navigation-by-user-activation"}
        return Response(html.encode("utf-8", "replace"), headers=headers, media_type="text/html")

    return routes
