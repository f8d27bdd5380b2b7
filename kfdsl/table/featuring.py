"""Which tiles a playtest features: the designer's own, but for those that they untick."""

from collections.abc import Collection, Sequence
from typing import TypedDict

from pydantic import BaseModel

from kfdsl.engine.game import tiles_called
from kfdsl.engine.phases.featuring import why_not_featured
from kfdsl.engine.state.lookups import lookups_of
from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.files import ships_with_kfdsl
from kfdsl.packs.load import Pack
from kfdsl.packs.tools.diff import differences, starting_game


class Ticks(BaseModel):
    """The lobby's boxes for featured tiles. A tile that is newer than the page counts as ticked."""

    feature: bool = False
    unticked: list[str] = []

    def among(self, ids: Sequence[str]) -> list[str]:
        return [id for id in ids if self.feature and id not in self.unticked]


class TileToFeature(TypedDict):
    id: str
    name: str
    player_counts: list[int]  # those with which it can be featured


def tiles_to_test(pack: Pack) -> list[str]:
    """The ids of the designer's tiles that are new or play differently. A shipped pack has none."""
    origin = None if pack.path and ships_with_kfdsl(pack.path) else starting_game(pack)
    if pack.ruleset is None or origin is None:
        return []
    return [
        each.id
        for each in differences(origin, pack.ruleset)
        if each.is_of_a_tile and each.change != "removed" and each.changes_play
    ]


def choices_of(rules: Ruleset, ids: Sequence[str]) -> list[TileToFeature]:
    return [
        {
            "id": rules.tiles[tile].id,
            "name": rules.tiles[tile].name,
            "player_counts": [n for n in rules.player_counts if not why_not_featured(rules, n, [tile])],
        }
        for tile in tiles_called(rules, ids)
    ]


def beside_offer(rules: Ruleset, ids: Sequence[str], offer: Collection[str]) -> list[int]:
    """The indices of those tiles, without any whose other face is already in the offer."""
    tiles, offered = lookups_of(rules).tiles, tiles_called(rules, offer)
    return [
        tile
        for tile in tiles_called(rules, ids)
        if not any(other != tile and tiles[other].drawn_with >> tile & 1 for other in offered)
    ]
