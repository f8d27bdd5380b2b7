"""Undo is no look at what is hidden. What a player has learned is read from the views that they were sent."""

import json
import random
from collections import Counter
from functools import cache
from itertools import count

import pytest

import kfdsl
from kfdsl.records.record import Remark
from kfdsl.runner.recording import new_record
from kfdsl.support.refusals import Refused
from kfdsl.table.opening import open_sitting
from kfdsl.table.protocol import MoveRequest, UndoRequest
from kfdsl.table.sitting import Window

NAMES = ["Ann", "Bob", "Cleo"]
PEOPLE, WITH_A_BOT = ("human",) * 3, ("human", "human", "random")
rules_of = cache(kfdsl.load)


@pytest.fixture(autouse=True)
def seeded_luck(monkeypatch):
    monkeypatch.setattr("kfdsl.table.undo.fresh_seed", count(1000).__next__)


class Party:
    """People at a table, who share one window or have one each."""

    def __init__(self, record, is_shared=False):
        self.sitting, self.is_shared = open_sitting(record), is_shared
        self.runner = self.sitting.runner

    @classmethod
    def at(cls, rules, seats, seed=1, is_shared=False, offer=()):
        return cls(new_record(rules, NAMES[: len(seats)], seats, seed, offer), is_shared)

    def play(self, move):
        game, decision = self.runner.game, self.runner.decision
        request = MoveRequest(do="play", decision=decision, move=str(move), despite_warning=True)
        self.sitting.handle(Window(game.seat, self.is_shared), request)

    def play_bots(self):
        while job := self.sitting.bot_job():
            self.sitting.play_bot(job, job.think())

    def hurry_until(self, is_reached):
        self.play_bots()
        while not is_reached(self.runner.game):
            self.play(self.runner.game.legal_moves()[-1])
            self.play_bots()

    def view(self, seat, step=None):
        return self.sitting.view(Window(seat), step)

    def ask_undo(self, seat):
        """Gives those who are asked."""
        window = Window(seat, self.is_shared)
        self.sitting.handle(window, UndoRequest(do="undo", **self.sitting.view(window)["undo"]))
        return question["waiting"] if (question := self.sitting.view(window)["undo_request"]) else []

    def answer(self, do, seat):
        window = Window(None if self.is_shared else seat, self.is_shared)
        question = self.sitting.view(window)["undo_request"]
        assert question["asked"] == seat
        self.sitting.handle(
            window, UndoRequest(do=do, move=question["move"], undone=question["undone"], by=seat)
        )


def secrets_of(table):
    """The owner of each hidden tile, which is None for one that lies face down."""
    owners = dict.fromkeys(table.face_down)
    for seat, player in enumerate(table.players):
        owners |= dict.fromkeys(player.hand + player.chosen + player.packet + player.cards, seat)
    return {table.rules.tiles[tile].id: owner for tile, owner in owners.items()}


def seen_by_all(party):
    views = [party.view(seat) for seat in party.runner.people]
    bookkeeping = dict.fromkeys(("decision_number", "log_mark", "undo", "undo_outcome"))
    return [view | bookkeeping for view in views]


@pytest.mark.parametrize(
    "is_shared", [pytest.param(True, id="hot-seat"), pytest.param(False, id="online", marks=pytest.mark.slow)]
)
@pytest.mark.parametrize(
    ("pack", "seats", "seed", "expected"),
    [
        ("merchants", PEOPLE, 4, {"face down", "a person's", "luck", "pieces"}),
        ("merchants", WITH_A_BOT, 2, {"face down", "luck"}),
        ("base", PEOPLE, 3, {"a person's", "luck", "pieces"}),
        ("base", ("human", "random"), 4, {"a bot's", "luck"}),
        ("open", PEOPLE, 5, {"a person's"}),
        ("open", WITH_A_BOT, 6, {"a bot's"}),
    ],
)
def test_nothing_learned_stays_true_without_the_consent_of_those_concerned(
    pack, seats, seed, expected, is_shared
):
    party, dice, met = Party.at(rules_of(pack), seats, seed, is_shared), random.Random(seed), Counter()
    runner, people, starts = party.runner, party.runner.people, {}
    party.play_bots()
    while not runner.game.is_over:
        starts[runner.steps + 1] = runner.game.table.copy(), seen_by_all(party)
        game, moves = runner.game, runner.game.legal_moves()
        boats = [m for m in moves if m.text.startswith("take") and m.tile in game.table.face_down_on]
        party.play(dice.choice(boats or [moves[-1], dice.choice(moves)]))
        party.play_bots()
        seat = game.seat if is_shared else dice.choice(people)
        if game.is_over or not (offer := party.sitting.view(Window(seat, is_shared))["undo"]):
            continue

        move, (then, views_then), now = offer["move"], starts[offer["move"]], game.table
        learned = {}
        for person, view in zip(people, views_then, strict=True):
            known = json.dumps([view, [tile for tile, owner in secrets_of(then).items() if owner == person]])
            told = json.dumps([*(party.view(person, step) for step in range(move, runner.steps + 1))])
            learned |= {
                t: o for t, o in secrets_of(then).items() if f'"{t}"' in told and f'"{t}"' not in known
            }
        drawn = now.chance.outcomes[len(then.chance.outcomes) :]
        kinds = [kind for _, family in then.rules.pieces.screened_families for kind in family]
        paid = {p for p in people for k in kinds if then.players[p].screen[k] > now.players[p].screen[k]}
        if set(learned.values()) - {None, *people}:
            with pytest.raises(Refused, match="were shown since"):
                party.ask_undo(seat)
            met["a bot's"] += 1
            continue
        try:
            asked = party.ask_undo(seat)
        except Refused as refusal:  # a card that a bot got since is not told from one that it had
            assert "were shown since" in str(refusal) and len(people) < len(seats)
            continue
        owners = set(learned.values()) - {None}
        assert {*asked, seat} >= (set(people) if drawn or None in learned.values() else owners | paid)
        met.update({"a person's": len(owners - {seat}), "pieces": len(paid - {seat})})
        if asked and not drawn and not learned and dice.random() < 0.7:
            steps = runner.steps
            party.answer("refuse", asked[0])
            assert runner.steps == steps
            continue
        withdrawn = [scene.move.text for scene in runner.scenes[move:]] if asked else []
        for each in asked:
            assert runner.steps >= move
            party.answer("agree", each)
        assert runner.steps == move - 1 and seen_by_all(party) == views_then
        for tile in (tile for tile, owner in learned.items() if owner is None):
            met.update(["face down", *["the same card"] * (tile in secrets_of(runner.game.table))])
        if len(drawn) > 8:
            met["luck"] += 1
            assert runner.game.seed != game.seed and runner.game.table.chance.outcomes[: len(drawn)] != drawn
            again = runner.game.copy()
            for text in withdrawn[:1]:
                again.play(text)
            assert again.table.chance.outcomes[len(then.chance.outcomes) :] != drawn
        party.play(runner.game.legal_moves()[-1])
        party.play_bots()
        starts[move] = runner.game_after(move - 1).table.copy(), views_then
    assert set(+met) >= expected
    assert met["the same card"] <= met["face down"] // 2


def at_a_boat_with_a_card(seats):
    party = Party.at(rules_of("merchants"), seats, seed=4)

    def boats(game):
        return [
            m for m in game.legal_moves() if m.text.startswith("take") and m.tile in game.table.face_down_on
        ]

    party.hurry_until(boats)
    return party, boats(party.runner.game)[0]


def test_a_face_down_card_that_was_looked_at_is_dealt_afresh_from_all_that_are_unseen():
    party, take = at_a_boat_with_a_card(PEOPLE)
    seat, cards = party.runner.game.seat, Counter()
    for _ in range(12):
        party.play(take)
        cards.update(party.view(seat)["players"][seat]["cards"][-1:])
        asked = party.ask_undo(seat)
        assert len(asked) == 2
        for each in asked:
            party.answer("agree", each)
    assert len(cards) >= 8
    assert open_sitting(party.runner.record).runner.game.table.face_down == party.runner.game.table.face_down


def test_the_last_to_choose_winter_tiles_cannot_choose_again_against_bots_but_the_first_of_two_people_can():
    for seats in (("human", "greedy"), ("human", "human")):
        party = Party.at(rules_of("base"), seats)
        party.hurry_until(lambda game: game.legal_moves()[0].text.startswith("offer"))
        seat = party.runner.game.seat
        party.play(party.runner.game.legal_moves()[0])
        party.play_bots()
        if "greedy" in seats:
            with pytest.raises(Refused, match="hidden tiles of Bob were shown"):
                party.ask_undo(seat)
        else:
            assert party.ask_undo(seat) == [] and party.runner.game.seat == seat


@pytest.mark.parametrize(
    ("use", "is_asked"),
    [("gain best_rival(count(red)) points", True), ("each rival (pay 8 red)", True), ("gain 1 point", False)],
)
def test_a_player_who_has_not_moved_is_asked_if_the_move_tells_of_their_screen_whatever_it_holds(
    use, is_asked
):
    rules = kfdsl.load({"extends": "base", "change": {"inn": {"use": use}}})
    for seed in range(4):
        party = Party.at(rules, PEOPLE[:2], seed, offer=["inn"])
        seat = party.runner.game.seat
        party.play(next(move for move in party.runner.game.legal_moves() if move.text.startswith("use inn")))
        assert party.ask_undo(seat) == [1 - seat] * is_asked


def test_who_is_asked_does_not_tell_whether_a_discarded_card_was_an_old_one():
    use = "produce 1 random contract then pay 1 contract"
    rules = kfdsl.load(
        {
            "extends": "merchants",
            "setup": {"add": "produce 1 random contract"},
            "change": {"inn": {"use": use}},
        }
    )
    for which in (0, -1):
        party = Party.at(rules, ("human", "random"), 1, offer=["inn"])
        runner = party.runner
        if runner.game.seat:
            runner.play("pass")
        party.play("pass")
        runner.play(next(move for move in runner.game.legal_moves() if move.text.startswith("use inn")))
        assert len(runner.game.legal_moves()) > 1
        runner.play(runner.game.legal_moves()[which])
        with pytest.raises(Refused, match="were shown since"):
            party.ask_undo(0)


def test_a_number_is_never_used_twice_and_remarks_move_to_the_last_moment_that_stays():
    party = Party.at(rules_of("base"), PEOPLE[:2])
    seat, seed = party.runner.game.seat, party.runner.record.seed
    party.play("pass")
    party.runner.add_remark(Remark(0, 1, None, "too\n soon"))
    assert party.ask_undo(seat) == []
    for runner in (party.runner, open_sitting(party.runner.record).runner):
        assert (runner.steps, runner.decision, runner.record.seed) == (0, 2, seed)
        assert runner.record.remarks == (Remark(0, 0, None, "too soon", f"{NAMES[seat]} passes."),)
    assert "What you remarked since is kept" in party.view(0)["undo_outcome"]
    assert party.view(1)["undo_outcome"] is None


@pytest.mark.parametrize(("answer", "told"), [("refuse", "refuses the undo"), ("agree", "is taken back")])
def test_who_asked_for_an_undo_is_told_how_it_ended_until_they_move(answer, told):
    party = Party.at(rules_of("base"), PEOPLE[:2])
    asker = party.runner.game.seat
    party.play("pass")
    party.play(party.runner.game.legal_moves()[0])
    [other] = party.ask_undo(asker)
    party.answer(answer, other)
    assert told in party.view(asker)["undo_outcome"] and party.view(other)["undo_outcome"] is None
    party.play("pass")
    assert party.view(asker)["undo_outcome"] is None


def test_a_bots_move_is_dropped_if_there_was_an_undo_while_it_thought():
    party = Party.at(rules_of("base"), ("human", "random"))
    party.play_bots()
    party.play("pass")
    job = party.sitting.bot_job()
    party.ask_undo(0)
    party.play("pass")
    assert not party.sitting.play_bot(job, job.think()) and party.runner.bot_decides
