"""How soon the studio answers a key in a tile's sentence, in the base game and with ten times its tiles."""

import json
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from fastapi.testclient import TestClient

from kfdsl.studio.app import studio_app
from kfdsl.studio.workspace import Workspace
from kfdsl.yamlio.writing import lines_of
from tests.bench.checking import enlarged

PORT = 8640
KEY = "0123abcd"
SENTENCE = "pay 1 skill then produce 3 wood"
TILE = "mason"
PAUSES = 3
MOST_RATIO = 2


def cpu_ms(studio, path, **body):
    began = time.process_time()
    answer = studio.post(f"/api/pack/{path}", json=body)
    spent = 1000 * (time.process_time() - began)
    return spent, answer.raise_for_status().json()


def typed(folder, times):
    """The number of tiles, the time for each key, and the time of a check of the whole pack."""
    path = folder / f"times_{times}.yaml"
    path.write_text(lines_of(json.loads(enlarged(times))) + "\n")
    studio = TestClient(studio_app(Workspace(path), PORT, KEY), f"http://127.0.0.1:{PORT}")
    studio.headers["Authorization"] = f"Bearer {KEY}"
    address, keys = ["tiles", TILE, "use"], {"picture": [], "mistake": []}
    for end in range(1, len(SENTENCE) + 1):
        changes = [{"address": address, "value": SENTENCE[:end].strip()}]
        spent, answer = cpu_ms(studio, "preview", tile=TILE, changes=changes)
        assert ("card" in answer) != bool(answer["diagnostics"])
        keys["picture" if "card" in answer else "mistake"].append(spent)
    pauses = [cpu_ms(studio, "edits", address=address, value=f"produce {n + 1} wood") for n in range(PAUSES)]
    return (
        len(pauses[0][1]["tiles"]),
        {kind: median(each) for kind, each in keys.items()},
        median(spent for spent, _ in pauses),
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        runs = [typed(Path(folder), times) for times in (1, 10)]
    for tiles, keys, whole in runs:
        print(
            f"{tiles} tiles: a key gives its picture in {keys['picture']:.0f} ms, or its mistake in "
            f"{keys['mistake']:.0f} ms; after a pause, the whole pack is checked in {whole:.0f} ms"
        )
    ratio = max(runs[1][1][kind] / runs[0][1][kind] for kind in runs[0][1])
    print(f"ratio for a key {ratio:.2f}")
    sys.exit(0 if ratio <= MOST_RATIO else f"MISSED: the ratio may be at most {MOST_RATIO}")


if __name__ == "__main__":
    main()
