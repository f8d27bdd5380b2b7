"""What the page may ask while it records a test. It keeps the recording, and sends it each time."""

from fastapi import APIRouter
from pydantic import BaseModel, Field, JsonValue

from kfdsl.records.narration import play_scene
from kfdsl.records.record import Record
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.runner import HUMAN
from kfdsl.scenarios.export import way_to
from kfdsl.scenarios.recording import Recording, checks_for, move_in
from kfdsl.scenarios.shortening import scenario_of
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.store import GameStore
from kfdsl.studio.workshop.scenario_tests import free_test_name
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import IllegalMove, PackError
from kfdsl.support.refusals import Refused, most_severe
from kfdsl.table.pack_payload import pack_payload
from kfdsl.table.sitting import Sitting, Window
from kfdsl.web.pictures import table_picture_routes
from kfdsl.yamlio.writing import lines_of


class SoFar(BaseModel):
    given: dict[str, JsonValue]
    lead_in: list[str] | None = None
    moves: list[str] = []


class RecordedStep(SoFar):
    step: int | None = None


class TriedMove(SoFar):
    move: str


class TickedChecks(SoFar):
    ticked: list[str] = Field(max_length=500)
    shorten: bool = True


class MomentOfGame(BaseModel):
    game: int = Field(ge=1, lt=10**9)
    step: int = Field(ge=0)


class NewName(BaseModel):
    name: str = Field(max_length=200)


def recorder_routes(games: GameStore, workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/recorder")

    def recording_of(request: SoFar) -> Recording:
        recording = Recording(workshop.playable_rules(), request.given, request.lead_in, request.moves)
        try:
            recording.game_after(len(recording.steps))
        except PackError as error:
            raise Refused(most_severe(error.diagnostics).message) from None
        except IllegalMove as error:
            raise Refused(f"the pack as it is now does not allow these moves: {error}") from None
        return recording

    @routes.get("/pack")
    def pack() -> Json:
        """The pack, with what it takes to lay out a table."""
        rules = workshop.playable_rules()
        return {
            **pack_payload(rules, workshop.art),
            "player_counts": list(rules.player_counts),
            "kept": {
                kind.id: "fields" if kind.in_fields else "holds" if kind.on_tiles else "screen"
                for kind in rules.pieces.kinds
            },
            "edges": {tile.id: {"roads": tile.roads, "water": tile.water} for tile in rules.tiles},
            "homes": [tile.id for tile in rules.tiles if tile.deck == rules.roles.home],
        }

    routes.include_router(table_picture_routes(lambda: (workshop.drawn, workshop.art)))

    @routes.post("/moment")
    def moment(request: MomentOfGame) -> Json:
        """A recording that starts there. It holds that moment's secrets, but no luck that lies ahead."""
        with games.using(request.game) as sitting:
            record = sitting.runner.record_after(min(request.step, sitting.runner.steps))
        given, lead_in = way_to(record, len(record.moves))
        so_far = SoFar(given=given, lead_in=lead_in)
        recording_of(so_far)
        return so_far.model_dump()

    @routes.post("/view")
    def view(request: RecordedStep) -> Json:
        """The recording as a table, at which the designer plays every seat."""
        recording = recording_of(request)
        table = recording.table()
        names = tuple(player.name for player in table.players)
        runner = RecordingRunner(Record(table.rules, names, (HUMAN,) * len(names), 0), start=table)
        for step in recording.steps:
            runner.play(move_in(step, runner.game))
        shown = Sitting(runner).view(Window(runner.game.seat or 0), request.step)
        return {**shown, "undo": bool(request.moves) and shown["step"] == shown["steps"]}

    @routes.post("/step")
    def step(request: TriedMove) -> Json:
        """The move as a step of the test, or else a `message` that says why it cannot be made."""
        recording = recording_of(request)
        game = recording.game_after(len(recording.steps))
        try:
            scene = play_scene(game, request.move)
        except IllegalMove as error:
            return {"message": str(error)}
        return {"message": None, "step": f"{game.names[scene.seat]} {scene.move}"}

    @routes.post("/checks")
    def checks(request: SoFar) -> Json:
        return {"checks": [check._asdict() for check in checks_for(recording_of(request))]}

    @routes.post("/test")
    def test(request: TickedChecks) -> Json:
        written = scenario_of(recording_of(request), request.ticked, request.shorten)
        return {"test": written, "text": lines_of(written).lstrip()}

    @routes.post("/name")
    def free_name(request: NewName) -> Json:
        with workshop.lock:
            workshop.refresh()
            return {"name": free_test_name(workshop, request.name)}

    return routes
