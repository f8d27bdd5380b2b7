"""Fields, cards and attachments in the terminal."""

import re
from pathlib import Path

import pytest

from kfdsl.records.save_file import load_record
from tests.cli.calls import data, run

PLAY = "play --pack all.yaml --seats human,human --seed 5 --offer assayer,sheep_fold --save g.json"
POSITION = """\
players:
  - village:
      - {tile: home_1, fields: {2: 2 sheep}, upgraded: true, attached: [cabin, blue_extension_1]}
"""


@pytest.fixture(autouse=True)
def all_three():
    Path("all.yaml").write_text("extends: [farmers, merchants, promos]\n")


def test_a_drawn_card_is_shown_to_its_holder_and_as_a_back_to_the_other():
    typed = ["use assayer 1 red", "choose option 1", "draw", "use sheep_fold 1 red", "help", "1", "supply"]
    told = run(PLAY, "\n".join([*typed, "quit\n"])).stdout
    table = load_record(Path("g.json")).game().table
    [(seat, card)] = [(seat, card) for seat, player in enumerate(table.players) for card in player.cards]
    id, holder = table.rules.tiles[card].id, table.players[seat].name
    _, _, rivals_turn, holders_turn = re.split(r"\w+ is next, and what follows", told)

    assert "draw  (draw unseen)" in told
    assert not re.search(id.replace("_", ".") + r"\b", rivals_turn, re.IGNORECASE)
    assert re.search(f"Behind {holder}'s screen: .* 1 contract card face down", rivals_turn)
    assert re.search(r"home_\d/1  empty; beside home_\d/2", rivals_turn)
    assert "it does not end your turn" in rivals_turn
    assert re.search(r"home_\d/1  1 sheep", holders_turn)
    assert re.search(rf"do {id}  \(Contract \d+: discard this card", holders_turn)
    assert "green_extension_3" in holders_turn
    assert "Open cards" in run("replay g.json --at 3").stdout


def test_a_score_names_the_field_that_its_animals_stand_in():
    Path("position.yaml").write_text(POSITION)
    [player] = data("score position.yaml --pack all.yaml")["players"]
    spent = [piece for line in player["lines"] for piece in line["pieces"]]
    assert spent == [{"piece": "sheep", "count": 1, "on": "home_1/2"}]
    assert "1 sheep" in run("score position.yaml --pack all.yaml").stdout
