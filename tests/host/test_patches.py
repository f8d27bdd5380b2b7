"""A page is sent only what changed, and must still end up with the whole view."""

import json

import pytest

import kfdsl
from kfdsl.host.patches import patch_between
from kfdsl.runner.recording import RecordingRunner
from kfdsl.table.sitting import Sitting, Window
from tests.host.clients import patched
from tests.host.conftest import EXPANSIONS, SEED

MOVES_BETWEEN_UNDOS, MOVES_BETWEEN_RECONNECTS = 37, 23


@pytest.mark.parametrize(
    ("old", "new", "patch"),
    [
        ({"a": [1, 2], "b": 3}, {"a": [1, 2], "b": 3}, {}),
        ({"a": [1, {"b": 2, "c": 3}]}, {"a": [1, {"b": None, "c": 3}]}, {"a": {"1": {"b": None}}}),
        ({"a": [1]}, {"a": [1, 2]}, {"a": [[1, 2]]}),
        ({"a": 1, "b": 2}, {"a": 1}, [{"a": 1}]),
        (None, {"a": 1}, [{"a": 1}]),
        ({"at": (0, 1)}, {"at": (0, 2)}, {"at": [[0, 2]]}),
    ],
)
def test_a_patch_holds_only_what_changed(old, new, patch):
    assert json.loads(json.dumps(patch_between(old, new))) == patch
    assert json.dumps(patched(old, patch)) == json.dumps(new)


def assert_whole(page, runner, viewer):
    whole = Sitting(runner).view(Window(viewer))  # a new one has kept nothing from earlier views
    put_together = page.now() | {"log": page.log, "log_from": 0, "undo_outcome": None}  # nor any notice
    assert json.dumps(put_together, sort_keys=True) == json.dumps(whole, sort_keys=True)


def undo_last_move(people, seat):
    offer = people[seat].now()["undo"]
    people[seat].ask("undo", **offer)
    while request := people[seat].now()["undo_request"]:
        people[request["waiting"][0]].ask("agree", **offer)


@pytest.mark.slow
def test_a_page_has_the_whole_view_at_every_move_and_after_undo_and_reconnecting(served, monkeypatch):
    monkeypatch.setattr("kfdsl.table.undo.fresh_seed", lambda: SEED)  # for what an undo draws again
    served.start(EXPANSIONS)
    links = served.links(served.record("human", "human", "human", seed=SEED + 1, offer=["sheep_fold"]))
    pages = [served.page(link) for link in links]
    bot, runner, turn, met = (
        kfdsl.bot("greedy"),
        RecordingRunner(served.on_disk(), is_discreet=True),
        0,
        set(),
    )
    while not (view := pages[0].now())["over"]:
        turn, seat = turn + 1, view["deciding"]
        move = bot.choose(runner.game.view(seat), runner.game.legal_moves()).text
        pages[seat].play(move)
        runner.play(move)
        if turn % MOVES_BETWEEN_UNDOS == 0 and not pages[seat].now()["over"]:
            undo_last_move(pages, seat)
            runner = RecordingRunner(served.on_disk(), is_discreet=True)
        if turn % MOVES_BETWEEN_RECONNECTS == 0:
            pages[turn % 4].socket.close()
            pages[turn % 4] = served.page(links[turn % 4])
        for page, viewer in zip(pages, (0, 1, 2, None), strict=True):
            assert_whole(page, runner, viewer)
        met |= {
            key for part in ("tiles", "fields") for each in view[part].values() for key in each if each[key]
        }
    assert met >= {"upgraded", "holds", "attached", "face_down", "workers", "bids", "animals"}
    assert runner.undone and runner.steps > 2 * MOVES_BETWEEN_UNDOS


def test_a_pass_is_pushed_without_the_tiles_and_the_villages(served):
    *people, onlooker = served.start(EXPANSIONS).table("human", "human")
    people[onlooker.view["deciding"]].play("pass")
    patch = onlooker.read()["view"]
    assert "tiles" not in patch
    assert list(patch["players"].values()) == [{"has_passed": True}]
