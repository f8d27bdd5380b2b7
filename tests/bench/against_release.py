"""How many times as quick today's code is as release 1.1, in fresh processes that take turns.

    python -m tests.bench.against_release [NAME ...]

The release is unpacked from git. It is compiled if today's code is, so like is compared with like.
To add a comparison, write a function that times one run of a `Version`, and list it in COMPARISONS.
"""

import io
import os
import resource
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import kfdsl
from kfdsl.support.mypyc_compat import build

RELEASE = "bdfc434"
TODAY = Path(kfdsl.__file__).parent.parent
ONE_TILE = (
    "extends: base\ntiles:\n  kiln: {deck: summer, roads: [1, 4], use: pay 1 wood then produce 2 stone}\n"
)


@dataclass(frozen=True)
class Run:
    cpu: float  # seconds, with those of its worker processes
    clock: float
    output: str


@dataclass(frozen=True)
class Version:
    """A copy of kfdsl, with a scratch folder in which it runs and keeps its bytecode and caches."""

    root: Path
    folder: Path

    def python(self, code: str, *arguments: str) -> Run:
        environment = os.environ | {
            "PYTHONPATH": str(self.root),
            "PYTHONPYCACHEPREFIX": str(self.folder / "bytecode"),
            "PYTHONDONTWRITEBYTECODE": "",
            "XDG_CACHE_HOME": str(self.folder / "cache"),
        }
        command = [sys.executable, "-c", code, *arguments]
        cpu, clock = _cpu_of_children(), time.perf_counter()
        output = subprocess.check_output(command, cwd=self.folder, env=environment, text=True)
        return Run(_cpu_of_children() - cpu, time.perf_counter() - clock, output)

    def kfdsl(self, *arguments: str) -> Run:
        return self.python("from kfdsl.cli.main import main; main()", *arguments)


@dataclass(frozen=True)
class Comparison:
    """`seconds` times one run. Its second argument counts the pairs from 0, and can serve as a seed."""

    seconds: Callable[[Version, int], float]
    pairs: int
    target: float


def check(version: Version, pair: int) -> float:
    """CPU seconds to check a pack of one tile, which was edited since the last check."""
    (version.folder / "kiln.yaml").write_text(f"{ONE_TILE}note: edit {pair}\n", "utf-8")
    return version.kfdsl("check", "kiln.yaml").cpu


def export_png(version: Version, pair: int) -> float:
    """Seconds by the clock to write the base game's pictures into a new folder. It needs two idle cores."""
    return version.kfdsl("export", "png", "-o", f"pictures-{pair}").clock


GAMES = """
import random, sys, time, kfdsl
from kfdsl.lab.run.rounds import play_rounds
from kfdsl.lab.study import Study, Variant

def by_api(seeds):
    for seed in seeds:
        game, bots = kfdsl.Game(rules, 4, seed), [kfdsl.bot("greedy") for _ in range(4)]
        while not game.is_over:
            game.play(bots[game.seat].choose(game.view(game.seat), game.legal_moves()))
        game.scores()

def at_random(seeds):
    for seed in [10 * seed + more for seed in seeds for more in range(10)]:
        game, choose = kfdsl.Game(rules, 4, seed), random.Random(seed).choice
        while not game.is_over:
            game.play(choose(game.legal_moves()))
        game.scores()

def as_simulate(seeds):
    assert not play_rounds(Study([Variant("pack", rules)]), seeds).failed

play, first, rules = globals()[sys.argv[1]], 100 * int(sys.argv[2]), kfdsl.load({"extends": sys.argv[3:]})
play(range(first, first + 5))
began = time.process_time()
play(range(first + 5, first + 35))
print(time.process_time() - began)
"""
EXPANSIONS = ("farmers", "merchants", "promos")


def games(way: str, *packs: str, target: float = 2) -> Comparison:
    """CPU seconds for 30 games of four greedy bots or 300 random ones, after a few that warm the caches."""
    return Comparison(
        lambda version, pair: float(version.python(GAMES, way, str(pair), *packs).output), 5, target
    )


COMPARISONS = {
    "random": games("at_random", "base", target=0.95),
    "greedy": games("by_api", "base"),
    "greedy-simulate": games("as_simulate", "base"),
    "greedy-expansions": games("by_api", *EXPANSIONS),
    "greedy-expansions-simulate": games("as_simulate", *EXPANSIONS),
    "check": Comparison(check, pairs=15, target=1.8),
    "png": Comparison(export_png, pairs=5, target=2.5),
}


def _cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _unpacked_release(scratch: Path) -> Path:
    checkout = subprocess.check_output(["git", "rev-parse", "--show-toplevel"], cwd=TODAY, text=True).strip()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=checkout)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(scratch / "source", filter="data")
    if build() != "compiled":
        return scratch / "source"
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", "installed", "./source"]
    subprocess.run(install, cwd=scratch, check=True)
    return scratch / "installed"


def _version(root: Path, folder: Path) -> Version:
    folder.mkdir()
    version = Version(root, folder)
    ask = "import kfdsl.support.mypyc_compat as m; print(m.build()); print(m.__file__)"
    its_build, file = version.python(ask).output.splitlines()
    assert its_build == build() and Path(file).is_relative_to(root), (its_build, file)
    return version


def main(names: list[str]) -> int:
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        release = _version(_unpacked_release(scratch), scratch / "release")
        today = _version(TODAY, scratch / "today")
        for name in names or COMPARISONS:
            comparison = COMPARISONS[name]
            # The first pair writes the bytecode, and is not counted.
            _, *pairs = (
                (comparison.seconds(release, pair), comparison.seconds(today, pair))
                for pair in range(comparison.pairs + 1)
            )
            before, after = map(median, zip(*pairs, strict=True))
            ratio = median(old / new for old, new in pairs)
            missed |= ratio < comparison.target
            print(
                f"{name} ({build()}): the release {before:.3f} s, today {after:.3f} s: "
                f"ratio {ratio:.2f} (at least {comparison.target}){'  MISSED' * (ratio < comparison.target)}"
            )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
