"""The forms in which data goes to the page."""

import hashlib
import json
from typing import Any

from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Goods

Json = dict[str, Any]


def goods_data(rules: Ruleset, goods: Goods) -> list[tuple[str, int]]:
    return [(rules.pieces.kinds[kind].id, count) for kind, count in goods]


def tile_id(rules: Ruleset, tile: int | None) -> str | None:
    """None for a place that is no tile, such as the screen."""
    return None if tile is None or tile < 0 else rules.tiles[tile].id


def fingerprint(data: object) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()[:16]
