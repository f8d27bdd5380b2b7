import json
import random
import re
from pathlib import Path

import pytest

import kfdsl.studio
from kfdsl.engine.game import View
from kfdsl.records.save_file import load_record
from kfdsl.table.opening import open_sitting
from kfdsl.yamlio import limits
from tests.studio.table.calls import refusal, see, send

SEED = 735_204_861
IN_SIGHT = {"worker", "skill", "start_marker"}


def start(studio, *bots, seed=SEED, **more):
    players = [{"name": name, "bot": bot} for name, bot in zip(("Ann", "Bob", "Cleo"), bots, strict=False)]
    return f"/games/{studio.ask('/games', players=players, seed=seed, **more)['id']}"


def advance(studio, game, view, pick=lambda moves: moves[-1]):
    """One step of the page. The last move is always the quickest way on."""
    moment = {"seat": view["viewer"], "decision": view["decision_number"]}
    if view["handover"] is not None:
        return see(studio, game, seat=view["handover"])
    if view["bot_decides"]:
        return studio.ask(f"{game}/advance", **moment, hurry=True)["view"]
    move = pick(view["decision"]["moves"])["text"]
    return send(studio, game, "play", **moment, move=move, despite_warning=True)["view"]


def first_decision(studio, game):
    view = see(studio, game)
    while not view["decision"]:
        view = advance(studio, game, view)
    return view


def on_disk(studio, id=1):
    return load_record(studio.workspace.saves / f"game-{id}.json")


@pytest.mark.parametrize("bots", [(None, "greedy"), (None, None)], ids=["bots", "hot-seat"])
def test_no_response_of_a_whole_game_holds_a_secret(open_studio, bots):
    studio = open_studio("quick")
    game, dice = start(studio, *bots), random.Random(1)
    views = [see(studio, game)]
    while not views[-1]["over"]:
        assert views[-1]["steps"] % 20 or "only when the game is over" in refusal(studio, game, "record")
        views.append(
            advance(studio, game, views[-1], lambda moves: dice.choice([*moves[-1:], dice.choice(moves)]))
        )
    final = views.pop()
    views += [see(studio, game, step=step, seat=1) for step in range(0, final["steps"], 9)]

    record = on_disk(studio)
    runner = open_sitting(record).runner
    for view in views:
        table, text = runner.game_after(view["step"]).table, json.dumps(view)
        assert str(SEED) not in text
        for seat, (player, shown) in enumerate(zip(table.players, view["players"], strict=True)):
            if seat != view["viewer"]:
                assert {piece for piece, _ in shown["screen"] + shown["belongings"]} <= IN_SIGHT
                for tile in (record.rules.tiles[tile] for tile in player.hand + player.chosen):
                    assert f'"{tile.id}"' not in text and tile.name not in text
                assert not any(line["text"].startswith(f"{player.name} chooses to") for line in view["log"])
    assert [player["total"] for player in final["players"]] == record.game().scores()


def test_a_rivals_live_score_and_draws_show_only_what_screen_is_open(open_studio, tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "extends: base\nscore: {crowd: 10 per red, envy: best_rival(count(blue))}"
    )
    studio = open_studio(tmp_path / "pack.yaml")
    view = see(studio, start(studio, None, "greedy"))
    table = on_disk(studio).game().table
    ann, bob = view["players"]
    blue, red = (table.rules.pieces.names[colour].kinds[0] for colour in ("blue", "red"))
    assert table.players[1].screen[red] and table.players[1].screen[blue]
    assert ann["belongings"][0] == bob["belongings"][0] == ["worker", 8] and not bob["screen_is_open"]
    assert {row["name"]: row["points"] for row in ann["lines"]}["envy"] == 0
    assert all(piece == "start_marker" for row in bob["lines"] for piece, _ in row["pieces"])
    assert "Bob gets 8 workers." in [line["text"] for line in view["log"]]
    assert dict(ann["screen"]).items() >= View(table, 0).screen.items()


def test_a_seat_cannot_be_claimed_out_of_turn(open_studio):
    studio = open_studio()
    game = start(studio, None, None)
    first = see(studio, game)["handover"]
    other = 1 - first
    assert see(studio, game, seat=other)["viewer"] is None
    assert "decision" in refusal(studio, game, "play", seat=other, decision=0, move="pass")
    assert "decision" in refusal(studio, game, "check", seat=None, decision=0, move="bid inn 9 red")
    after = send(studio, game, "play", seat=first, decision=0, move="pass")["view"]
    assert (after["viewer"], after["handover"], after["decision"]) == (None, other, None)

    against_a_bot = start(studio, None, "greedy")
    assert see(studio, against_a_bot, seat=1)["viewer"] == 0


def test_a_refused_move_gives_the_engines_reason(open_studio):
    studio = open_studio()
    game = start(studio, None, None, offer=["keythedral", "key_mine"])
    view = first_decision(studio, game)
    moment = {"seat": view["viewer"], "decision": 0}
    assert send(studio, game, "check", **moment, move="use keythedral 1 red")["answer"] == {
        "message": "Keythedral has no use"
    }
    assert (
        refusal(studio, game, "play", **moment, move="use key_mine 4 red")
        == "the next use of Key mine takes 1 to 3 workers"
    )
    assert send(studio, game, "check", **moment, move="pass")["answer"] == {"message": None}
    assert "moved on" in refusal(studio, game, "play", seat=view["viewer"], decision=5, move="pass")
    assert see(studio, game)["steps"] == 0


def test_undo_takes_back_the_bots_answers_and_a_restart_goes_on(open_studio):
    studio = open_studio()
    game = start(studio, None, "greedy")
    before = first_decision(studio, game)
    assert before["undo"] is None
    later = advance(studio, game, advance(studio, game, before))
    assert later["steps"] > before["steps"] + 1
    restarted = open_studio()
    assert see(restarted, game) == later
    assert "moved on" in refusal(restarted, game, "undo", move=later["steps"] + 1, undone=0)
    number = later["decision_number"]
    undone = send(restarted, game, "undo", **later["undo"])["view"]
    assert undone == before | {"decision_number": number + 1, "log_mark": undone["log_mark"]}


def test_the_page_is_sent_only_the_log_that_it_lacks(open_studio):
    studio = open_studio()
    game = start(studio, None, "greedy")
    before = first_decision(studio, game)
    now = advance(studio, game, advance(studio, game, before))
    more = see(studio, game, log_mark=before["log_mark"])
    assert more["log"] and before["log"] + more["log"] == now["log"]
    earlier = see(studio, game, step=before["step"], log_mark=now["log_mark"])
    assert (earlier["log"], earlier["log_from"]) == ([], before["step"] + 1)
    undone = send(studio, game, "undo", **now["undo"], log_mark=now["log_mark"])["view"]
    assert (undone["log"], undone["log_from"]) == (before["log"], 0)


def test_a_remark_is_saved_and_shown_only_to_its_writer(open_studio):
    studio = open_studio()
    game = start(studio, None, None)
    seat = first_decision(studio, game)["viewer"]
    remark = {"seat": seat, "after": 0, "tile": "inn", "text": "Too cheap"}
    assert send(studio, game, "remark", **remark)["answer"] == {"remarks": [remark]}
    assert on_disk(studio).as_json()["remarks"] == [remark]
    assert send(studio, game, "remarks", seat=1 - seat)["answer"] == {"remarks": []}
    assert "only a player" in refusal(studio, game, "remark", **remark | {"seat": None})


def test_the_lobby_is_told_who_won(open_studio):
    studio = open_studio("quick")
    game = start(studio, "random", "random")
    assert studio.see("/games")["games"][0]["winners"] is None
    view = see(studio, game)
    while not view["over"]:
        view = advance(studio, game, view)
    winners = [view["players"][seat]["name"] for seat in view["winners"]]
    assert winners and open_studio("quick").see("/games")["games"][0]["winners"] == winners
    assert studio.see("/games")["games"][0]["winners"] == winners


def test_at_one_screen_each_person_is_asked_in_turn_and_no_secret_shows_meanwhile(open_studio):
    studio = open_studio()
    game = start(studio, None, None)
    view = see(studio, game)
    while view["season"] == "spring":
        view = advance(studio, game, view)
    view = see(studio, game, seat=view["deciding"])
    offer, asker = view["undo"], view["viewer"]
    asking = send(studio, game, "undo", seat=asker, **offer)["view"]
    assert (asking["viewer"], asking["handover"], asking["undo_request"]["asked"]) == (None, None, 1 - asker)
    refused = send(studio, game, "refuse", by=1 - asker, **offer)
    assert (refused["view"]["steps"], refused["view"]["handover"]) == (view["steps"], asker)
    assert "refuses the undo" in refused["notice"]

    for seat in (0, 1):  # behind the curtain, nobody is taken to agree
        question = (send(studio, game, "undo", **offer)["view"] if seat == 0 else asking)["undo_request"]
        assert question["asked"] == seat
        asking = send(studio, game, "agree", by=seat, **offer)["view"]
    assert (asking["season"], asking["undo_request"]) == ("spring", None)
    assert len(on_disk(studio).moves) == asking["steps"] == view["steps"] - 1


def test_a_damaged_save_is_reported_and_never_overwritten(open_studio):
    studio = open_studio()
    game = start(studio, None, "greedy")
    file = studio.workspace.saves / "game-1.json"
    cut = file.read_bytes()[:300]
    file.write_bytes(cut)
    assert "cannot be read" in studio.see("/games")["games"][0]["message"]
    assert "damaged" in studio.refusal(game)
    assert start(studio, None, "greedy") == "/games/2"
    assert file.read_bytes() == cut


def test_a_search_bot_keeps_its_budget(open_studio):
    studio = open_studio()
    game = start(studio, "search:1", None)
    assert first_decision(studio, game)["players"][0]["bot"] == "search:1"
    assert on_disk(studio).seats == ("search:1", "human")
    players = [{"name": "Ann"}, {"name": "Bob", "bot": "search:0"}]
    assert "a budget goes from 1" in studio.refusal("/games", players=players)
    players[1]["bot"] = "search:Bot"
    assert "only its own bots" in studio.refusal("/games", players=players)


def test_every_seat_that_a_pack_may_have_has_a_colour_of_its_own():
    theme = (Path(kfdsl.studio.__file__).parent / "static/css/theme.css").read_text("utf-8")
    colours = dict(re.findall(r"--seat-(\d+): (#\w+);", theme))
    assert len({colours[str(seat)] for seat in range(limits.PLAYERS)}) == limits.PLAYERS


def test_the_page_cannot_have_a_bot_file_run(open_studio, tmp_path):
    players = [{"name": "Ann"}, {"name": "Bob", "bot": f"{tmp_path}/bot.py:Bot"}]
    assert "only its own bots" in open_studio().refusal("/games", players=players)
    assert list(tmp_path.iterdir()) == []


def test_a_game_goes_on_while_it_cannot_be_saved(open_studio, monkeypatch):
    studio = open_studio()
    game = start(studio, None, None)
    view = first_decision(studio, game)
    with monkeypatch.context() as patch:
        patch.setattr("kfdsl.records.save_file.LONGEST_GAME", 0)
        view = advance(studio, game, view)
    assert view["steps"] == 1 and "past the limits of a saved game" in view["save_error"]
    assert on_disk(studio).moves == ()
    view = advance(studio, game, advance(studio, game, view))
    assert view["save_error"] is None and len(on_disk(studio).moves) == 2
