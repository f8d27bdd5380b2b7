"""How loading grows, and how soon a pack past a limit is refused."""

import json
import os
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path
from statistics import median

from kfdsl.packs.compile.sentence_cache import _shared_sentences
from kfdsl.packs.load import load
from kfdsl.packs.tools.export import resolved
from kfdsl.yamlio.reading import _long_tree, _sound_tree
from tests.oversized import OVERSIZED

RUNS = 15
CHECK = [sys.executable, "-c", "from kfdsl.cli.main import main; main()", "check"]


def process(command, status=0):
    """The CPU seconds and peak megabytes of one process."""
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, ended, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(ended)
    assert child.returncode == status, command
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def enlarged(times):
    """The base pack with each tile repeated. Each repeat spells its sentences anew, so all are compiled."""
    pack = resolved(load("base"))
    tiles = json.dumps(pack["tiles"])
    for repeat in range(1, times):
        for id, tile in json.loads(tiles).items():
            for fields in (tile, tile.get("upgraded", {}), tile.get("cargo", {})):
                for key in fields.keys() & {"use", "score", "ability", "cost", *pack["seasons"]}:
                    fields[key] = respaced(fields[key], repeat)
            if "other_face" in tile:
                tile["other_face"] += f"_x{repeat}"
            pack["tiles"][f"{id}_x{repeat}"] = tile
    return json.dumps(pack, indent=2)


def respaced(sentence, repeat):
    if isinstance(sentence, list):
        return [respaced(each, repeat) for each in sentence]
    return (
        sentence + 100 * repeat if isinstance(sentence, int) else sentence.replace(" ", " " * (repeat + 1), 1)
    )


def forget_earlier_loads():
    """Or else the small pack would come from the caches, which the large one overflows."""
    _sound_tree.cache_clear()
    _long_tree.cache_clear()
    _shared_sentences.cache_clear()


def loading(path):
    forget_earlier_loads()
    start = time.process_time()
    load(path)
    return time.process_time() - start


def peak_memory(path):
    forget_earlier_loads()
    tracemalloc.start()
    load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(folder):
    small, large = folder / "small.yaml", folder / "large.yaml"
    small.write_text(enlarged(1))
    large.write_text(enlarged(10))
    once, tenfold = map(median, zip(*[(loading(small), loading(large)) for _ in range(RUNS)], strict=True))
    yield f"load {once * 1000:.0f} ms, ten times the tiles {tenfold * 1000:.0f} ms: ratio", tenfold / once, 12
    yield "peak memory of that load: ratio", peak_memory(large) / peak_memory(small), 12


def refusals(folder):
    costs = {}
    for name, files in OVERSIZED.items():
        pack = folder / name
        pack.mkdir()
        for file, text in files().items():
            (pack / file).write_text(text)
        costs[name] = process([*CHECK, str(pack / "a.yaml" if "extends" in name else pack)], status=1)
    slowest, largest = (max(costs, key=lambda name: costs[name][measure]) for measure in (0, 1))
    yield f"slowest of {len(costs)} refusals ({slowest}): seconds", costs[slowest][0], 5
    yield f"largest of them ({largest}): megabytes", costs[largest][1], 1024


def main():
    with tempfile.TemporaryDirectory() as folder:
        results = [*growth(Path(folder)), *refusals(Path(folder))]
    for what, figure, most in results:
        print(f"{what} {figure:.2f} (at most {most}){'' if figure <= most else '  MISSED'}")
    return int(any(figure > most for _, figure, most in results))


if __name__ == "__main__":
    sys.exit(main())
