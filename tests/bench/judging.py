"""Whether `kfdsl judge` is right, and what it costs. Arguments name the parts to run; the default is all."""

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from kfdsl.lab.judge.known_worths import measure, worths_of
from scipy.stats import spearmanr

from kfdsl.lab.executors import open_executor
from kfdsl.lab.judge.experiment import Experiment, Session
from kfdsl.lab.judge.judging import Judge
from kfdsl.lab.judge.peers import Comparison, tiles_of_deck
from kfdsl.lab.judge.sequential import LOOKS, TOLERANCE, Band, decide, steadied
from kfdsl.lab.stats.estimates import RISK
from kfdsl.packs.load import load
from kfdsl.packs.tools.export import resolved

CASES = Path(__file__).with_name("balance.jsonl")
DECKS = ("spring", "summer", "autumn", "winter")
USELESS = (
    {},
    {"score": 0},
    {"use": "produce 0 gold"},
    {"ability": "rule use.times += 1"},
    {"upgraded": {"cost": "9 gold", "score": 1}},
)
SHAPES = {  # of a round's lead, with a mean of 0
    "normal": lambda dice: dice.gauss(0, 6),
    "skewed": lambda dice: dice.expovariate(1 / 6) - 6,
    "12 points in one round of ten": lambda dice: 12 * (dice.random() < 0.1) - 1.2,
}


def errors():
    """On made-up rounds whose true worth is just beyond the tolerance, where a wrong verdict is likeliest."""
    band, dice, trials = Band(3, 12), random.Random(1), 1000
    for name, draw in SHAPES.items():
        shares = []
        for worth in (limit + side * TOLERANCE for limit in band for side in (-1, 1)):
            wrong = 0
            for _ in range(trials):
                leads = [worth + draw(dice) for _ in range(LOOKS[-1])]
                verdict, _ = decide(lambda rounds, leads=leads: leads[:rounds], band)
                wrong += verdict not in (band.side_of(worth), "undecided")
            shares.append(wrong / trials)
        yield f"wrong verdicts, {name}: {', '.join(f'{each:.1%}' for each in shares)}", max(shares) <= RISK


def seconds_of_a_catanatron_game():
    from tests.bench.speed import play_theirs

    began = time.process_time()
    play_theirs(range(60))
    return (time.process_time() - began) / 60


def cases():
    """Each is a whole command with an empty cache. Its CPU time includes its workers', except on Windows."""
    unit, costs = seconds_of_a_catanatron_game(), []
    for case in map(json.loads, CASES.read_text("utf-8").splitlines()):
        with tempfile.TemporaryDirectory() as folder:
            pack = Path(folder, "trial.yaml")
            pack.write_text(json.dumps(case["pack"]))
            command = [sys.executable, "-m", "kfdsl", "judge", "--pack", pack, "--json"]
            before = sum(os.times()[2:4])
            output = subprocess.check_output(command, env=os.environ | {"XDG_CACHE_HOME": folder})
            costs.append((sum(os.times()[2:4]) - before) / unit)
        (row,) = json.loads(output)["tiles"]
        yield f"{case['about']}: {row['verdict']}, worth {row['worth']}", row["verdict"] == case["want"]
    median, worst = statistics.median(costs), max(costs)
    yield (
        f"CPU in games of catanatron: median {median:.0f}, worst {worst:.0f}",
        median <= 600 and worst <= 2000,
    )


def experiments(rules, deck, bot):
    return [Experiment(rules, tile.index, 4, bot) for tile in tiles_of_deck(rules, deck, 4)]


def generated_tiles(session, base):
    written, dice = resolved(base)["tiles"], random.Random(1)
    for deck in DECKS:
        best = max(steadied([each.leads for each in worths_of(session, experiments(base, deck, "greedy"))]))
        for tile in dice.sample(tiles_of_deck(base, deck, 4), 6):
            yield "fair", {key: value for key, value in written[tile.id].items() if key != "other_face"}
        shape = {"deck": deck, "roads": [1, 4]}
        yield from (("weak", shape | useless) for useless in USELESS)
        twice = round(2 * best)
        yield "strong", shape | {"score": twice}
        yield "strong", shape | {"ability": f"on win do gain {twice} points"}
        yield "strong", shape | {"ability": f"on win do each rival (gain -{twice} points)"}
        yield "strong", shape | {"score": f"{twice} * count(tiles where home)"}


def generated():
    """A renamed tile is fair by definition, so the line also says where its measured worth fell."""
    base, found = load("base"), []
    with open_executor() as executor:
        session = Session(executor)
        judge = Judge(session, 4)
        for want, tile in generated_tiles(session, base):
            rules = load({"extends": "base", "tiles": {"trial": tile | {"name": "Trial"}}})
            judged = judge.weigh(Comparison(rules, base), rules.tiles[rules.tile_ids["trial"]])
            found.append((want, judged.verdict))
            looks = f"worth {judged.worth.mean:.1f} looks {judged.band.side_of(judged.worth.mean)}"
            yield f"{tile}: {judged.verdict}, {looks}", judged.verdict in (want, "undecided")
    right = sum(want == verdict for want, verdict in found)
    yield f"generated tiles: {right} of {len(found)} right", right >= 0.95 * len(found)


def ranks():
    """How far a verdict depends on the bot. `greedy` on other seeds shows how much of it is noise."""
    base = load("base")
    with open_executor() as executor:
        greedy, again, search = (
            [sum(each.leads) for each in measure(Session(executor), experiments(base, "winter", bot), rounds)]
            for bot, rounds in (("greedy", 32), ("greedy", 4), ("search:8", 4))
        )
    for name, other in (("itself", again), ("search", search)):
        yield f"rank correlation of greedy with {name}, winter: {spearmanr(greedy, other)[0]:.2f}", True


def main():
    parts = {part.__name__: part for part in (errors, cases, generated, ranks)}
    missed = 0
    for name in sys.argv[1:] or parts:
        for line, is_met in parts[name]():
            print(line + "  MISSED" * (not is_met), flush=True)
            missed += not is_met
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
