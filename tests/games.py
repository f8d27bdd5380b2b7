"""Packs and recorded random games for the tests of positions, saves and narration."""

import json
import random
import re
from functools import cache

import kfdsl
from kfdsl.language.canonical import canonical
from kfdsl.packs.tools.export import resolved
from kfdsl.records.record import Record
from tests.folders import ROOT

PACKS = {
    "base": "base",
    "tabletop": "tabletop",
    "open": "open",
    "harbour": "harbour",
    "by_hand": {"extends": "base", "rules": {"score.allocation": "by_hand"}},
    "odd": {
        "extends": "base",
        "abilities": {"gift": "on season start do may (produce 1 any resource)"},
        "tiles": {"red": {"deck": "spring", "use": "take 1 random worker from a rival"}},
        "change": {"turn_order_1": {"use": "produce 1 gold here"}},
        "seasons": {
            "spring": ["offer 9 from spring", "take turns", "settle the bids"],
            "summer": ["offer 9 from spring", "take turns", "settle the bids", "take turns", "build"],
        },
    },
}


CONSTRUCTS = ROOT / "tests" / "tiles" / "constructs.yaml"


@cache
def combined(*packs):
    return kfdsl.load({"extends": list(packs)})


@cache
def with_every_construct(*settings):
    """The expansions, and a tile for each construct that they do not need."""
    return kfdsl.load(CONSTRUCTS, settings)


@cache
def rules_of(pack):
    return kfdsl.load(PACKS[pack])


@cache
def recorded(pack="base", players=3, seed=1):
    """A whole game, and its record."""
    game, dice = kfdsl.Game(rules_of(pack), players, seed), random.Random(seed)
    while not game.is_over:
        game.play(dice.choice(game.legal_moves()))
    return game, Record.of(game, ["random"] * len(game.names))


def without_skills():
    """The base game with one of its families dropped, and every tile that names it."""
    words = {tile.id: " ".join(map(canonical, tile.sentences())) for tile in rules_of("base").tiles}
    gone = [id for id, text in words.items() if re.search("skill|anvil|pick|saw", text)]
    return {
        "extends": "base",
        "families": {"skill": None},
        "pieces": dict.fromkeys(("anvil", "pick", "saw")),
        "remove": gone,
    }


def renamed(rules):
    """The rules with every name replaced, by names in the reverse alphabetical order."""
    pack = resolved(rules)
    names = {*rules.tags, *(name for key in ("tiles", "pieces", "families", "seasons") for name in pack[key])}
    new = {
        name: f"x{index:03}x"
        for index, name in enumerate(
            sorted(names | {*pack["params"], *pack.get("numbers", ()), *pack["abilities"]}, reverse=True)
        )
    }
    keywords = r"the homes|the boats|(?:players|out \d) boats|take boat|this boat|at home|water, home"
    old = re.compile(rf"{keywords}|\b({'|'.join(new)})(?:e?s)?\b")
    roles = {role: new[name] for role, name in pack.pop("roles").items()}
    for look in (*pack["families"].values(), *pack["pieces"].values(), *pack["decks"].values()):
        for key in ("colour", "icon", "plural"):
            look.pop(key, None)
    text = old.sub(lambda word: new.get(word[1], word[0]), json.dumps(pack))
    return kfdsl.load(json.loads(text) | {"roles": roles})
