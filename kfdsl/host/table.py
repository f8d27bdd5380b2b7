"""One hosted game. Each change is on disk before any page hears of it."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import assert_never

from kfdsl.host.bot_pool import BotPool
from kfdsl.host.messages import Check, Fetch, LeaveRemark, Look, Play, TableRequest, Undo
from kfdsl.host.undo import UndoRequest, undo_offer
from kfdsl.host.visitor import Visitor
from kfdsl.records.save_file import load_record
from kfdsl.records.saved_game import Remark
from kfdsl.runner.move_warnings import warning_for
from kfdsl.runner.recording import RecordingRunner
from kfdsl.runner.store import shipped_bots_runner
from kfdsl.studio.payloads import Json
from kfdsl.studio.table.log_payload import record_payload, remarks_payload
from kfdsl.studio.table.refusals import reason_against
from kfdsl.studio.table.view_payload import view_payload
from kfdsl.support.diagnostics import KfdslError, PackError, own_fault
from kfdsl.support.refusals import Refused, message_of

_SECONDS_BEFORE_A_BOT_RETRIES = 10

log = logging.getLogger("kfdsl.host")


class HostedTable:
    def __init__(self, path: Path, bots: BotPool) -> None:
        self.path, self._bots = path, bots
        self._lock = asyncio.Lock()
        self._runner: RecordingRunner | None = None
        self._visitors: list[Visitor] = []
        self._undo: UndoRequest | None = None
        self._bot_task: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def open(self) -> AsyncIterator[RecordingRunner]:
        """The game, for one task at a time. It is read from its file when it is first needed."""
        async with self._lock:
            try:
                if self._runner is None:
                    self._runner = await asyncio.to_thread(self._read)
                yield self._runner
            except PackError as error:
                # Memory may now be ahead of the file. The cause may name paths and secrets.
                self._runner = self._undo = None
                log.error("%s: %s", self.path.name, message_of(error))
                raise Refused(
                    "the host cannot read, play or save this game just now, and its terminal says why"
                ) from None

    def _read(self) -> RecordingRunner:
        return shipped_bots_runner(load_record(self.path), self.path)

    async def join(self, visitor: Visitor) -> None:
        async with self.open() as runner:
            self._visitors.append(visitor)
            self._push(runner, [visitor])

    def leave(self, visitor: Visitor) -> None:
        if visitor in self._visitors:
            self._visitors.remove(visitor)

    async def answer(self, visitor: Visitor, request: TableRequest) -> Json:
        """Raises KfdslError, and then nothing has changed."""
        seat = visitor.access.viewer
        async with self.open() as runner:
            if seat not in runner.people and not isinstance(request, Look | Fetch):
                raise Refused("this link is for watching")
            match request:
                case Look():
                    return _view(runner, visitor, request.step)
                case Fetch(do="record"):
                    return record_payload(runner.record, runner.game.is_over, self.path.name)
                case Fetch():
                    return remarks_payload(runner, seat)
                case Check():
                    return {"message": _reason_against(runner, seat, request)}
                case Play():
                    return await self._play(runner, seat, request)
                case Undo():
                    await self._settle_undo(runner, seat, request)
                    return {}
                case LeaveRemark():
                    runner.add_remark(Remark(seat, request.after, request.tile, request.text))
                    await _save(runner)
                    return remarks_payload(runner, seat)
                case _:
                    assert_never(request)

    async def _play(self, runner: RecordingRunner, seat: int, request: Play) -> Json:
        if reason := _reason_against(runner, seat, request):
            raise Refused(reason)
        if not request.despite_warning and (warning := warning_for(runner.game, request.move)):
            return {"warning": warning}
        runner.play(request.move)
        await _save(runner)
        self._drop_undo(f"{runner.game.names[seat]} played on, so nothing is undone")
        self._push(runner, self._visitors)
        return {}

    async def _settle_undo(self, runner: RecordingRunner, seat: int, request: Undo) -> None:
        name = runner.game.names[seat]
        if request.do == "undo":
            if undo_offer(runner, seat) != {"move": request.move, "undone": request.undone}:
                raise Refused("that move cannot be taken back now")
            if self._undo and self._undo.seat != seat:
                raise Refused(f"{runner.game.names[self._undo.seat]} has asked for an undo already")
            self._undo = self._undo or UndoRequest(seat, request.move, request.undone)
        undo = self._undo
        if not undo or (undo.move, undo.undone) != (request.move, request.undone):
            raise Refused("nobody is asking for that undo now")
        if seat not in (*undo.agreed, undo.seat, *undo.waiting_for(runner)):
            raise Refused("this undo does not affect you")
        undo.agreed.add(seat)
        if request.do == "refuse":
            self._drop_undo(f"{name} {'no longer asks for' if seat == undo.seat else 'refuses'} the undo")
        elif not undo.waiting_for(runner):
            runner.undo(runner.decision, undo.move, undo.agreed)
            await _save(runner)
            self._drop_undo(f"{runner.game.names[undo.seat]}'s last move is taken back")
        self._push(runner, self._visitors)

    def _drop_undo(self, notice: str) -> None:
        if self._undo:
            self._undo = None
            self._tell(notice)

    def _tell(self, notice: str) -> None:
        for visitor in self._visitors:
            visitor.send({"notice": notice})

    async def give_to_bot(self, seat: int, bot: str) -> None:
        async with self.open() as runner:
            if seat not in runner.people or runner.game.is_over:
                raise Refused("only a person's seat in an unfinished game can go to a bot")
            runner.give_to_bot(seat, bot)
            await _save(runner)
            self._undo = None
            self._tell(f"A {bot} bot now plays for {runner.game.names[seat]}")
            self._push(runner, self._visitors)

    def _push(self, runner: RecordingRunner, visitors: list[Visitor]) -> None:
        """Show them the game as it is now, and have the bots go on with it."""
        undo = self._undo and self._undo.payload(runner)
        views: dict[tuple[int, str], Json] = {}
        for visitor in visitors:
            alike = visitor.access.viewer, visitor.log_mark
            if alike not in views:
                views[alike] = _view(runner, visitor) | {"undo_request": undo}
            visitor.show(views[alike])
        if runner.bot_decides and (self._bot_task is None or self._bot_task.done()):
            self._bot_task = asyncio.create_task(self._play_bots())

    async def _play_bots(self) -> None:
        while True:
            try:
                if not await self._play_one_bot():
                    return
            except Exception as error:
                cause = message_of(error) if isinstance(error, KfdslError) else own_fault(error)
                log.error("%s: a bot could not move: %s", self.path.name, cause)
                self._tell("A bot could not move, and will try again")
                await asyncio.sleep(_SECONDS_BEFORE_A_BOT_RETRIES)
                if not self._visitors:
                    return

    async def _play_one_bot(self) -> bool:
        """False if it is no bot's decision. The table is free while the bot thinks."""
        async with self.open() as runner:
            if not runner.bot_decides:
                return False
            decision, bot, job = runner.decision, runner.seats[runner.game.decision.seat], runner.bot_job()
        move = await self._bots.move(bot, job)
        async with self.open() as runner:
            if runner.decision == decision:
                runner.play(move)
                await _save(runner)
                if runner.game.is_over:
                    self._undo = None
                self._push(runner, self._visitors)
        return True

    def stop(self) -> None:
        if self._bot_task:
            self._bot_task.cancel()


async def _save(runner: RecordingRunner) -> None:
    """A finished game is left as one file, without a journal."""
    await asyncio.to_thread(runner.save, whole=runner.game.is_over)
    if runner.save_error:
        raise runner.save_error


def _view(runner: RecordingRunner, visitor: Visitor, step: int | None = None) -> Json:
    viewer = visitor.access.viewer
    view = view_payload(runner, viewer, step, visitor.log_mark)
    is_now = view["step"] == view["steps"]
    return view | {"handover": None, "undo": undo_offer(runner, viewer) if is_now else None}


def _reason_against(runner: RecordingRunner, seat: int, request: Check | Play) -> str | None:
    runner.require_decider(seat, request.decision)
    return reason_against(runner.game, request.move)
