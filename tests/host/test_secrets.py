"""Two games that differ only in the rivals' secrets, seen from one seat and by an onlooker."""

import random
from dataclasses import replace

import pytest

import kfdsl
from kfdsl.engine.state.chance import Outcome
from tests.host.conftest import EXPANSIONS, SEED


def with_other_secrets(record):
    """Bob and Cleo have each other's workers, Bob has other tiles, and other cards lie face down."""
    game = record.game()
    table, outcomes = game.table, list(game.table.chance.outcomes)
    workers = [index for index, outcome in enumerate(outcomes) if outcome.of == "piece"]
    dealt = {seat: workers[8 * n : 8 * n + 8] for n, seat in enumerate(table.seats_from(game.seat))}
    for bobs, cleos in zip(dealt[1], dealt[2], strict=True):
        outcomes[bobs], outcomes[cleos] = outcomes[cleos], outcomes[bobs]
    hand = table.players[1].hand
    deck = record.rules.tiles[hand[0]].deck
    left = [
        t.index for t in record.rules.tiles if t.deck == deck and Outcome("tile", t.index) not in outcomes
    ]
    for held, other in zip(hand, left, strict=False):
        outcomes[outcomes.index(Outcome("tile", held))] = Outcome("tile", other)
    for card in table.face_down:
        # A draw picks by position among those left, so with the next card later draws can stay the same.
        outcomes[outcomes.index(Outcome("tile", card))] = Outcome("tile", card + 1)
    return replace(record, outcomes=tuple(outcomes))


def keeps_the_secrets(move, view):
    """A rival's use or card shows what it draws, pays or fails to pay. Ann would see a card that she took."""
    if view["viewer"] != 0:
        return move["verb"] not in ("use", "do")
    return move["verb"] != "take" or not view["tiles"].get(move["tile"], {}).get("face_down")


@pytest.mark.slow
@pytest.mark.parametrize(("pack", "seed", "dice_seed"), [("base", SEED, 6), (EXPANSIONS, SEED + 1, 3)])
def test_a_seat_and_an_onlooker_get_the_same_messages_until_the_secrets_show(served, pack, seed, dice_seed):
    record = served.start(pack).record("human", "human", "human", seed=seed)
    twin = with_other_secrets(record)
    one, other = record.game().table.players, twin.game().table.players
    assert (one[0].screen, one[0].hand) == (other[0].screen, other[0].hand)
    assert one[1].screen != other[1].screen and not set(one[1].hand) & set(other[1].hand)

    tables = [[served.page(link) for link in served.links(each)] for each in (record, twin)]
    for pages, text in zip(tables, ("I hold red", "I hold blue"), strict=True):
        pages[1].ask("remark", after=0, text=text)
    dice, offers = random.Random(dice_seed), 0
    while True:
        seat, _ = (pages[0].now()["deciding"] for pages in tables)
        ours, theirs = ([move["text"] for move in pages[seat].now()["decision"]["moves"]] for pages in tables)
        if ours[0].startswith("offer"):
            if offers == 2:  # the last one puts all the offered tiles on the table
                break
            offers, moves = offers + 1, (ours[0], theirs[0])
        else:
            view = tables[0][seat].view
            safe = [move["text"] for move in view["decision"]["moves"] if keeps_the_secrets(move, view)]
            shared = [move for move in safe if move in theirs]
            moves = [dice.choice([shared[-1], dice.choice(shared), dice.choice(shared)])] * 2
        for pages, move in zip(tables, moves, strict=True):
            pages[seat].play(move)
            for page in (pages[0], pages[3]):
                page.ask("look", step=page.now()["steps"] // 2)
                page.ask("remarks")
                page.reply("check", decision=page.view["decision_number"], move="bid inn 9 red")

    saved, twin_saved = served.on_disk(1), served.on_disk(2)
    assert len(saved.moves) > 60 and saved.moves != twin_saved.moves, "Bob must have made his secret offer"
    if pack == EXPANSIONS:
        assert record.game().table.face_down != twin.game().table.face_down
        held, twin_held = ([each.cards for each in game.game().table.players] for game in (saved, twin_saved))
        assert held[0] == twin_held[0] and held[1:] != twin_held[1:], "a rival must hold the other card"
    for viewer in (0, 3):
        assert tables[0][viewer].received == tables[1][viewer].received
    assert tables[0][1].received != tables[1][1].received
    assert not any(str(seed) in message for page in tables[0] for message in page.received)


def test_a_forced_choice_is_sent_like_a_free_one_also_after_a_restart_and_an_undo(served, monkeypatch):
    monkeypatch.setattr("kfdsl.table.undo.fresh_seed", lambda: SEED)
    served.start().rules = rules = kfdsl.load(
        {"extends": "base", "setup": {"add": "produce 2 random skills"}}
    )
    record = served.record("human", "human", offer=["brewer"])
    game = record.game()
    bob, drawn = game.seat, list(game.table.chance.outcomes)
    pick, saw = (Outcome("piece", rules.pieces.names[id].kinds[0]) for id in ("pick", "saw"))
    twins = [
        replace(record, outcomes=(*drawn_with(drawn, rules, [pick, other, saw, saw]),))
        for other in (pick, saw)
    ]
    links = [served.links(twin) for twin in twins]
    sent = [[], []]

    def both(act):
        """Each step is followed by a restart."""
        for own, heard in zip(links, sent, strict=True):
            pages, host = [served.page(link) for link in own], served.host_page()
            act(pages[bob], pages[1 - bob])
            for page in (pages[1 - bob], pages[2]):
                page.ask("look", step=page.now()["steps"] - 1)
                page.ask("remarks")
                heard += page.received
            heard += [
                table["moves"]
                for table in host.ask("tables")["tables"]
                if table["id"] == links.index(own) + 1
            ]
        served.start()

    def undo(asker, other):
        offer = asker.now()["undo"]
        asker.ask("undo", **offer)
        other.ask("agree", **offer)

    def remark(_, ann):
        ann.ask("remark", after=ann.now()["steps"], text=f"hm {len(ann.ask('remarks')['remarks'])}")

    use = next(move.text for move in game.legal_moves() if move.text.startswith("use brewer"))
    both(lambda bob, _: bob.play(use))
    assert [len(served.page(own[bob]).view["decision"]["moves"]) for own in links] == [1, 2]
    for act in (remark, lambda bob, _: bob.play("choose 1 pick"), remark, undo, remark):
        both(act)
    both(lambda bob, _: bob.play("choose 1 pick"))
    both(remark)
    both(lambda _, ann: ann.play("pass"))
    both(remark)
    assert sent[0] == sent[1]
    forced, free = served.on_disk(1), served.on_disk(2)
    assert [move for _, move in forced.moves] == [use, "pass"] and len(free.moves) == 3
    assert [[remark.after for remark in each.remarks] for each in (forced, free)] == [
        [1, 1, 1, 1, 2],
        [1, 1, 1, 2, 3],
    ]


def drawn_with(outcomes, rules, skills):
    """The draws of a set-up, with these skills in the place of the first ones."""
    kinds = rules.pieces.names["skill"].kinds
    return [
        skills.pop(0) if skills and each.of == "piece" and each.drawn in kinds else each for each in outcomes
    ]
