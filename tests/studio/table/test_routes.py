import json
import random
import re
from pathlib import Path

import pytest

import kfdsl.studio
from kfdsl.engine.game import View
from kfdsl.records.save_file import load_record
from kfdsl.yamlio import limits

SEED = 735_204_861
IN_SIGHT = {"worker", "skill", "start_marker"}


def start(studio, *bots, seed=SEED, **more):
    players = [{"name": name, "bot": bot} for name, bot in zip(("Ann", "Bob", "Cleo"), bots, strict=False)]
    return f"/games/{studio.ask('/games', players=players, seed=seed, **more)['id']}"


def advance(studio, game, view, pick=lambda moves: moves[-1]):
    """One step of the page. The last move is always the quickest way on."""
    moment = {"seat": view["viewer"], "decision": view["decision_number"]}
    if view["handover"] is not None:
        return studio.see(game, seat=view["handover"])
    if view["bot_decides"]:
        return studio.ask(f"{game}/advance", **moment, hurry=True)
    return studio.ask(
        f"{game}/moves", **moment, move=pick(view["decision"]["moves"])["text"], despite_warning=True
    )


def first_decision(studio, game):
    view = studio.see(game)
    while not view["decision"]:
        view = advance(studio, game, view)
    return view


def on_disk(studio, id=1):
    return load_record(studio.workspace.saves / f"game-{id}.json")


@pytest.mark.parametrize("bots", [(None, "greedy"), (None, None)], ids=["bots", "hot-seat"])
def test_no_response_of_a_whole_game_holds_a_secret(open_studio, bots):
    studio = open_studio("quick")
    game, dice = start(studio, *bots), random.Random(1)
    views = [studio.see(game)]
    while not views[-1]["over"]:
        assert (
            views[-1]["steps"] % 20 or "only when the game is over" in studio.get(f"/api{game}/record").text
        )
        views.append(
            advance(studio, game, views[-1], lambda moves: dice.choice([*moves[-1:], dice.choice(moves)]))
        )
    final = views.pop()
    views += [studio.see(game, step=step, seat=1) for step in range(0, final["steps"], 9)]

    record = on_disk(studio)
    replayed = record.start()
    tables = [replayed.table.copy()]
    for _, move in record.moves:
        replayed.play(move)
        tables.append(replayed.table.copy())
    for view in views:
        table, text = tables[view["step"]], json.dumps(view)
        assert str(SEED) not in text
        for seat, (player, shown) in enumerate(zip(table.players, view["players"], strict=True)):
            if seat != view["viewer"]:
                assert {piece for piece, _ in shown["screen"] + shown["belongings"]} <= IN_SIGHT
                for tile in (record.rules.tiles[tile] for tile in player.hand + player.chosen):
                    assert f'"{tile.id}"' not in text and tile.name not in text
                assert not any(line["text"].startswith(f"{player.name} chooses to") for line in view["log"])
    assert [player["total"] for player in final["players"]] == replayed.scores()


def test_a_rivals_live_score_and_draws_show_only_what_screen_is_open(open_studio, tmp_path):
    (tmp_path / "pack.yaml").write_text(
        "extends: base\nscore: {crowd: 10 per red, envy: best_rival(count(blue))}"
    )
    studio = open_studio(tmp_path / "pack.yaml")
    view = studio.see(start(studio, None, "greedy"))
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
    first = studio.see(game)["handover"]
    other = 1 - first
    assert studio.see(game, seat=other)["viewer"] is None
    assert "decision" in studio.refusal(f"{game}/moves", seat=other, decision=0, move="pass")
    assert "decision" in studio.refusal(f"{game}/check", seat=None, decision=0, move="bid inn 9 red")
    after = studio.ask(f"{game}/moves", seat=first, decision=0, move="pass")
    assert (after["viewer"], after["handover"], after["decision"]) == (None, other, None)
    assert "must agree" in studio.refusal(f"{game}/undo", seat=other, decision=1)
    undone = studio.ask(f"{game}/undo", seat=other, decision=1, agreed=[first])
    assert (undone["steps"], undone["viewer"], undone["handover"]) == (0, None, first)

    against_a_bot = start(studio, None, "greedy")
    assert studio.see(against_a_bot, seat=1)["viewer"] == 0


def test_a_refused_move_gives_the_engines_reason(open_studio):
    studio = open_studio()
    game = start(studio, None, None, offer=["keythedral", "key_mine"])
    view = first_decision(studio, game)
    moment = {"seat": view["viewer"], "decision": 0}
    assert studio.ask(f"{game}/check", **moment, move="use keythedral 1 red") == {
        "message": "Keythedral has no use"
    }
    assert (
        studio.refusal(f"{game}/moves", **moment, move="use key_mine 4 red")
        == "the next use of Key mine takes 1 to 3 workers"
    )
    assert studio.ask(f"{game}/check", **moment, move="pass") == {"message": None}
    assert "moved on" in studio.refusal(f"{game}/moves", seat=view["viewer"], decision=5, move="pass")
    assert studio.see(game)["steps"] == 0


def test_undo_takes_back_the_bots_answers_and_a_restart_goes_on(open_studio):
    studio = open_studio()
    game = start(studio, None, "greedy")
    before = first_decision(studio, game)
    assert "no move" in studio.refusal(f"{game}/undo", decision=before["decision_number"])
    later = advance(studio, game, advance(studio, game, before))
    assert later["steps"] > before["steps"] + 1
    restarted = open_studio()
    assert restarted.see(game) == later
    assert "moved on" in restarted.refusal(f"{game}/undo", decision=before["decision_number"])
    number = later["decision_number"]
    undone = restarted.ask(f"{game}/undo", decision=number)
    assert undone == before | {"decision_number": number + 1, "log_mark": undone["log_mark"]}


def test_the_page_is_sent_only_the_log_that_it_lacks(open_studio):
    studio = open_studio()
    game = start(studio, None, "greedy")
    before = first_decision(studio, game)
    now = advance(studio, game, advance(studio, game, before))
    more = studio.see(game, log_mark=before["log_mark"])
    assert more["log"] and before["log"] + more["log"] == now["log"]
    earlier = studio.see(game, step=before["step"], log_mark=now["log_mark"])
    assert (earlier["log"], earlier["log_from"]) == ([], before["step"] + 1)
    undone = studio.ask(f"{game}/undo", decision=now["decision_number"], log_mark=now["log_mark"])
    assert (undone["log"], undone["log_from"]) == (before["log"], 0)


def test_a_remark_is_saved_and_shown_only_to_its_writer(open_studio):
    studio = open_studio()
    game = start(studio, None, None)
    seat = first_decision(studio, game)["viewer"]
    remark = {"seat": seat, "after": 0, "tile": "inn", "text": "Too cheap"}
    assert studio.ask(f"{game}/remarks", **remark) == {"remarks": [remark]}
    assert on_disk(studio).as_json()["remarks"] == [remark]
    assert studio.see(f"{game}/remarks", seat=1 - seat) == {"remarks": []}
    assert "only a player" in studio.refusal(f"{game}/remarks", **remark | {"seat": None})


def test_the_lobby_is_told_who_won(open_studio):
    studio = open_studio("quick")
    game = start(studio, "random", "random")
    assert studio.see("/games")["games"][0]["winners"] is None
    view = studio.see(game)
    while not view["over"]:
        view = advance(studio, game, view)
    winners = [view["players"][seat]["name"] for seat in view["winners"]]
    assert winners and open_studio("quick").see("/games")["games"][0]["winners"] == winners
    assert studio.see("/games")["games"][0]["winners"] == winners


def test_undo_is_no_look_into_the_decks(open_studio):
    studio = open_studio()
    game = start(studio, None, None)
    view = studio.see(game)
    while view["season"] == "spring":
        view = advance(studio, game, view)
    offers = {tuple(view["offer"])}
    for _ in range(2):
        view = studio.ask(f"{game}/undo", decision=view["decision_number"], agreed=[0, 1])
        while view["season"] == "spring":
            view = advance(studio, game, view)
        offers.add(tuple(view["offer"]))
    assert len(offers) > 1


def test_a_damaged_save_is_reported_and_never_overwritten(open_studio):
    studio = open_studio()
    game = start(studio, None, "greedy")
    file = studio.workspace.saves / "game-1.json"
    cut = file.read_bytes()[:300]
    file.write_bytes(cut)
    assert "cannot be read" in studio.see("/games")["games"][0]["message"]
    assert "damaged" in studio.refusal(f"{game}/moves", decision=0, move="pass")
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
