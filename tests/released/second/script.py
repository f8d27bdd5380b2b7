"""Uses what the second release added to the public API. It must run unchanged in every later one."""

from pathlib import Path

import kfdsl

assert "bot" in kfdsl.__all__

try:
    kfdsl.bot("nobody")
except ValueError as error:
    assert "nobody" in str(error)
else:
    raise AssertionError("an unknown bot was made")

for name in ("farmers", "merchants", "promos", "farmers_variant", "merchants_variant", "mixed_ability"):
    assert 4 in kfdsl.load(name).player_counts

rules = kfdsl.load(Path(__file__).with_name("pack.yaml"), ["goat_points=3", "keythedral.tags.add=spire"])
game = kfdsl.Game(rules, players=2, seed=3, offer=["pen", "post_office"])
view, moves = game.view(game.seat), game.legal_moves()
assert {"pen", "post_office"} <= set(view.offer)
assert game.view(0).screen["hay"] == 1

for name in ("random", "greedy", "search"):
    assert kfdsl.bot(name=name, seed=5).choose(view=view, moves=moves) in moves
assert game.history == []

bots = [kfdsl.bot("greedy"), kfdsl.bot("random", 1)]
while not game.is_over:
    game.play(bots[game.seat].choose(game.view(game.seat), game.legal_moves()))

again = kfdsl.Game(rules, players=2, seed=3, offer=["pen", "post_office"])
for _, move in game.history:
    again.play(str(move))
assert again.is_over and again.scores() == game.scores()
