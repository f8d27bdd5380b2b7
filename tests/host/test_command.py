"""kfdsl host, as a process."""

import json
import random
import signal
import threading
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import psutil
import pytest
from click.testing import CliRunner
from websockets.exceptions import ConnectionClosed

from kfdsl.cli.main import kfdsl as cli
from kfdsl.records.save_file import load_record
from kfdsl.table.opening import open_sitting
from tests.host.clients import Page, host_command, open_socket


def play_until_killed(pages, confirmed, dice, enough):
    """Remarks make the host write the whole file, where a move only adds to the journal."""
    with suppress(ConnectionClosed):
        while True:
            view = pages[0].until(lambda view: not view["bot_decides"] and view["steps"] not in confirmed)
            page = pages[view["deciding"]]
            move = dice.choice(page.now()["decision"]["moves"])
            page.ask("play", decision=view["decision_number"], move=move["text"], despite_warning=True)
            confirmed[view["steps"]] = (view["deciding"], move["text"])
            if len(confirmed) % 12 == 0:
                enough.set()
            if len(confirmed) % 3 == 0:
                page.ask("remark", after=0, text=f"hm {len(confirmed)}")


@pytest.mark.slow
def test_after_kill_9_every_confirmed_move_is_there_and_the_same_links_work(tmp_path):
    save, confirmed, dice = tmp_path / "my_long.saves" / "hosted" / "game-1.json", {}, random.Random(1)
    arguments, first = ["--seats", "human,human,greedy", "--port", "0", "--seed", "1"], None
    for seconds in (0, 0.003, 0.011):
        with host_command(tmp_path, "--pack", "long", *arguments) as (process, line), ExitStack() as stack:
            first, arguments, enough = first or line, [], threading.Event()
            assert line is first or (line["seats"], line["watch"]) == ([], None)
            links = [*(seat["link"] for seat in first["seats"]), first["watch"], first["host"]]
            pages = [Page(stack.enter_context(open_socket(link)), link).welcomed() for link in links]
            player = threading.Thread(target=play_until_killed, args=(pages, confirmed, dice, enough))
            player.start()
            assert enough.wait(60)
            player.join(seconds)
            process.kill()
            player.join()
        moves = load_record(save).moves
        steps = [(scene.seat, str(scene.move)) for scene in open_sitting(load_record(save)).runner.scenes[1:]]
        assert {step: steps[step] for step in confirmed} == confirmed
    replayed = CliRunner().invoke(cli, ["replay", str(save), "--json"])
    assert len(json.loads(replayed.stdout)["moves"]) == len(moves) >= 36


def test_it_prints_its_links_listens_on_loopback_and_ends_quietly(tmp_path):
    arguments = (
        "--seats",
        "human,greedy,human",
        "--names",
        "Ann",
        "--port",
        "0",
        "--url",
        "https://kf.example/",
    )
    with host_command(tmp_path, *arguments) as (process, line):
        listening = {each.laddr.ip for each in psutil.Process(process.pid).net_connections()}
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 0
    assert list(line) == ["seats", "watch", "host"] and listening == {"127.0.0.1"}
    assert [(list(seat), seat["name"]) for seat in line["seats"]] == [
        (["name", "link"], n) for n in ("Ann", "P3")
    ]
    links = [
        urlsplit(link) for link in (*(seat["link"] for seat in line["seats"]), line["watch"], line["host"])
    ]
    assert {link[:4] for link in links} == {("https", "kf.example", "/", "")}
    said = (tmp_path / "said.txt").read_text()
    assert len({link.fragment for link in links}) == 4 and not any(link.fragment in said for link in links)
    assert "Traceback" not in said


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--seats human,bot.py:Bot", "runs no bot of your own"),
        ("--seats human,humen", 'did you mean "human"'),
        ("--seats human --players 9", "not 9"),
        ("--seats human,human --names Ann,ann", "a name of their own"),
        ("--names Ann,Bob", "needs --seats"),
        ("--seats human,human --url example.org", "not a web address"),
        ("--pack harbor", 'did you mean "harbour"'),
    ],
)
def test_a_mistake_is_explained_and_nothing_is_written(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(cli, ["host", *arguments.split()])
    assert result.exit_code == 2 and message in " ".join(result.output.split())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize(("stop", "pack_after"), [(signal.SIGINT, None), (signal.SIGTERM, "extends: [")])
def test_a_stopped_host_leaves_whole_saves_and_starts_again_without_its_pack(tmp_path, stop, pack_after):
    pack, hosted = tmp_path / "pottery.yaml", tmp_path / "pottery.saves" / "hosted"
    pack.write_text("extends: base\n")
    table = "--seats", "human,human,human", "--port", "0"
    with host_command(tmp_path, "--pack", pack.name, *table) as (process, line), ExitStack() as stack:
        links = [seat["link"] for seat in line["seats"]]
        pages = [Page(stack.enter_context(open_socket(link)), link).welcomed() for link in links]
        for _ in range(2):
            pages[pages[0].now()["deciding"]].play("pass")
        assert (hosted / "game-1.json.journal").exists()
        process.send_signal(stop)
        assert process.wait(60) == 0
    assert len(json.loads((hosted / "game-1.json").read_text())["moves"]) == 2
    assert not (hosted / "game-1.json.journal").exists()

    pack.write_text(pack_after) if pack_after else pack.unlink()
    with host_command(tmp_path, "--pack", pack.name), open_socket(links[0]) as socket:
        assert Page(socket, links[0]).welcomed().view["steps"] == 2
