"""A page's side of the socket, and the command in a process of its own. All of it stays on loopback."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from itertools import count

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.folders import ROOT

PATIENCE = 60  # only a failing test waits this long


def open_socket(link, **options):
    address = link.partition("#")[0].replace("http", "ws", 1)
    return connect(f"{address}socket", proxy=None, max_queue=None, **options)


def patched(old, patch):
    """As static/js/host/patches.js does it."""
    if not isinstance(patch, dict):
        return patch[0] if isinstance(patch, list) else patch
    copy = old.copy()
    for key, change in patch.items():
        at = int(key) if isinstance(old, list) else key
        copy[at] = patched(old[at], change)
    return copy


class Page:
    """`received` is every message so far, as it came. `view` and `log` are put together from the pushes."""

    def __init__(self, socket, link):
        self.socket, self.received, self.view, self._ids = socket, [], None, count(1)
        self.log = []
        socket.send(json.dumps({"key": link.partition("#")[2]}))

    def read(self):
        self.received.append(self.socket.recv(PATIENCE))
        message = json.loads(self.received[-1])
        if "view" in message:
            self.view = patched(self.view, message["view"])
            self.log = [line for line in self.log if line["step"] < self.view["log_from"]] + self.view["log"]
        return message

    def welcomed(self):
        self.welcome = self.read()["welcome"]
        if not self.welcome["is_host"]:
            self.read()
        return self

    def until(self, is_reached):
        while not is_reached(self.view):
            self.read()
        return self.view

    def send(self, do, **fields):
        id = next(self._ids)
        self.socket.send(json.dumps({"id": id, "do": do, **fields}))
        return id

    def reply(self, do, **fields):
        id = self.send(do, **fields)
        while (message := self.read()).get("id") != id:
            pass
        return message

    def ask(self, do, **fields):
        reply = self.reply(do, **fields)
        assert "answer" in reply, reply
        return reply["answer"]

    def refusal(self, do, **fields):
        return self.reply(do, **fields)["message"]

    def now(self):
        """The view, once all that was pushed so far has been read."""
        self.ask("ping")
        return self.view

    def play(self, move):
        return self.ask("play", decision=self.now()["decision_number"], move=move, despite_warning=True)

    def close_code(self):
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self.read()
        return closed.value.rcvd.code


@contextmanager
def host_command(folder, *arguments):
    """Gives the process and its first line. What it says besides goes to said.txt."""
    with (
        (folder / "said.txt").open("a") as said,
        subprocess.Popen(
            [sys.executable, "-m", "kfdsl", "host", "--json", *arguments],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": os.environ.get("PYTHONPATH", str(ROOT))},
            stdout=subprocess.PIPE,
            stderr=said,
        ) as process,
    ):
        try:
            line = process.stdout.readline()
            assert line, (folder / "said.txt").read_text()
            yield process, json.loads(line)
        finally:
            process.kill()
