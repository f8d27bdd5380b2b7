import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from kfdsl.cli.main import kfdsl
from kfdsl.records.save_file import load_record
from tests.host.clients import Page, host_command, open_socket

PACK = "extends: base\ntiles:\n  kiln: {deck: summer, score: 2}\n  oven: {deck: winter, score: 4}\n"


@pytest.fixture(autouse=True)
def pack(folder):
    Path("clay.yaml").write_text(PACK, "utf-8")


def run(command, status=0):
    result = CliRunner().invoke(kfdsl, [*command.split(), "--pack", "clay.yaml"])
    assert result.exit_code == status, result.output
    return result


def test_play_features_tiles_and_its_save_says_so():
    run("play --seats random --players 2 --seed 1 --feature Kiln,oven --save game.json")
    record = load_record(Path("game.json"))
    table = record.game().table
    assert record.featured == ("kiln", "oven") and all(table.shown >> tile & 1 for tile in table.featured)


def test_simulate_offers_featured_tiles_in_every_game():
    command = "simulate --seats random --players 2 --games 8 --workers 1 --json --feature kiln --feature oven"
    found = json.loads(run(command).stdout)
    offered = [row["offered"] for row in found["tiles"] if row["tile"] in found["featured"]]
    assert offered == [1, 1]


@pytest.mark.parametrize("command", ["play", "simulate", "host"])
def test_what_cannot_be_featured_is_refused_and_nothing_is_written(command):
    said = run(f"{command} --seats random --players 2 --feature turn_order_4", status=2).output
    assert "not used with 2 players" in said and not Path("clay.saves").exists()


def test_a_host_features_the_packs_own_tiles_unless_they_are_unticked(tmp_path):
    arguments = "--pack", "clay.yaml", "--seats", "human,human", "--port", "0"
    with host_command(tmp_path, *arguments) as (_, line), open_socket(line["host"]) as socket:
        page = Page(socket, line["host"]).welcomed()
        page.ask("new", players=[{"name": "A"}, {"name": "B"}], feature=True, unticked=["kiln"])
        tables = page.ask("tables")["tables"]
    assert [table["featured"] for table in tables] == [["Oven"], ["Kiln", "Oven"]]
