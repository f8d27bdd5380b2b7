"""A playtest in Chromium, from two new tiles to the report, with no terminal."""

import threading

import pytest
from playwright.sync_api import expect

from tests.studio.browser import DESKTOP, NEXT, PHONE, click, decide, is_there, set_players, tap

TILES = {"Kiln": ("summer", "Use", "produce 2 gold"), "Folly": ("winter", "Score", "7")}
FELT = {"Ann": ("Weak", "Strong"), "Bob": ("Fair", "Strong")}
# The shortest game with both seasons. The test waits for every move.
PACK = """\
extends: base
name: Clay
note: Is gold too easy?
seasons: {spring: null, autumn: null}
"""


def make_tiles(studio):
    for name, (deck, field, text) in TILES.items():
        studio.get_by_role("link", name="Tiles", exact=True).click()
        click(studio, "New tile")
        studio.get_by_label("Name").fill(name)
        studio.get_by_label("Deck").select_option(deck)
        click(studio, "Add the tile")
        studio.get_by_label(field).fill(text)
        expect(studio.locator(".in-english")).to_contain_text(text[-6:])


def read_briefing(page, press):
    for told in ("Clay", "Is gold too easy?", "Produce 2 gold", "Folly"):
        expect(page.locator("main.briefing")).to_contain_text(told)
    press(page, "Rules")
    expect(page.locator(".reading")).to_contain_text("room for 6 workers")
    press(page, "Go to the table")


def begin_remark(page, press):
    press(page, "Remarks")
    page.get_by_label("Your remark").fill("a first thought")
    press(page, "Close")


@pytest.fixture
def judge_may_answer(visit, monkeypatch):
    """Stands in for the judge, whose games would take minutes. It answers once this event is set."""
    event = threading.Event()

    def judge(subject, progress):
        event.wait(60)
        subject.version.judged[subject.tile.id] = f"{subject.tile.name} with {subject.players} players"
        yield 1, 1

    monkeypatch.setattr("kfdsl.studio.playtests.reports.judge", judge)
    yield event
    event.set()  # or the studio could not stop


def test_two_new_tiles_are_played_from_two_browsers_and_reported(visit, profile, judge_may_answer, tmp_path):
    (tmp_path / "clay.yaml").write_text(PACK)
    studio = visit(tmp_path / "clay.yaml")
    make_tiles(studio)
    studio.get_by_role("link", name="Play", exact=True).click()
    set_players(studio, 2)
    studio.get_by_label("Seat 2: played by").select_option(label="A person")
    for name in ("Play online", "Start a table"):
        click(studio, name)
    links = [studio.get_by_label(f"{name}: link", exact=True).input_value() for name in FELT]
    pages, presses = [profile(links[0], DESKTOP), profile(links[1], PHONE)], [click, tap]
    for page, press in zip(pages, presses, strict=True):
        read_briefing(page, press)

    expect(pages[0].locator(".lying:has(.featured-star) [data-tile]")).to_have_attribute("data-tile", "kiln")
    tap(pages[1], "Help")
    tap(pages[1], "Tiles")
    pages[1].get_by_label("Find a tile").fill("keythed")
    expect(pages[1].locator(".tile-list h3")).to_have_text("Keythedral Winter")
    tap(pages[1], "Close")
    begin_remark(pages[1], tap)

    step, rewritten_at = -1, None
    while True:
        step, seat, _ = pages[0].evaluate(NEXT, step)
        if seat is None:
            break
        page, press = pages[seat], presses[seat]
        kind = page.evaluate(NEXT, step - 1)[2]
        if (seat, kind) == (1, "turn") and step > 2 and rewritten_at is None:
            press(page, "Remarks")
            page.get_by_label("Your remark").fill("the boats are dull")
            press(page, "Leave the remark")
            rewritten_at = step
        if kind == "offer" and is_there(page, ".tile-card[aria-pressed=true]"):
            press(page, "dialog .primary")
        else:
            decide(page, press, kind, may_bid=False)

    for page, press, (player, feelings) in zip(pages, presses, FELT.items(), strict=True):
        for tile, felt in zip(TILES, feelings, strict=True):
            answer = page.get_by_role("group", name=f"{tile} felt").get_by_text(felt)
            answer.click()
            expect(answer).to_have_attribute("aria-pressed", "true")
        page.get_by_label("A remark on Kiln").fill(f"<b>{player}</b> on gold")
        page.get_by_label("A remark on the game").fill(f"{player} had fun")
        press(page, "Done")
        expect(page.locator("dialog .standing")).to_have_count(2)

    click(studio, "Close")
    studio.get_by_role("link", name="Playtests").click()
    report = studio.frame_locator("iframe")
    expect(report.locator(".tile h2")).to_have_text(list(TILES))
    kiln, folly = (report.locator(".tile").nth(index) for index in (0, 1))
    for told in (
        "Summer: it came up for bidding",
        "weak to Ann and fair to Bob",
        "<b>Ann</b> on",
        "<b>Bob</b> on",
    ):
        expect(kiln).to_contain_text(told)
    for told in ("Winter: it came up for bidding", "0 weak, 0 fair, 2 strong"):
        expect(folly).to_contain_text(told)
    expect(studio.locator(".plan")).to_contain_text("Measuring Kiln")
    expect(folly).to_contain_text("Judge: not measured yet")
    judge_may_answer.set()
    expect(folly).to_contain_text("Judge: Folly with 2 players")
    expect(studio.locator(".plan")).not_to_contain_text("Measuring")
    others = report.locator("main > .game")
    expect(others.locator("blockquote")).to_have_text(["the boats are dull", "Ann had fun", "Bob had fun"])
    others.get_by_role("link", name=f"Bob, after move {rewritten_at} in winter").click()
    expect(studio.locator(".prompt")).to_contain_text(f"The table after move {rewritten_at} of")
    expect(studio.locator(".remark-banner")).to_have_text("Bob:the boats are dull")
