"""Whether `kfdsl judge` is right, and what it costs. Arguments name the parts to run; the default is all."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from math import inf
from pathlib import Path
from statistics import fmean, median, variance
from unittest.mock import patch

import psutil
from scipy.stats import spearmanr

from kfdsl.lab.executors import open_executor
from kfdsl.lab.executors.work import finish
from kfdsl.lab.judge import answers
from kfdsl.lab.judge.experiment import Experiment, Method, play_round
from kfdsl.lab.judge.judging import RISK, TESTS_OF_A_TILE, Judge
from kfdsl.lab.judge.peers import Comparison
from kfdsl.lab.judge.scale import deck_experiments, known_or_measured, measure
from kfdsl.lab.judge.sequential import Band, Interval, Risks, locate, looks_for
from kfdsl.packs.load import load, open_pack
from tests.bench.verdicts import cases
from tests.lab.studies import Here

SHAPES = {  # of a round's lead, with a mean of 0
    "normal": lambda dice: dice.gauss(0, 6),
    "skewed": lambda dice: dice.expovariate(1 / 6) - 6,
    "12 points in one round of ten": lambda dice: 12 * (dice.random() < 0.1) - 1.2,
}
SPELT_TWICE = (
    ("use", "produce 3 gold", "produce 1 gold then produce 2 gold"),
    ("use", "pay 1 skill then produce 4 gold", "pay 1 any skill then produce (2 * 2) gold"),
    ("score", "3 per skill", ["3 per anvil", "3 per pick", "3 per saw"]),
    ("score", "2 per worker", "(1 + 1) per 1 any worker"),
)
SEARCH = os.environ.get("SEARCH", "search"), int(os.environ.get("SEARCH_ROUNDS", "16"))


def errors():
    """On made-up rounds whose true figure is just beyond the tolerance, where an error is likeliest."""
    band, dice, trials = Band(3, 12), random.Random(1), 300

    def position(mean, draw):
        leads = []

        def up_to(rounds):
            yield from ()
            leads.extend(mean + draw(dice) for _ in range(rounds - len(leads)))
            return leads

        return finish(locate(up_to, band, Risks.of(RISK, TESTS_OF_A_TILE), looks_for(4)), Here()).position

    for name, draw in SHAPES.items():
        missed = max(fmean(position(mean, draw) == "within" for _ in range(trials)) for mean in (2, 13))
        edges = [4, 11] * (TESTS_OF_A_TILE // 2)
        alarms = fmean(
            any(position(mean, draw) in ("above", "below") for mean in edges) for _ in range(trials)
        )
        yield f"{name}: {missed:.1%} of faults passed, {alarms:.1%} false alarms", missed + alarms <= RISK


def is_right(case, answer):
    rows = {"game": [answer["game"]], "pair": answer["pairs"]}.get(case["of"])
    (row,) = [row for row in answer["tiles"] if row["tile"] == case["of"]] if rows is None else rows
    return f"{case['about']}: {row['verdict']}. {row['reason']}", row["verdict"] in case["want"]


def seconds_of_a_catanatron_game():
    from tests.bench.speed import play_theirs

    began = time.process_time()
    play_theirs(range(60))
    return (time.process_time() - began) / 60


def judge_command(pack, folder, *options):
    """The command with an empty cache of its own."""
    cache = tempfile.mkdtemp(dir=folder)
    Path(folder, "trial.yaml").write_text(json.dumps(pack))
    command = [sys.executable, "-m", "kfdsl", "judge", "--pack", Path(folder, "trial.yaml"), *options]
    return {"args": command, "env": os.environ | {"XDG_CACHE_HOME": cache}, "stdout": subprocess.PIPE}


def seconds_to_the_first_line(command):
    with psutil.Popen(**command, stderr=subprocess.PIPE, text=True) as judge:
        next(line for line in judge.stderr if " players: " in line)
        seconds = sum(sum(each.cpu_times()[:2]) for each in [judge, *judge.children(recursive=True)])
        judge.terminate()
        judge.communicate()
    return seconds


def written():
    """Each is a whole command. Its CPU time includes its workers', except on Windows.

    The unit is timed before each case, as a machine's speed drifts.
    """
    wholes, firsts = [], []
    for case in cases.written():
        with tempfile.TemporaryDirectory() as folder:
            unit, before = seconds_of_a_catanatron_game(), sum(os.times()[2:4])
            output = subprocess.run(**judge_command(case["pack"], folder, "--json"), check=True).stdout
            if len(case["pack"].get("tiles", {}) | case["pack"].get("change", {})) == 1:
                wholes.append((sum(os.times()[2:4]) - before) / unit)
                firsts.append(seconds_to_the_first_line(judge_command(case["pack"], folder)) / unit)
        yield is_right(case, json.loads(output))
    for name, costs, most in (("a pack of one tile", wholes, 500), ("its first line", firsts, 500 / 3)):
        middle = median(costs)
        yield (
            f"CPU for {name}, in games of catanatron: median {middle:.0f}, most {max(costs):.0f}",
            middle <= most,
        )


def judged(source, executor, ids=None, players=None):
    pack = open_pack(source)
    rules = pack.ruleset
    tiles = ids and [rules.tiles[rules.tile_ids[id]] for id in ids]
    return finish(Judge(Comparison.of(pack, rules), players).work(tiles, suggests=False), executor)


def generated():
    found = []
    with open_executor() as executor:
        for case in cases.generated():
            ids = {"game": None, "pair": ["trial", "mate"]}.get(case["of"], [case["of"]])
            line, is_met = is_right(case, answers.answer_as_json(judged(case["pack"], executor, ids)))
            found.append(is_met)
            yield line, is_met
    yield f"generated cases: {sum(found)} of {len(found)} right", fmean(found) >= 0.95


def published():
    with open_executor() as executor:
        for pack in ("base", "farmers", "merchants", "promos"):
            # `base` adds to no other pack, so its tiles are judged only if they are named.
            ids = [tile.id for tile in load(pack).tiles if tile.is_used_with(4)] if pack == "base" else None
            found = judged(pack, executor, ids, players=4).worst_first()
            alarms = [f"{answers.headline(each)} {answers.reason(each)}" for each in found if each.has_fault]
            undecided = sum(each.verdict == "undecided" for each in found)
            yield f"{pack}: {len(found)} verdicts, {undecided} undecided, alarms: {alarms}", not alarms


def leads(experiment, rounds=24):
    return [play_round(experiment, seed).figures["lead"] for seed in range(rounds)]


def knowing():
    """What an owner gains by being told of a gift, on the same seeds."""
    base, gains = load("base"), {}
    for deck in cases.SEASONS:
        for experiment in deck_experiments(base, deck, Method.OWNING, 4, "greedy"):
            with patch("kfdsl.lab.judge.experiment.promise"):
                untold = leads(experiment)
            told = leads(experiment)
            gains[base.tiles[experiment.tiles[0]].id] = [a - b for a, b in zip(told, untold, strict=True)]
    harmed = [id for id, gain in gains.items() if Interval.of(gain, RISK / len(gains)).high < 0]
    mean = fmean(map(fmean, gains.values()))
    yield f"knowing gains {mean:.1f} points over {len(gains)} tiles, and surely harms {harmed}", not harmed


def spelling():
    for field, *texts in SPELT_TWICE:
        packs = [{"extends": "base", "tiles": {"trial": {"deck": "autumn", field: text}}} for text in texts]
        one, other = (
            leads(Experiment(rules, Method.OWNING, (rules.tile_ids["trial"],), 4, "greedy"))
            for rules in map(load, packs)
        )
        gap = Interval.of([a - b for a, b in zip(one, other, strict=True)], RISK / 2 / len(SPELT_TWICE))
        yield f"{texts}: worth {fmean(one):.1f} and {fmean(other):.1f}", gap.low < 0 < gap.high


def ranks():
    """How far a verdict depends on the bot. It takes hours, unless SEARCH and SEARCH_ROUNDS say less."""
    base, (bot, rounds), greedy, search = load("base"), SEARCH, [], []
    with open_executor() as executor:
        for deck in cases.SEASONS[2:]:
            greedy += finish(
                known_or_measured(deck_experiments(base, deck, Method.OWNING, 4, "greedy")), executor
            )
            search += finish(measure(deck_experiments(base, deck, Method.OWNING, 4, bot), rounds), executor)
    seen = spearmanr(*([each.mean for each in side] for side in (greedy, search)))[0]
    # Spearman's correction: noise takes the root of each side's reliability off a correlation.
    signal = [1 - fmean(e * e for _, e in side) / variance(m for m, _ in side) for side in (greedy, search)]
    allowing = seen / (signal[0] * signal[1]) ** 0.5 if min(signal) > 0 else -inf
    yield (
        f"greedy and {bot} on {rounds} rounds: {seen:.2f}, or {allowing:.2f} allowing for noise",
        allowing >= 0.8,
    )


def main():
    parts = (errors, written, generated, published, knowing, spelling, ranks)
    named, missed = {part.__name__: part for part in parts}, 0
    for name in sys.argv[1:] or named:
        for line, is_met in named[name]():
            print(line + "  MISSED" * (not is_met), flush=True)
            missed += not is_met
    sys.exit(missed > 0)


if __name__ == "__main__":
    main()
