"""Uses the whole public API of the first release. It must run unchanged in every later one."""

import pickle
import random
from pathlib import Path

import kfdsl

assert {"Game", "IllegalMove", "PackError", "load"} <= set(kfdsl.__all__)

try:
    kfdsl.load({"extends": "base", "change": {"keywood": {"use": "produce 2 wod"}}})
except kfdsl.PackError as error:
    [mistake] = error.diagnostics
    assert (mistake.severity, mistake.code) == ("error", "unknown-piece")
    assert "wod" in mistake.message and "wood" in mistake.help
    span = mistake.span
    assert span.file and (span.line, span.column) <= (span.end_line, span.end_column)
else:
    raise AssertionError("a misspelt piece was accepted")

assert kfdsl.load(Path(__file__).with_name("pack.yaml")).player_counts == (2, 3, 4)
rules = kfdsl.load(pack="base", settings=["starting_workers=5"])
assert rules.name == "Keyflower"

try:
    kfdsl.Game(rules, players=9)
except ValueError:
    pass
else:
    raise AssertionError("nine players were seated")

game = kfdsl.Game(rules=rules, players=["Ann", "Bob", "Cy"], seed=7, offer=["keythedral"])
assert (game.rules, game.names, game.seed, game.is_over) == (rules, ["Ann", "Bob", "Cy"], 7, False)

seat = game.seat
view = game.view(seat=seat)
assert (view.seat, view.deciding, view.season) == (seat, seat, "spring")
assert sum(view.screen.values()) == 5 + view.screen["start_marker"]
assert (
    len(view.hand) == 3 and "keythedral" in view.offer and [len(tiles) for tiles in view.villages] == [1] * 3
)
assert set(view.sample(seed=1).legal_moves()) == set(game.legal_moves())

try:
    game.play("bid keythedral 6 green")
except kfdsl.IllegalMove as refusal:
    assert "green" in str(refusal) and game.history == []
else:
    raise AssertionError("a bid was made with workers that nobody has")

twin, sent = game.copy(), pickle.loads(pickle.dumps(game))
dice = random.Random(1)
while not game.is_over:
    game.play(move=dice.choice(game.legal_moves()))
assert game.seat is None and game.legal_moves() == [] and twin.history == []

for other in (twin, sent):
    for seat, move in game.history:
        assert other.seat == seat
        other.play(str(move))
    assert other.scores() == game.scores()
assert {game.scores()[seat] for seat in game.winners()} == {max(game.scores())}
