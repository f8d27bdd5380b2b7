"""The shipped game that a saved game's pack is a variant of. A save names no parents, so its tiles tell."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from kfdsl.language.ruleset import Ruleset
from kfdsl.model.named_rules import RULES
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.packs.shipped_tiles import shipped_files
from kfdsl.packs.tools.diff import changed_tiles
from kfdsl.support.spelling import listing

_PRINTED = "tabletop"


def shipped_game(rules: Ruleset) -> Ruleset | None:
    """The shipped game that this one adds to. For a shipped pack, that is the one beneath it, if any."""
    nearest = nearest_shipped_game(rules)
    return nearest if nearest and changed_tiles(nearest, rules) else nearest_shipped_game(rules, rules.name)


def nearest_shipped_game(rules: Ruleset, without_title: str = "") -> Ruleset | None:
    """The game of the shipped packs that have most of their tiles in this one, if they make one."""
    titles = {pack: str(file["name"]) for pack, file in shipped_files() if file.has("name")}
    tiles: dict[str, set[str]] = defaultdict(set)
    for pack, file in shipped_files():
        tiles[pack].update(file.map_at("tiles"))
    packs = [
        pack
        for pack, ids in tiles.items()
        if 2 * len(ids & rules.tile_ids.keys()) > len(ids) and titles[pack] != without_title
    ]
    if not packs:
        return None
    title = listing([titles[pack] for pack in packs])
    if titles[_PRINTED] != without_title and _has_printed_rules(rules):
        return _together((*packs, _PRINTED), title if packs[1:] else titles[_PRINTED])
    return _together(tuple(packs), title)


def _has_printed_rules(rules: Ruleset) -> bool:
    """Whether it sets most of the rules that the printed game sets, which has no tiles to be known by."""
    ids = [id for pack, file in shipped_files() if pack == _PRINTED for id in file.map_at("rules")]
    return 2 * sum(RULES[id].index in rules.rules for id in ids) > len(ids)


@cache
def _together(packs: tuple[str, ...], name: str) -> Ruleset | None:
    rules = open_pack({"extends": [str(shipped_packs()[pack]) for pack in packs]}).ruleset
    return rules and replace(rules, name=name)
