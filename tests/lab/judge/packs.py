"""A game of one season, whose deck is worth 4, 6 and 8 points exactly: a fair band of 2.4 to 10."""

import json

SHORT = {
    "extends": "base",
    "decks": {"sheds": {}},
    "seasons": {
        "spring": ["offer 2 from sheds", "take turns", "settle the bids", "build"],
        **dict.fromkeys(("summer", "autumn", "winter")),
    },
    "params": {"starting_workers": 2},
    "tiles": {f"shed_{points}": {"deck": "sheds", "roads": [1, 4], "score": points} for points in (4, 6, 8)},
}


def with_kiln(folder, **kiln):
    """The path of a pack that adds a kiln to that game."""
    tiles = {"kiln": {"name": "Old kiln", "deck": "sheds", "roads": [1, 2, 4], **kiln}}
    (folder / "short.yaml").write_text(json.dumps(SHORT))
    (folder / "kiln.yaml").write_text(json.dumps({"extends": "short", "tiles": tiles}))
    return folder / "kiln.yaml"
