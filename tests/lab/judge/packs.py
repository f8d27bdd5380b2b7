"""A game of one season, whose deck is worth 4, 6 and 8 points exactly: a fair band of 2.4 to 10."""

import json


def season(offer=2):
    return {"spring": [f"offer {offer} from sheds", "take turns", "settle the bids", "build"]}


HOME = {"deck": "home", "roads": [1, 2, 3, 4, 5, 6]}
SHED = {"deck": "sheds", "roads": [1, 2, 4]}
SHORT = {
    "format": 1,
    "name": "Short",
    "players": [2, 3, 4, 5, 6],
    "families": {
        "worker": {"kept": "screen", "draw": "blind"},
        "resource": {"kept": "tiles", "draw": "open"},
    },
    "pieces": {
        "blue": {"family": "worker", "count": 20},
        "red": {"family": "worker", "count": 20},
        "gold": {"family": "resource", "count": 20},
    },
    "decks": {"home": {}, "sheds": {}},
    "roles": {"home": "home", "bidder": "worker"},
    "setup": ["deal the homes", "produce 2 random workers"],
    "seasons": season(),
    "tiles": {f"home_{number}": HOME for number in range(1, 7)}
    | {f"shed_{points}": SHED | {"score": points} for points in (4, 6, 8)},
}


def on_short(folder, parent=(), **pack):
    """The path of a pack that extends that game."""
    (folder / "short.yaml").write_text(json.dumps(SHORT | dict(parent)))
    (folder / "kiln.yaml").write_text(json.dumps({"extends": "short", **pack}))
    return folder / "kiln.yaml"


def with_kiln(folder, **kiln):
    return on_short(folder, tiles={"kiln": {"name": "Old kiln", **SHED, **kiln}})
