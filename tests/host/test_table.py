"""Playing at a hosted table."""

import json
import threading

from kfdsl.host.visitor import Visitor
from kfdsl.records.saved_game import read_record


def in_turn(*pages):
    """The one who is to decide first, and the others in their order of play."""
    first = pages[0].now()["deciding"]
    return pages[first:] + pages[:first]


def test_a_move_is_pushed_to_all_with_only_its_own_lines_of_the_log(served):
    *people, onlooker = served.start().table("human", "human")
    first, second = in_turn(*people)
    assert [page.view["viewer"] for page in (*people, onlooker)] == [0, 1, None]
    first.play("pass")
    for page in (first, second, onlooker):
        view = page.until(lambda view: view["steps"] == 1)
        assert [line["text"].split()[1] for line in view["log"]] == ["passes."]
        assert (view["decision"] is not None, view["handover"]) == (page is second, None)
    earlier = onlooker.ask("look", step=0)["view"]
    assert (earlier["step"], earlier["log"], earlier["undo"]) == (0, [], None)


def test_a_repeated_or_late_move_is_made_at_most_once_even_from_two_windows(served):
    links = served.start().links(served.record("human", "human"))
    seat = served.page(links[0]).view["deciding"]
    one, other = served.page(links[seat]), served.page(links[seat])
    one.send("play", decision=0, move="pass")
    other.reply("play", decision=0, move="pass")
    assert one.now()["steps"] == 1
    served.page(links[1 - seat]).ask("ping")
    served.start()
    assert "moved on" in served.page(links[1 - seat]).refusal("play", decision=0, move="pass")
    assert len(served.on_disk().moves) == 1


def test_a_move_that_cannot_be_saved_is_not_made(served, monkeypatch, caplog):
    first, second = in_turn(*served.start().table("human", "human")[:2])
    with monkeypatch.context() as patch:
        patch.setattr("kfdsl.records.save_file.LONGEST_GAME", 0)
        refusal = first.refusal("play", decision=0, move="pass")
    assert "cannot read, play or save" in refusal and "past the limits" in caplog.text
    assert second.now()["steps"] == second.ask("look", step=9)["view"]["steps"] == 0
    first.play("pass")
    assert len(served.on_disk().moves) == 1


def test_undo_waits_for_those_who_have_moved_since(served):
    first, second, third = in_turn(*served.start().table("human", "human", "human")[:3])
    first.play("pass")
    first.ask("undo", **first.view["undo"])
    assert third.now()["steps"] == 0

    first.play("pass")
    second.play("pass")
    offer = first.now()["undo"]
    assert "cannot be taken back" in second.refusal("undo", **offer)
    assert "nobody is asking" in second.refusal("agree", **offer)
    first.ask("undo", **offer)
    assert third.now()["undo_request"]["waiting"] == [second.view["viewer"]]
    assert "does not affect you" in third.refusal("agree", **offer)
    first.ask("agree", **offer)
    second.ask("refuse", **offer)
    assert (first.now()["steps"], first.view["undo_request"]) == (2, None)

    first.ask("undo", **offer)
    second.ask("agree", **offer)
    assert third.now()["steps"] == len(served.on_disk().moves) == 0
    first.play("pass")
    assert "cannot be taken back" in first.refusal("undo", **offer)


def test_undo_needs_everyone_if_luck_would_be_drawn_again_and_lapses_when_play_goes_on(served):
    first, second = in_turn(*served.start().table("human", "human")[:2])
    while first.now()["season"] == "spring":
        last = (first, second)[first.view["decision"] is None]
        last.play(last.now()["decision"]["moves"][-1]["text"])
    last.ask("undo", **last.now()["undo"])
    assert last.view["undo_request"]["waiting"] == [1 - last.view["viewer"]]
    next_up = (first, second)[first.now()["decision"] is None]
    next_up.play("pass")
    assert (last.now()["undo_request"], last.view["season"]) == (None, "summer")


def test_remarks_and_the_saved_game_are_given_out_only_at_the_end(served):
    ann, onlooker = served.start("quick").table("human", "greedy")
    remark = {"after": 0, "tile": "inn", "text": "<b>too cheap</b>"}
    assert ann.ask("remark", **remark) == {"remarks": [remark | {"seat": 0}]}
    assert onlooker.ask("remarks") == {"remarks": []}
    assert "only when the game is over" in ann.refusal("record")
    while not ann.until(lambda view: not view["bot_decides"])["over"]:
        ann.play(ann.view["decision"]["moves"][-1]["text"])
    assert ann.view["undo"] is None
    record = read_record(onlooker.ask("record")["text"], "game.json")
    assert record.game().is_over and record.as_json() == json.loads(
        (served.folder / "game-1.json").read_text()
    )
    assert onlooker.ask("remarks")["remarks"] == record.as_json()["remarks"] == [remark | {"seat": 0}]


def test_a_thinking_bot_holds_up_neither_its_table_nor_another(served, monkeypatch):
    thinking, may_answer = threading.Event(), threading.Event()

    def pick(bot, moves):
        thinking.set()
        assert may_answer.wait(60)
        return moves[-1]

    monkeypatch.setattr("kfdsl.bots.random.Random.pick", pick)
    [waiting] = served.start().table("random", "random")
    try:
        assert thinking.wait(60)
        [other] = served.table("greedy", "greedy")
        other.until(lambda view: view["steps"] > 5)
        assert waiting.ask("look", step=0)["view"]["steps"] == 0
    finally:
        may_answer.set()
    waiting.until(lambda view: view["steps"] > 0)


def test_a_search_bot_thinks_in_another_process(served, monkeypatch):
    monkeypatch.setattr("kfdsl.bots.search.Search.choose", None)
    [onlooker] = served.start().table("search:1", "search:1")
    assert onlooker.until(lambda view: view["steps"] > 1)["players"][0]["bot"] == "search:1"


def test_a_persons_move_is_synced_before_anyone_hears_of_it(served, monkeypatch):
    first, second, _ = in_turn(*served.start().table("human", "human", "human")[:3])
    first.play("pass")  # a table's first move writes its whole file, and later ones go to the journal
    order, tell = [], Visitor.tell
    monkeypatch.setattr("kfdsl.records.save_file.sync", lambda _: order.append("synced"))
    monkeypatch.setattr(Visitor, "tell", lambda *given: order.append("told") or tell(*given))
    second.play("pass")
    assert order == ["synced", *["told"] * 4]


def test_a_closed_table_leaves_its_save_whole(served):
    pages = in_turn(*served.start().table("human", "human", "human")[:3])
    for page in pages[:2]:
        page.play("pass")
    served.host_page().ask("close", table=1)
    assert len(json.loads((served.folder / "game-1.json").read_text())["moves"]) == 2
