"""A short game of all three expansions that meets each of their decisions. Two people play it."""

PACK = "extends: [farmers, merchants, promos]\n"
NEW_GAME = {
    "players": [{"name": "Ann"}, {"name": "Bob"}],
    "seed": 5,
    "offer": ["tavern", "sheep_fold", "assayer", "storyteller"],
}
# What each tries in their turns, in this order, before they pass. A wish is the start of a move.
WISHES = {
    ("spring", 0): [
        "bid tavern",
        "use tavern",
        "use sheep_fold",
        "bid assayer",
        "use assayer",
        "do ",
        "use home",
    ],
    ("spring", 1): ["bid tavern", "use assayer", "bid sheep_fold"],
    ("summer", 0): ["use assayer", "use home"],
    ("summer", 1): ["use sheep_fold", "use home"],
    ("autumn", 0): ["use home", "use home"],
    ("autumn", 1): ["use home", "use home"],
}
NEWS = {"outbid group", "field", "animal", "open card", "drawn card", "action", "attachment"}


def novelty(kind, move):
    """Which of the NEWS a move is, if any."""
    return {
        "choose": "field" if kind == "place" else "outbid group" if "outbid" in move["label"] else None,
        "move": "animal" if "/" in move["text"] else None,
        "take": "open card" if kind == "card" else None,
        "draw": "drawn card",
        "do": "action",
        "upgrade": "attachment" if move.get("attachment") else None,
    }.get(move["verb"])


class Players:
    """They make any move of a sort that has not been `met`, and otherwise get on with the game."""

    def __init__(self):
        self.wishes = {key: list(wishes) for key, wishes in WISHES.items()}
        self.met = set()

    def move(self, view):
        kind, moves = view["decision"]["kind"], view["decision"]["moves"]
        move = self._turn(view, moves) if kind == "turn" else self._answer(kind, moves)
        self.met.add(novelty(kind, move))
        return move

    def _turn(self, view, moves):
        wishes = self.wishes.get((view["season"], view["viewer"]), [])
        while True:
            wish = wishes.pop(0) if wishes else "pass"
            if move := next((move for move in moves if move["text"].startswith(wish)), None):
                return move

    def _answer(self, kind, moves):
        fresh = [move for move in moves if novelty(kind, move) in NEWS - self.met]
        return fresh[0] if fresh else moves[-1] if kind == "transport" else moves[0]
