"""How soon the studio answers each action of its workshop, with 68 tiles and with ten times as many."""

import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from fastapi.testclient import TestClient

from kfdsl.studio.app import studio_app
from kfdsl.studio.workspace import Workspace
from kfdsl.yamlio.writing import lines_of
from tests.bench.checking import enlarged

PORT = 8640
SENTENCE = "pay 1 skill then produce 3 wood"
TILE = "mason"
USE = ["tiles", TILE, "use"]
ROUNDS = 3
KEYS = ("a key in a form", "a key in the YAML tab")
MOST_RATIO = 2


class TimedStudio:
    def __init__(self, path):
        self.path, self.spent = path, defaultdict(list)
        began = time.process_time()
        app = studio_app(Workspace(path), PORT, "key")
        self.spent["opening the pack"].append(1000 * (time.process_time() - began))
        self.client = TestClient(app, f"http://127.0.0.1:{PORT}", headers={"Authorization": "Bearer key"})

    def ask(self, action, route, method="POST", **fields):
        began = time.process_time()
        query, body = ({}, fields) if method == "POST" else (fields, None)
        query["pack"] = str(self.path)
        answer = self.client.request(method, f"/api/pack{route}", params=query, json=body)
        self.spent[action].append(1000 * (time.process_time() - began))
        return answer.raise_for_status().json()

    def text(self):
        return self.ask("showing the YAML", "/text", "GET", file=self.path.name)["text"]

    def type(self):
        self.ask("a pause in a form", "/edits", address=USE, value="gain 77 points")
        seen = self.text()
        for typed in (SENTENCE[:end].strip() for end in range(1, len(SENTENCE) + 1)):
            answer = self.ask(KEYS[0], "/preview", tile=TILE, changes=[{"address": USE, "value": typed}])
            is_understood = all((each.get("fix") or {}).get("certain") for each in answer["diagnostics"])
            assert ("card" in answer) == is_understood
            text = seen.replace("gain 77 points", typed)
            in_yaml = self.ask(KEYS[1], "/preview-text", file=self.path.name, text=text)
            assert len(in_yaml["diagnostics"]) == len(answer["diagnostics"])

    def work(self, number):
        self.ask("a pause in a form", "/edits", address=USE, value=f"produce {number} wood")
        seen = self.text()
        text = seen.replace(f"produce {number} wood", f"produce {number} stone", 1)
        self.ask("a pause in the YAML tab", "/text", file=self.path.name, text=text, seen=seen)
        self.ask("a rule", "/edits", address=["rules", "use.max"], value=str(number + 3))
        self.ask("a new tile", "/tiles", name=f"Kiln {'abc'[number - 1]}", deck="summer", like=TILE)
        self.ask("renaming", "/rename", tile=f"kiln_{'abc'[number - 1]}", name=f"oven {'abc'[number - 1]}")
        self.ask("removing", "/remove", address=["tiles", "inn"])
        self.ask("restoring", "/restore", address=["tiles", "inn"])
        self.ask("Undo", "/undo")
        self.ask("Redo", "/redo")
        self.ask("the Changes tab", "/changes", "GET", since_save=True)
        self.path.write_text(f"# Round {number}.\n{self.path.read_text()}")
        revision = self.ask("a change from outside", "", "GET")["revision"]
        self.ask("asking for news", "", "GET", known=revision)
        self.ask("Save", "/save")


def medians(folder, times):
    path = folder / f"times_{times}.yaml"
    path.write_text(lines_of(json.loads(enlarged(times))) + "\n")
    studio = TimedStudio(path)
    for number in range(1, ROUNDS + 1):
        studio.work(number)
    studio.type()
    return {action: median(each) for action, each in studio.spent.items()}


def main():
    with tempfile.TemporaryDirectory() as folder:
        usual, large = (medians(Path(folder), times) for times in (1, 10))
    print("CPU time with 68 tiles and with 680")
    for action in usual:
        print(f"{action:26}{usual[action]:6.0f} ms{large[action]:6.0f} ms")
    ratio = max(large[action] / usual[action] for action in KEYS)
    print(f"ratio for a key {ratio:.2f}")
    sys.exit(0 if ratio <= MOST_RATIO else f"MISSED: the ratio may be at most {MOST_RATIO}")


if __name__ == "__main__":
    main()
