"""Legal moves that a person probably does not mean.

A move is judged by trying it out on samples of the seat's view, so a warning gives away nothing hidden.
"""

from kfdsl.engine.game import Game
from kfdsl.engine.moves.types import Assign, Done, Move, Use
from kfdsl.engine.state.events import Event, EventKind
from kfdsl.engine.turns.turn import Turn
from kfdsl.records.narration import play_scene
from kfdsl.records.position_writing import position_of
from kfdsl.support.diagnostics import IllegalMove

_SAMPLES = 12
_MOST_MOVES_TRIED = 60


def warning_for(game: Game, move: Move | str) -> str | None:
    """Why the seat that decides should think again, if it should."""
    seat = game.decision.seat
    view = game.view(seat)
    try:
        played = play_scene(view.sample(0), move).move
        if isinstance(played, Use) and all(_does_nothing(view.sample(n), played) for n in range(_SAMPLES)):
            name = game.rules.tiles[played.tile].name
            return f"As far as you can see, {name} can do nothing for you now. It still takes your workers."
        if isinstance(played, Done) and _could_score_more(view.sample(0)):
            return "You have pieces left that would score more on your tiles. This ends your allocation."
    except IllegalMove:
        pass  # the real game gives its own reason, or allows it for one that is hidden
    return None


def _does_nothing(game: Game, use: Use) -> bool:
    """Whether the next turn comes with nothing gained, however the choices on the way are answered."""
    seat = game.decision.seat
    untried: list[tuple[Game, Move]] = [(game, use)]
    for _ in range(_MOST_MOVES_TRIED):
        before, move = untried.pop()
        after = before.copy()
        events = play_scene(after, move).events
        if any(_is_a_result(event, seat) for event in events):
            return False
        if not events and position_of(after.table) != position_of(before.table):  # as after a transport
            return False
        if not after.is_over and not isinstance(after.decision, Turn):
            untried += [(after, answer) for answer in after.legal_moves()]
        if not untried:
            return True
    return False


def _is_a_result(event: Event, seat: int) -> bool:
    """Whether an event is a result of a use. The user's own workers and price are not, nor is a 0."""
    if event.what in (EventKind.USE, EventKind.CAUSE) or (event.what, event.seat) == (EventKind.PAY, seat):
        return False
    if event.what in (EventKind.PRODUCE, EventKind.TAKE, EventKind.PAY):
        return any(count for _, count in event.goods)
    return event.what is not EventKind.GAIN or event.number != 0


def _could_score_more(game: Game) -> bool:
    """Whether some tile would add to the score if it were given all the pieces that it can take."""
    seat = game.decision.seat
    for tile in {move.tile for move in _assignments(game, seat)}:
        trial = game.copy()
        while gift := next((move for move in _assignments(trial, seat) if move.tile == tile), None):
            trial.play(gift)
        if trial.scores()[seat] > game.scores()[seat]:
            return True
    return False


def _assignments(game: Game, seat: int) -> list[Assign]:
    return [move for move in game.legal_moves() if isinstance(move, Assign)] if game.seat == seat else []
