"""Packs whose verdict nobody would dispute. Their labels are model-labelled.

A case says what it is `about`, and which verdicts it would `want` `of` a tile, of a "pair" or of the "game".
"""

import json
import random
from pathlib import Path

from kfdsl.packs.load import load
from kfdsl.packs.tools.export import resolved

SEASONS = ("spring", "summer", "autumn", "winter")
TOO_MUCH = ["strong", "warps"]
_USELESS = ({}, {"score": 0}, {"use": "produce 0 gold"}, {"score": "1 if players > 6"})
_HARMLESS_RULES = ({"bid.max": 12}, {"score.max": 90}, {"pass.final": True})


def written():
    files = sorted(Path(__file__).parent.glob("*.jsonl"))
    return [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]


def generated(seed=1):
    dice = random.Random(seed)
    return [case for kind in (_of_tiles, _of_twins, _of_roles, _of_several, _of_rules) for case in kind(dice)]


def _case(about, want, of="trial", **pack):
    return {"about": about, "of": of, "want": want, "pack": {"extends": "base"} | pack}


def _tile(deck, **tile):
    return {"deck": deck, "roads": [1, 3, 5], **tile}


def _trial(about, want, deck, **tile):
    return _case(f"{about}, {deck}: {json.dumps(tile)}", want, tiles={"trial": _tile(deck, **tile)})


def _of_tiles(dice):
    for deck in SEASONS[:3]:
        jackpot = f"gain {dice.randint(30, 60)} points"
        yield _trial("a jackpot", TOO_MUCH, deck, use=jackpot, rules={"use.times": 1})
        yield _trial("points for anyone", TOO_MUCH, deck, use=f"gain {dice.randint(11, 20)} points")
        yield _trial("a flood", TOO_MUCH, deck, use=f"produce {dice.randint(11, 16)} gold")
    for deck in SEASONS:
        points, count = dice.randint(28, 40), dice.choice([2, 6])
        yield _trial("many points", TOO_MUCH, deck, ability=f"on win do gain {points} points")
        yield _trial("strong at one count", TOO_MUCH, deck, score=f"{points} if players = {count} else 6")
        for useless in dice.sample(_USELESS, 2):
            yield _trial("useless", ["weak"], deck, **useless)


def _of_twins(dice):
    tiles = resolved(load("base"))["tiles"]
    for deck in SEASONS:
        for id in dice.sample([id for id, tile in tiles.items() if tile["deck"] == deck], 3):
            twin = {key: value for key, value in tiles[id].items() if key not in ("name", "other_face")}
            yield _case(f"a twin of {id}", ["fair"], tiles={"trial": twin})


def _of_roles(dice):
    for number in (1, 2, 3):
        cargo = dict.fromkeys(SEASONS[:3], f"{dice.randint(14, 24)} random workers")
        boat = {"deck": "boat", "water": [1, 4], "cargo": cargo, "score": 3}
        yield _case(f"a boat with {cargo['spring']}", TOO_MUCH, tiles={"trial": boat})
        id, change = f"turn_order_{number}", {"ability": f"on win bid do gain {dice.randint(12, 20)} points"}
        yield _case(f"{id}: {change}", TOO_MUCH, id, change={id: change})
        points = dice.randint(20, 30)
        id, change = f"home_{dice.randint(1, 6)}", {"score": points, "upgraded": {"score": points + 5}}
        yield _case(f"{id}: {change}", TOO_MUCH, id, change={id: change})
    card = {"deck": "contract", "score": dice.randint(30, 45)}
    yield _case(f"a card: {card}", TOO_MUCH, extends="merchants", tiles={"trial": card})


def _of_several(dice):
    for deck in SEASONS[1:]:
        broken = _tile(dice.choice(SEASONS[:3]), use=f"gain {dice.randint(12, 30)} points")
        tiles = {"trial": _tile(deck, score=dice.randint(5, 7)), "mate": broken}
        yield _case(f"an ordinary {deck} tile beside a broken one", ["fair"], tiles=tiles)
    for deck in SEASONS[1:3]:
        mate = _tile(deck, score=["5", f"{dice.randint(35, 50)} * count(tiles where trial)"])
        tiles = {"trial": _tile("spring", score=5), "mate": mate}
        yield _case(f"a pair: {mate['score']}", TOO_MUCH, "pair", tiles=tiles)
    for deck in SEASONS[1:3]:
        mate = _tile(deck, score=["3", "2 * count(tiles where trial)"])
        yield _case(
            f"a modest pair, {deck}",
            ["fair"],
            "pair",
            tiles={"trial": _tile("spring", score=3), "mate": mate},
        )


def _of_rules(dice):
    for gift in ("gain 25 points", "produce 14 random workers", "produce 25 gold"):
        step = f"{gift} if seat = {dice.randint(1, 2)}"
        yield _case(step, ["warps"], "game", setup={"add": step})
    for rules in _HARMLESS_RULES:
        yield _case(f"a house rule: {rules}", ["same", "differs"], "game", rules=rules)
