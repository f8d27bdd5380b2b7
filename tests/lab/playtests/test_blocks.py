from collections import Counter
from dataclasses import replace

import pytest

import kfdsl
from kfdsl.engine.scoring.sheet import score_sheet
from kfdsl.lab.playtests.blocks import other_remarks, tile_blocks
from kfdsl.lab.playtests.findings import read_playtests
from kfdsl.lab.playtests.sections import notes
from kfdsl.lab.playtests.stories import stories
from kfdsl.records.record import Opinion, Record, Remark
from kfdsl.runner.runner import Runner
from tests.invariants import play_out
from tests.lab.playtests.saves import played, remarked, save


def test_versions_stand_side_by_side_and_a_note_or_a_name_makes_none(tmp_path):
    for number, settings in enumerate([(), ("inn.note=dull", "inn.name=Pub"), ("inn.score=3",)]):
        record = played(number, settings=settings, featured=("inn",))
        save(tmp_path / f"{number}.json", replace(record, opinions=(Opinion(0, "inn", "fair"),)))
    playtests = read_playtests(tmp_path)
    [[first, second]] = tile_blocks(playtests)
    assert (first.tile.name, first.felt) == ("Pub", "0 weak, 2 fair, 0 strong")
    assert [[game.file for game in each.games] for each in (first, second)] == [
        ["0.json", "1.json"],
        ["2.json"],
    ]
    assert playtests.sets[0].study(2).featured == ("inn",)
    assert "3 points" in " ".join(second.english) and "3 points" in notes(playtests)[0].note


def test_a_changed_tile_has_a_block_even_if_it_never_came_up_but_a_noted_one_has_none(tmp_path):
    rules = kfdsl.load("base", ["turn_order_4.score=3", "inn.note=dull"])
    game = play_out(rules, 2, 1)
    save(tmp_path / "1.json", Record.of(game, ["human"] * 2))
    [[column]] = tile_blocks(read_playtests(tmp_path))
    assert (column.tile.name, column.games[0].lines) == ("Turn order 4", ["It did not come up."])


def test_each_remark_is_told_once_with_its_game_and_a_copy_adds_what_came_later(tmp_path):
    downloaded = remarked(played(featured=("inn",)), text="first")
    end = len(downloaded.moves)
    later = (Remark(0, end, None, "fun"), Remark(0, 2, "well", "hm", "Bob passes."))
    save(tmp_path / "a.json", replace(downloaded, opinions=(Opinion(0, "inn", "fair"),)))
    opinions = (Opinion(0, "inn", "weak"), Opinion(1, "inn", "strong"))
    save(tmp_path / "b.json", replace(downloaded, remarks=downloaded.remarks + later, opinions=opinions))
    playtests = read_playtests(tmp_path)
    [[column]], [other] = tile_blocks(playtests), other_remarks(playtests)
    [game] = column.games
    assert (column.felt, game.lines[-1]) == (
        "1 weak, 0 fair, 1 strong",
        "It felt weak to Ann and strong to Bob.",
    )
    assert [heading for entry in (game, other) for heading, _ in entry.remarks] == [
        "Bob, after move 5 in spring",
        "Ann on Well, after move 2 in spring, following a move that was taken back: “Bob passes.”",
        "Ann, at the end",
    ]
    assert other.file == "b.json"


@pytest.mark.parametrize("pack", ["base", "merchants", "solo"])
def test_the_stories_account_for_every_use_and_for_the_points_of_tiles(pack):
    rules = kfdsl.load(pack)
    seats = ["greedy"] * min(rules.player_counts)
    runner = Runner(kfdsl.Game(rules, len(seats), 3), seats)
    runner.play_bots()
    record = Record.of(runner.game, seats)
    game = record.start()
    for _, move in record.moves:
        game.play(move)
    deeds = Counter()
    for line in (line for story in stories(game.table).values() for line in story):
        for deed in line.partition(": ")[2].rstrip(".").split("; "):
            deed, _, times = deed.partition(" (")
            deeds[deed] += int(times.split()[0]) if times else 1
    uses = sum(times for deed, times in deeds.items() if deed.endswith("used it"))
    assert uses == sum(move.startswith("use ") for _, move in record.moves) > 0
    points = sum(
        times * int(deed.split()[2]) for deed, times in deeds.items() if deed.startswith("it scored")
    )
    entries = [entry for seat in range(len(seats)) for entry in score_sheet(game.table, seat).entries]
    assert points == sum(entry.points for entry in entries if entry.tile >= 0) > 0
