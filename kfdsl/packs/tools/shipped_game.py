"""The shipped game that a saved game's pack is a variant of. A save names no parents, so its tiles tell."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.load import open_pack
from kfdsl.packs.shipped_tiles import shipped_files
from kfdsl.support.spelling import listing


def shipped_game(rules: Ruleset) -> Ruleset | None:
    """The game of the other shipped packs that have most of their tiles in this one, if they make one."""
    titles = {pack: str(file["name"]) for pack, file in shipped_files() if file.has("name")}
    tiles: dict[str, set[str]] = defaultdict(set)
    for pack, file in shipped_files():
        tiles[pack].update(file.map_at("tiles"))
    packs = [
        pack
        for pack, ids in tiles.items()
        if 2 * len(ids & rules.tile_ids.keys()) > len(ids) and titles[pack] != rules.name
    ]
    return _together(tuple(packs), listing([titles[pack] for pack in packs])) if packs else None


@cache
def _together(packs: tuple[str, ...], name: str) -> Ruleset | None:
    rules = open_pack({"extends": [str(shipped_packs()[pack]) for pack in packs]}).ruleset
    return rules and replace(rules, name=name)
