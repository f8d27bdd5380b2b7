import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil
import pytest

from kfdsl.lab.report.exports import as_json
from tests.cli.calls import call
from tests.lab.studies import played_here, study_of

BOTS = Path(__file__).with_name("bots.py")
OWN = "Your new and changed tiles"
SMALL = ("--games", "6", "--seats", "random", "--workers", "1")


@pytest.fixture(autouse=True)
def _in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def pottery(monkeypatch):
    Path("pottery.yaml").write_text(
        "extends: base\ntiles:\n"
        "  kiln: {deck: spring, use: produce 1 gold}\n"
        "  shrine: {deck: spring, ability: rule use.max += 1}\n"
        "  duet: {deck: spring, players: [2], score: 1}\n"
    )
    Path("gentle.yaml").write_text("extends: pottery\nchange: {well: {score: 9}}\nremove: [inn]")
    monkeypatch.setattr("kfdsl.cli.study_options.run_study", lambda study, **how: played_here(study))


def test_simulate_prints_json_and_writes_its_files():
    done = call("simulate", *SMALL, "--players", "3", "--json", "--csv", "out.csv", "--html", "out.html")
    data = json.loads(done.stdout)
    assert (done.exit_code, data["games"]) == (0, 6)
    assert [seat["bot"] for seat in data["seats"]] == ["random"] * 3
    assert sum(seat["win_rate"] for seat in data["seats"]) == pytest.approx(1, abs=0.001)
    assert "keythedral" in Path("out.csv").read_text("utf-8") and "<svg" in Path("out.html").read_text(
        "utf-8"
    )


def test_compare_sweeps_the_second_pack_only():
    data = json.loads(call("compare", "base", "--set", "score.bonus=1..2", *SMALL, "--json").stdout)
    means = {row["variant"]: row["mean"] for row in data["differences"] if row["metric"] == "mean_score"}
    assert means == {"base, score.bonus=1": 1, "base, score.bonus=2": 2}


def test_simulate_sweeps_too():
    text = call("simulate", "--set", "keythedral.score=8..16:8", *SMALL, "--full").stdout
    assert "Scores by variant" in text
    assert "base, keythedral.score=16" in text


@pytest.mark.parametrize(
    ("arguments", "tiles"),
    [
        ("simulate --pack gentle", ["well", "kiln", "shrine"]),
        ("simulate --set well.score=9", ["well"]),
        ("simulate --pack gentle --set kiln.score=1..2", ["kiln", "kiln"]),
        ("compare pottery gentle", ["well", "well"]),
        ("compare pottery --set bid.losers=returned", ["kiln", "kiln", "shrine", "shrine"]),
    ],
)
def test_the_designers_tiles_end_the_output_and_open_the_report(arguments, tiles, pottery):
    text = call(*arguments.split(), *SMALL, "--full", "--html", "out.html").stdout
    heading, *lines = text.split("\n\n")[-1].splitlines()
    assert heading == OWN
    assert [line.split()[0] for line in lines[2:] if line[0].islower()] == tiles
    assert Path("out.html").read_text("utf-8").split("<h2>")[1].startswith(OWN)


def test_the_summary_fits_a_screen_and_has_printed_names(pottery):
    text = call("compare", "base", "gentle", "--set", "well.score=20", *SMALL).stdout
    assert len(text.splitlines()) <= 24
    for words in ("Scores", "Significant differences", "Well: won", "kfdsl judge", "--full"):
        assert words in text


@pytest.mark.parametrize(
    ("options", "says"),
    [((), "Duet: in none of these games"), (("--full",), "In none of these games: Duet.")],
)
def test_a_tile_that_no_game_drew_is_named(options, says, pottery):
    assert says in call("simulate", "--pack", "pottery", *SMALL, *options).stdout


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("simulate --games 0", "from 2 to 10,000,000"),
        ("simulate --games 1", "from 2 to 10,000,000"),
        ("simulate --workers 2 --cluster ADDRESS", "not both"),
        ("compare base", "name a second pack"),
    ],
)
def test_a_bad_call_is_refused_before_any_game(arguments, says, silent_address):
    done = call(*arguments.replace("ADDRESS", silent_address).split())
    assert done.exit_code == 2
    assert says in done.stderr


def test_a_failed_game_is_saved_for_replay():
    done = call("simulate", *SMALL, "--seats", f"{BOTS}:Faulty", "--json")
    (saved,) = Path().glob("failed-*.json")
    data = json.loads(done.stdout)
    assert (done.exit_code, data["games"], data["failures"][0]["file"]) == (1, 5, str(saved))
    assert f"kfdsl replay {saved}" in done.stderr
    assert call("replay", str(saved), "--json").exit_code == 0


def test_the_report_is_written_though_the_reader_of_the_tables_has_left(monkeypatch):
    def leave(findings):
        raise SystemExit(1)  # as rich does at a closed pipe

    monkeypatch.setattr("kfdsl.cli.study_options.run_study", lambda study, **how: played_here(study))
    monkeypatch.setattr("kfdsl.cli.output.study.print_summary", leave)
    call("simulate", *SMALL, "--html", "out.html")
    assert "6 games" in Path("out.html").read_text("utf-8")


@pytest.mark.parametrize("option", ["--csv", "--html"])
@pytest.mark.parametrize("name", ["link", pytest.param("long" * 80, id="too long")])
def test_a_file_that_cannot_be_written_is_refused_before_any_game(option, name, monkeypatch):
    monkeypatch.setattr("kfdsl.cli.study_options.run_study", lambda study, **how: pytest.fail("it played"))
    Path(f"link.{option[2:]}").symlink_to("no_such_folder/file")
    done = call("simulate", option, f"{name}.{option[2:]}")
    assert (done.exit_code, name[:40] in done.stderr) == (2, True)


def test_a_file_that_fails_after_the_study_costs_no_other_output(monkeypatch):
    def play_and_block_the_csv(study, **how):
        Path("out.csv").mkdir()
        return played_here(study)

    monkeypatch.setattr("kfdsl.cli.study_options.run_study", play_and_block_the_csv)
    done = call("simulate", *SMALL, "--json", "--csv", "out.csv", "--html", "out.html")
    assert (done.exit_code, json.loads(done.stdout)["games"]) == (2, 6)
    assert "out.csv" in done.stderr
    assert "6 games" in Path("out.html").read_text("utf-8")


def test_the_report_shows_when_it_was_measured(pottery):
    call("simulate", *SMALL, "--html", "out.html")
    written = re.search('<time datetime="(.*?)">', Path("out.html").read_text("utf-8"))[1]
    assert abs(datetime.now(UTC) - datetime.fromisoformat(written)) < timedelta(minutes=10)


@pytest.mark.parametrize("factors", [3, 30, 51])
def test_a_huge_score_is_measured_or_refused_but_never_crashes(factors):
    score = "score.bonus=-" + " * ".join(["1000000"] * factors)
    done = call("simulate", *SMALL, "--set", score, "--csv", "out.csv", "--html", "out.html")
    assert "Wrote out.html." in done.stderr or "error[too-large]" in done.stderr


@contextmanager
def stuck_study(witness, *options, **how):
    """A study whose one worker has finished four games, and will never finish the fifth."""
    seats = f"{BOTS}:Stuck,random,random,random"
    command = [sys.executable, "-P", "-m", "kfdsl", "simulate", "--seats", seats, "--workers", "1", *options]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes | how, text=True, start_new_session=True) as process:
        try:
            while process.poll() is None and not (witness.exists() and witness.read_text()):
                time.sleep(0.05)
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def hangups_heard():
    """Under nohup, a study would inherit that SIGHUP is ignored, and rightly play on."""
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.slow
@pytest.mark.usefixtures("hangups_heard")
@pytest.mark.parametrize(
    ("send", "number"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM), (os.killpg, signal.SIGHUP)]
)
def test_a_signal_reports_the_finished_games_and_leaves_no_worker(send, number, witness):
    with stuck_study(witness, "--json") as process:
        send(process.pid, number)
        output, errors = process.communicate(timeout=120)
        assert not psutil.pid_exists(int(witness.read_text()))
    data = json.loads(output)
    assert (process.returncode, errors) == (130, f"Finished {data['games']} of 200 games: it was stopped.\n")
    same = study_of(seats=(f"{BOTS}:Steady", "random", "random", "random"), games=data["games"])
    assert data["summary"] == as_json(played_here(same))["summary"]


@pytest.mark.slow
@pytest.mark.usefixtures("hangups_heard")
def test_the_files_are_written_though_the_terminal_is_closed(witness):
    window, terminal = os.openpty()
    files = ("--csv", "out.csv", "--html", "out.html")
    with stuck_study(witness, *files, stdout=terminal, stderr=terminal) as process:
        os.close(window)
        os.close(terminal)
        os.killpg(process.pid, signal.SIGHUP)
        process.wait(120)
    assert "mean_score" in Path("out.csv").read_text("utf-8")
    assert "it was stopped" in Path("out.html").read_text("utf-8")


@pytest.mark.slow
def test_a_busy_worker_ends_when_its_parent_is_killed(witness):
    Path("signal.py").write_text("open('shadowed', 'w')")
    with stuck_study(witness) as process:
        process.kill()
        _, errors = process.communicate(timeout=60)  # the worker holds the pipes open for as long as it lives
    assert errors == ""
    assert not Path("shadowed").exists(), "a file in the designer's folder was run as a part of Python"
