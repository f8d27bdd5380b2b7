"""A person's wish to take back their last move, until all whom it affects have agreed."""

from dataclasses import dataclass, field

from kfdsl.runner.recording import RecordingRunner
from kfdsl.studio.payloads import Json


def undo_offer(runner: RecordingRunner, seat: int) -> Json | None:
    """Names the seat's last move, in a way that no later move shares. The end shows all, and so is final."""
    move = None if runner.game.is_over or seat not in runner.people else runner.last_move_by([seat])
    return None if move is None else {"move": move, "undone": runner.undone}


@dataclass
class UndoRequest:
    seat: int
    move: int
    undone: int
    agreed: set[int] = field(default_factory=set)

    def waiting_for(self, runner: RecordingRunner) -> list[int]:
        return [seat for seat in _affected(runner, self.move) if seat not in self.agreed]

    def payload(self, runner: RecordingRunner) -> Json:
        waiting = self.waiting_for(runner)
        return {"seat": self.seat, "move": self.move, "undone": self.undone, "waiting": waiting}


def _affected(runner: RecordingRunner, move: int) -> list[int]:
    """Those who lose a move. It is everyone if luck would be drawn again, or a secret choice made again."""
    has_draws = runner.table_after(move - 1).chance.outcomes != runner.game.table.chance.outcomes
    has_secrets = any(scene.is_secret for scene in runner.scenes[move:])
    return runner.people if has_draws or has_secrets else runner.affected_by_undo(move)
