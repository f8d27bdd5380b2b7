"""Fields, cards and attachments at the table, in Chromium."""

from playwright.sync_api import expect

from kfdsl.records.save_file import load_record
from kfdsl.table.opening import open_sitting
from tests.studio.browser import after, click
from tests.studio.table.expansions import NEW_GAME, NEWS, PACK, Players

VIEW = "async () => (await import('/static/js/table/game.js')).game.view"
CONFIRM = "dialog footer .primary"


def face(tile):
    return f".face[data-tile={tile}]"


def presses(view, move, names):
    """The buttons that make a move."""
    kind, verb, tile = view["decision"]["kind"], move["verb"], move.get("tile")
    match kind, verb:
        case "turn", "bid":
            return [f".offered-tile:has({face(tile)}) .bid", *workers(view, move), CONFIRM]
        case "turn", "use":
            return [face(tile), *workers(view, move), CONFIRM]
        case "turn", "do":
            return [f".playable[data-tile={tile}]", CONFIRM]
        case "card", _:
            return [f".tile-card:nth-child({view['decision']['moves'].index(move) + 1})"]
        case "place", _:
            return [f"Choose {view['fields'][tile]['name']},"]
        case "transport", "move":
            source, target = (view["fields"][field]["name"] for field in (move["source"], tile))
            return [f"Move {move['piece']} from {source}", f"Choose {target}"]
        case "upgrade", "upgrade":
            label = f"[aria-label$='{names[move['attachment']]}']" if move["attachment"] else ""
            return [face(tile), f"dialog .primary{label}"]
        case "boat", _:
            return [f".boat[data-tile={tile}]"]
        case "build", _:
            cell = "{},{}".format(*move["at"])
            return [f".to-build[data-tile={tile}]", f".gap[data-cell='{cell}']", "Build here"]
        case "offer", _:
            return [".tile-card", CONFIRM]
    return [move["label"][0].upper() + move["label"][1:]]


def workers(view, move):
    """The dialog brings an outbid group along unless it is told not to."""
    [(colour, count)] = move["workers"]
    would_bring = any(each["text"].startswith(f"{move['text']} from") for each in view["decision"]["moves"])
    return [colour.title(), f"{count} {colour}", *[".groups .option[aria-pressed=true]"] * would_bring]


def play_by_pressing(page, press, look=lambda view, name: None):
    """Gives the moves that were meant. `look` is called before each press."""
    page.evaluate(
        "async (game) => (await import('/static/js/page/server.js')).call('POST', '/games', game)", NEW_GAME
    )
    page.evaluate("location.hash = '#/play/1'")
    step, kind = after(page, None)
    tiles = page.evaluate("async () => (await import('/static/js/table/game.js')).game.pack.tiles")
    names, players, meant = {id: tile["name"] for id, tile in tiles.items()}, Players(), []
    while kind:
        if kind == "hide-screen":
            press(page, "Hide my screen")
        if kind in ("curtain", "hide-screen"):
            expect(page.locator(".own-cards")).to_have_count(0)
            press(page, "I am")
            page.locator("[data-decision]").wait_for()
        if kind == "warning":
            press(page, "Do it anyway")
        else:
            view = page.evaluate(VIEW)
            move = players.move(view)
            meant.append(move["text"])
            for name in presses(view, move, names):
                look(view, name)
                press(page, name)
        step, kind = after(page, step)
    assert players.met >= NEWS
    return meant


def test_a_whole_game_of_all_three_expansions_is_played_by_clicking(visit, tmp_path):
    (tmp_path / "all.yaml").write_text(PACK)
    page = visit(tmp_path / "all.yaml", "play")
    meant = play_by_pressing(page, click)

    record = load_record(tmp_path / "all.saves" / "game-1.json")
    assert [scene.move.text for scene in open_sitting(record).runner.scenes[1:]] == meant
    game = record.game()
    assert game.is_over
    scores = [str(score) for score in sorted(game.scores(), reverse=True)]
    expect(page.locator("dialog .standing > b")).to_have_text(scores)
    page.locator("dialog .standing", has_text="Ann").click()
    expect(page.locator("dialog .sheet")).to_contain_text("Contract")
    page.keyboard.press("Escape")
    expect(page.locator(".herd .heap")).to_have_count(sum(len(each.herds) for each in game.table.players))
    expect(page.locator(".attached img")).to_have_count(sum(map(len, game.table.attached.values())))
