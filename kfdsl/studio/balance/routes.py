"""What the page may ask of the balance lab."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.study import Variant
from kfdsl.packs.tools.diff import starting_game
from kfdsl.studio.balance.measuring import Measurer
from kfdsl.studio.balance.studies import Studies
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import KfdslError
from kfdsl.support.refusals import NotFound, Refused, message_of

# The report carries its own styles. It may run nothing, load nothing, and be framed only by the studio.
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; "
    "sandbox allow-same-origin"
)


class StudyRequest(BaseModel):
    players: int = Field(ge=1, le=99)
    games: int
    compare: bool = False


class MeasureRequest(BaseModel):
    tile: str | None = None  # None for the whole pack


def measure_routes(measurer: Measurer, workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/measure")

    @routes.get("")
    def status() -> Json:
        return measurer.status()

    @routes.post("")
    def start(request: MeasureRequest) -> Json:
        with workshop.lock:
            rules = workshop.playable_rules()
            if request.tile is not None:
                workshop.need_tile(request.tile)
            comparison = Comparison.of(workshop.pack, rules)
        measurer.start(comparison, rules.tiles[rules.tile_ids[request.tile]] if request.tile else None)
        return measurer.status()

    @routes.post("/stop")
    def stop() -> Json:
        measurer.stop()
        return measurer.status()

    return routes


def study_routes(studies: Studies, workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/study")

    @routes.get("")
    def status() -> Json:
        return studies.status()

    @routes.post("")
    def start(plan: StudyRequest) -> Json:
        """Start a study. A refusal is part of the status, so no page takes an old report for its answer."""
        try:
            studies.start(_variants(workshop, plan.compare), plan.players, plan.games)
        except KfdslError as error:
            studies.refuse(message_of(error))
        return studies.status()

    @routes.post("/stop")
    def stop() -> Json:
        studies.stop()
        return studies.status()

    @routes.get("/report")
    def report() -> Response:
        if not studies.report.is_file():
            raise NotFound("no study has been run yet")
        policy = {"Content-Security-Policy": REPORT_POLICY}
        return Response(studies.report.read_bytes(), headers=policy, media_type="text/html")

    return routes


def _variants(workshop: Workshop, compare: bool) -> list[Variant]:
    """The packs to study, of which that with the unsaved edits is last."""
    with workshop.lock:
        rules, saved = workshop.playable_rules(), workshop.saved.pack.ruleset
        origin = starting_game(workshop.pack)
    if not compare:
        return [Variant(rules.name, rules, origin)]
    if saved is None:
        raise Refused("the saved pack has an error, so there is nothing to compare with")
    return [Variant("the saved pack", saved, origin), Variant("the edited pack", rules, origin)]
