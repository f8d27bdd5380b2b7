"""Playing by pressing, in packs that change the auction."""

import random
from pathlib import Path

from tests.studio.browser import after, is_there

COMBINATIONS = Path(__file__).parents[2] / "tiles" / "combinations.yaml"
VIEW = "async () => (await import('/static/js/table/game.js')).game.view"
CONFIRM = "dialog footer .primary"


def open_game(page, players, seed, offer=()):
    game = {"players": players, "seed": seed, "offer": list(offer)}
    page.evaluate(
        "async (game) => (await import('/static/js/page/server.js')).call('POST', '/games', game)", game
    )
    page.evaluate("location.hash = '#/play/1'")


def presses(page, view, move):
    """The buttons that make a move, each worked out once the one before is pressed."""
    decision, tile = view["decision"], move.get("tile")
    match decision["kind"], move["verb"]:
        case "turn", "bid" | "use" as verb:
            yield from _showing(page, view, tile)
            yield f".offered-tile:has(.face[data-tile={tile}]) .bid" if verb == "bid" else _face(tile)
            yield from _workers(page, view, move)
            yield CONFIRM
        case _, "do" if tile in view["shared"]:
            yield from (f".shared-card[data-tile={tile}]", CONFIRM)
        case "card", _:
            yield f".tile-card:nth-child({decision['moves'].index(move) + 1})"
        case "place", _:
            yield _face(tile)
        case "upgrade", "upgrade":
            yield from (_face(tile), "dialog .primary")
        case "boat", _:
            yield f".boat[data-tile={tile}]"
        case "build", _ if move == decision["moves"][0] and is_there(page, "Leave it"):
            yield "Leave it"
        case "build", _:
            yield f".to-build[data-tile={tile}]"
            yield ".gap[data-cell='{},{}']".format(*move["at"])
            yield "Build here"
        case "offer", _:
            yield from (".tile-card", CONFIRM)
        case _:
            yield move["label"][0].upper() + move["label"][1:]


def _face(tile):
    return f".face[data-tile={tile}]"


def _showing(page, view, tile):
    if not is_there(page, _face(tile)):
        [owner] = [
            each["name"] for each in view["players"] if any(s["tile"] == tile for s in each["village"])
        ]
        yield from ["Villages"] * is_there(page, "Villages")
        yield f"{owner}'s village"


def _workers(page, view, move):
    alike = [
        each for each in view["decision"]["moves"] if each["text"].split()[:2] == move["text"].split()[:2]
    ]
    if any(len(each["workers"]) > 1 for each in alike):
        yield from (f"{count} {colour}" for colour, count in move["workers"])
        others = {colour for each in alike for colour, _ in each["workers"]} - dict(move["workers"]).keys()
        yield from (f"0 {colour}" for colour in sorted(others))
    else:
        [(colour, count)] = move["workers"]
        yield from (colour.title(), f"{count} {colour}")
    while is_there(page, brought := ".groups .option[aria-pressed=true]"):
        yield brought


def novelty(view, move):
    """What is new about a move, if anything."""
    decision, tile = view["decision"], move.get("tile")
    match decision["kind"], move["verb"]:
        case "turn", "bid" | "use" if len(move["workers"]) > 1:
            return f"mixed {move['verb']}"
        case "turn", "bid" | "use" if view["tiles"][tile]["colour"] not in (None, move["workers"][0][0]):
            return "stand-ins alone"
        case "turn", "bid" if any(bid["seat"] is None for bid in view["tiles"][tile]["bids"]):
            return "over a neutral bid"
        case "turn", "bid" if move.get("extra"):
            return "stronger bid"
        case "turn", "pass" if move["label"] != "pass":
            return "final pass"
        case _, "do" if tile in view["shared"]:
            return "shared action"
        case "place" | "card", "choose":
            return "offered tile" if tile in view["offer"] else "tile in a village"
        case "build", _ if tile not in view["players"][view["viewer"]]["unplaced"]:
            return "staying" if move == decision["moves"][0] else "rebuilding"
    return None


class Explorer:
    """Makes any move of a sort that has not been `met`, else one that it `wishes` for, else any."""

    def __init__(self, wishes, seed):
        self.wishes, self.met, self.dice = list(wishes), set(), random.Random(seed)

    def move(self, view):
        moves = [move for move in view["decision"]["moves"] if self._is_plain(view, move)]
        for move in moves:
            if novelty(view, move) not in (*self.met, None) and move["verb"] != "pass":
                self.met.add(novelty(view, move))
                return move
        for wish in self.wishes:
            if move := next((move for move in moves if move["text"].startswith(wish)), None):
                self.wishes.remove(wish)
                return move
        small = [move for move in moves if sum(count for _, count in move.get("workers", ())) < 2]
        is_passing = view["decision"]["kind"] == "turn" and self.dice.random() < 0.4
        move = moves[-1] if is_passing else self.dice.choice(small)
        self.met.add(novelty(view, move))
        return move

    def _is_plain(self, view, move):
        """Whether `presses` makes it. Other tests turn tiles, carry pieces and bring outbid workers."""
        moves = view["decision"]["moves"]
        if move["verb"] == "place":
            return move == next(m for m in moves if (m["tile"], m["at"]) == (move["tile"], move["at"]))
        if move["verb"] in ("upgrade", "offer"):
            return move == moves[0]
        return move["verb"] != "move" and not move.get("groups")


def play_to_the_end(page, press, player, look=lambda view, move: None):
    """Gives the moves that were meant. `look` is called before each press."""
    meant, (step, kind) = [], after(page, None)
    while kind:
        if kind == "curtain":
            press(page, "I am")
            page.locator("[data-decision]").wait_for()
        if kind == "warning":
            press(page, "Do it anyway")
        else:
            view = page.evaluate(VIEW)
            meant.append((move := player.move(view))["text"])
            for name in presses(page, view, move):
                look(view, move)
                press(page, name)
        step, kind = after(page, step)
    return meant
