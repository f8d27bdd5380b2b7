from contextlib import ExitStack
from dataclasses import replace
from functools import cache

import pytest

import kfdsl
from kfdsl.host.limits import Limits
from kfdsl.host.serving import Address, serving
from kfdsl.records.save_file import load_record
from kfdsl.render import Art
from kfdsl.runner.recording import new_record
from tests.host.clients import Page, open_socket

SEED = 482_913_058
EXPANSIONS = "farmers merchants promos"
FOR_QUICK_FINGERS = Limits(messages_a_second=10_000)


@cache
def rules_of(packs):
    return kfdsl.load({"extends": packs.split()} if " " in packs else packs)


class Served:
    """A host in this process. `start` again is a restart."""

    def __init__(self, folder):
        self.folder, self._stack = folder, ExitStack()

    def start(self, pack="base", **limits):
        self.stop()
        self.rules = rules_of(pack)
        address = Address(port=None if (self.folder / "host.links").exists() else 0)
        running = serving(
            self.folder, lambda: (self.rules, Art()), address, replace(FOR_QUICK_FINGERS, **limits)
        )
        self.host = self._stack.enter_context(running).host
        return self

    def stop(self):
        self._stack.close()

    def record(self, *seats, seed=SEED, offer=()):
        return new_record(self.rules, ["Ann", "Bob", "Cleo"][: len(seats)], seats, seed, offer)

    def links(self, record):
        """The people's, and then the onlookers'."""
        table = self.host.add_table(record)
        return [each["link"] for each in (*table["seats"], table["watch"])]

    def socket(self, link, **options):
        return self._stack.enter_context(open_socket(link, **options))

    def knock(self, link):
        return Page(self.socket(link), link)

    def page(self, link):
        return self.knock(link).welcomed()

    def table(self, *seats):
        return [self.page(link) for link in self.links(self.record(*seats))]

    def host_page(self):
        return self.page(self.host.another_host_link()["link"])

    def on_disk(self, table=1):
        return load_record(self.folder / f"game-{table}.json")


@pytest.fixture
def served(tmp_path):
    served = Served(tmp_path / "hosted")
    yield served
    served.stop()
