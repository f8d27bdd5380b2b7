"""A game and the people at it: who may see and do what, and the undo that waits for consent."""

from collections.abc import Callable
from typing import NamedTuple, assert_never, cast

from kfdsl.engine.moves.types import Move
from kfdsl.records.narration import ONLOOKER
from kfdsl.records.record import Opinion, Remark
from kfdsl.records.saved_game import record_text
from kfdsl.runner.move_warnings import warning_for
from kfdsl.runner.recording import RecordingRunner
from kfdsl.support.refusals import Refused
from kfdsl.table import protocol
from kfdsl.table.naming import tile_ids
from kfdsl.table.protocol import Answer, TableMessage, TableView, UndoOffer, UndoQuestion
from kfdsl.table.reasons import reason_against
from kfdsl.table.undo import PendingUndo
from kfdsl.table.views import BoardViews


class Window(NamedTuple):
    """One open page. It has a link's `seat`, or else `is_shared` by all people, and `seat` claimed it last.

    `log_mark` is that of the last view that it was sent.
    """

    seat: int | None = None
    is_shared: bool = False
    log_mark: str = ""


class Reply(NamedTuple):
    """The answer to a request. If it `is_news`, each window is to get its `news`, once the game is saved."""

    answer: Answer
    is_news: bool = False
    notice: str = ""


class BotJob(NamedTuple):
    """A bot's thinking, which shares no table with the game, and so can run anywhere."""

    decision: int
    bot: str
    think: Callable[[], Move]


class Sitting:
    """One caller at a time may use it, and saves its runner whenever that `is_unsaved`."""

    def __init__(self, runner: RecordingRunner) -> None:
        self.runner, self._boards = runner, BoardViews(runner)
        self._undo: PendingUndo | None = None
        # By seat, as its player may be away when the notice goes out.
        self._undo_outcomes: dict[int, str] = {}

    def handle(self, window: Window, request: protocol.TableRequest) -> Reply:
        """Carry out a request. Raises Refused, and then nothing has changed."""
        seat = self._viewer(window)
        match request:
            case protocol.LookBack():
                return Reply({"view": self.view(window, request.step)})
            case protocol.Fetch():
                return Reply(self._saved_game() if request.do == "record" else self._remarks(window))
            case _ if not self._seats_of(window):
                raise Refused("this link is for watching")
            case protocol.MoveRequest():
                return self._move(seat, request)
            case protocol.UndoRequest():
                return self._settle_undo(window, request)
            case protocol.LeaveRemark() | protocol.GiveOpinion():
                if (writer := seat if request.by is None else request.by) not in self._seats_of(window):
                    raise Refused("only a player can leave a remark")
                self._take_down(writer, request)
                return Reply(self._remarks(window))
            case _:
                assert_never(request)

    def news(self, window: Window, notice: str = "") -> TableMessage:
        return {"view": self.view(window), "notice": notice} if notice else {"view": self.view(window)}

    def view(self, window: Window, step: int | None = None) -> TableView:
        """The table after `step` moves, or now."""
        runner, viewer = self.runner, self._viewer(window)
        step = runner.steps if step is None else max(0, min(step, runner.steps))
        is_now, deciding = step == runner.steps, runner.game.seat
        # The page gets the whole log after an undo, and when its viewer has changed.
        series, _, known = window.log_mark.rpartition(".")
        log_from = (
            min(int(known), step + 1) if series == f"{viewer}.{runner.undone}" and known.isdecimal() else 0
        )
        is_next = is_now and not self._undo and viewer == ONLOOKER and deciding in self._seats_of(window)
        return {
            **self._boards.view(viewer, step, log_from),
            "handover": deciding if is_next else None,
            "bot_decides": is_now and runner.bot_decides and not self._undo,
            "decision_number": runner.decision,
            "undo": self._undo_offer(window) if is_now else None,
            "undo_request": self._undo_question(window),
            "undo_outcome": self._undo_outcomes.get(viewer),
            "featured": tile_ids(runner.game.rules, runner.game.table.featured),
            "own_seats": self._seats_of(window),
            "save_error": runner.save_error.diagnostics[0].message if runner.save_error else None,
            "log_mark": f"{viewer}.{runner.undone}.{step + 1}",
        }

    def bot_job(self) -> BotJob | None:
        """None unless a bot is to move. The bots wait while people settle an undo."""
        runner = self.runner
        if self._undo or not runner.bot_decides:
            return None
        return BotJob(runner.decision, runner.seats[runner.game.decision.seat], runner.bot_job())

    def play_bot(self, job: BotJob, move: Move | str) -> bool:
        """Make the move that a job gave, unless the game has gone another way meanwhile."""
        is_due = job.decision == self.runner.decision and not self._undo
        if is_due:
            self.runner.play(move)
        return is_due

    def give_to_bot(self, seat: int, bot: str) -> Reply:
        if seat not in self.runner.people or self.runner.game.is_over:
            raise Refused("only a person's seat in an unfinished game can go to a bot")
        self.runner.give_to_bot(seat, bot)
        self._undo = None
        return Reply({}, True, f"A {bot} bot now plays for {self.runner.game.names[seat]}")

    def _seats_of(self, window: Window) -> list[int]:
        return [seat for seat in self.runner.people if window.is_shared or seat == window.seat]

    def _viewer(self, window: Window) -> int:
        """Whose secrets a window may show. Who claims a shared one keeps it until another is to decide.

        After drawing a card, they keep it until they give it up.
        """
        runner, seats = self.runner, self._seats_of(window)
        if len(seats) == 1:
            return seats[0]
        entitled, last = runner.game.seat, runner.scenes[runner.last_move_by(seats)]
        if runner.bot_decides or (window.seat == last.seat and last.draws_a_card and not runner.game.is_over):
            entitled = last.seat
        return entitled if entitled in seats and entitled == window.seat and not self._undo else ONLOOKER

    def _move(self, seat: int, request: protocol.MoveRequest) -> Reply:
        runner = self.runner
        runner.require_decider(seat, request.decision)
        reason = reason_against(runner.game, request.move)
        if request.do == "check":
            return Reply({"message": reason})
        if reason:
            raise Refused(reason)
        if not request.despite_warning and (warning := warning_for(runner.game, request.move)):
            return Reply({"warning": warning})
        runner.play(request.move)
        self._undo_outcomes.pop(seat, None)
        if lapsed := self._undo:
            return self._end_undo(lapsed, seat, f"{runner.game.names[seat]} played on, so nothing is undone")
        return Reply({}, True)

    def _undo_offer(self, window: Window) -> UndoOffer | None:
        """The last move that was made in a window. The end shows all, and so is final."""
        move = self.runner.last_move_by(self._seats_of(window))
        return {"move": move, "undone": self.runner.undone} if move and not self.runner.game.is_over else None

    def _undo_question(self, window: Window) -> UndoQuestion | None:
        if not (undo := self._undo):
            return None
        return {
            "move": undo.move,
            "undone": self.runner.undone,
            "seat": undo.asker,
            "why": undo.why,
            "waiting": undo.waiting,
            "asked": next((seat for seat in undo.waiting if seat in self._seats_of(window)), None),
        }

    def _settle_undo(self, window: Window, request: protocol.UndoRequest) -> Reply:
        runner, names, seat = self.runner, self.runner.game.names, self._viewer(window)
        if request.do == "undo":
            if self._undo_offer(window) != {"move": request.move, "undone": request.undone}:
                raise Refused("that move cannot be taken back now, as the game has moved on")
            if self._undo:
                raise Refused(f"{names[self._undo.asker]} has asked for an undo already")
            # Behind the curtain nobody can tell who pressed, so even the move's maker is asked.
            asker = runner.scenes[request.move].seat if seat == ONLOOKER else seat
            undo = PendingUndo(runner, request.move, asker)
        elif self._undo and (self._undo.move, runner.undone) == (request.move, request.undone):
            undo, seat = self._undo, seat if request.by is None else request.by
            if seat not in self._seats_of(window) or seat not in (undo.asker, *undo.concerned):
                raise Refused("this undo does not affect you")
        else:
            raise Refused("nobody is asking for that undo now")
        if request.do == "refuse":
            verb = "drops" if seat == undo.asker else "refuses"
            return self._end_undo(undo, seat, f"{names[seat]} {verb} the undo")
        undo.agreed.add(seat)
        if undo.waiting:
            self._undo, self._undo_outcomes = undo, {}
            return Reply({}, True)
        notice = f"{names[runner.scenes[undo.move].seat]}'s last move is taken back"
        writers = {remark.seat for remark in runner.remarks if remark.after >= undo.move}
        runner.restart_from(undo.earlier)
        reply = self._end_undo(undo, seat, notice)
        kept = f"{notice}. What you remarked since is kept, and says which move it followed"
        self._undo_outcomes |= dict.fromkeys(writers, kept)
        return reply

    def _end_undo(self, undo: PendingUndo, by: int, notice: str) -> Reply:
        self._undo, self._undo_outcomes = None, dict.fromkeys({undo.asker, *undo.agreed} - {by}, notice)
        return Reply({}, True, notice)

    def _take_down(self, seat: int, request: protocol.LeaveRemark | protocol.GiveOpinion) -> None:
        runner, game = self.runner, self.runner.game
        if isinstance(request, protocol.GiveOpinion):
            if not game.is_over or request.tile not in tile_ids(game.rules, game.table.featured):
                raise Refused("opinions are of the featured tiles, once the game is over")
            runner.add_opinion(Opinion(seat, request.tile, request.felt))
        elif request.do == "remark":
            runner.add_remark(Remark(seat, request.after, request.tile, request.text))
        else:
            runner.delete_remark(Remark(seat, request.after, request.tile, request.text, request.taken_back))

    def _remarks(self, window: Window) -> Answer:
        """A viewer's own remarks, or all of them after the end, as one may tell its writer's secrets.

        Opinions are only the window's own, so that nobody's answer follows another's.
        """
        runner, viewer, seats = self.runner, self._viewer(window), self._seats_of(window)
        remarks = [each.as_json() for each in runner.remarks if each.seat == viewer or runner.game.is_over]
        opinions = [each._asdict() for each in runner.opinions if each.seat in seats]
        return cast(Answer, {"remarks": remarks, "opinions": opinions} if opinions else {"remarks": remarks})

    def _saved_game(self) -> Answer:
        if not self.runner.game.is_over:
            raise Refused("a saved game holds every secret, so it is sent only when the game is over")
        name = self.runner.file.path.name if self.runner.file else "game.json"
        return {"name": name, "text": record_text(self.runner.record, name).encode(errors="replace").decode()}
