"""Recording a test. tests/studio/workshop/test_whole_job.py lays one out by clicking."""

from playwright.sync_api import expect

from tests.studio.browser import after, button, click, start

TWO = [{"name": "Ann", "screen": "1 red"}, {"name": "Bob"}]


def test_a_table_a_move_or_a_name_that_will_not_do_gets_its_reason(open_studio):
    studio = open_studio()
    twice = {"offer": ["inn", "inn"], "players": TWO}
    assert studio.refusal("/recorder/view", given=twice) == "inn is in two places"
    assert "Ann is next" in studio.refusal("/recorder/view", given={"players": TWO}, moves=["Bob pass"])
    assert (
        "Ann has" in studio.ask("/recorder/step", given={"players": TWO}, move="use home_1 2 red")["message"]
    )
    studio.ask(
        "/pack/edits", address=["tests", "a pass"], value={"given": {"players": TWO}, "steps": ["Ann pass"]}
    )
    assert "already" in studio.refusal("/recorder/name", name="A  pass")
    assert "a name" in studio.refusal("/recorder/name", name=" ")


def test_in_chromium_a_test_starts_at_a_moment_of_a_game(visit, tmp_path):
    page = visit(at="play")
    start(page, "A person", "Random bot")
    game = (tmp_path / "my_base.saves" / "game-1.json").read_text()
    click(page, "Make a test from here")
    click(page, "Make the test")
    page.locator(".stages").wait_for()
    step, _ = after(page, None)
    click(page, "Pass")
    passed, _ = after(page, step)
    click(page, "Undo")
    assert after(page, passed) == [step, "turn"]
    click(page, ".bid:not(.unlikely)")
    click(page, "dialog footer .primary")
    after(page, step)
    page.reload()
    click(page, "Tick what must be true")
    page.locator(".ticks input").first.check()
    page.get_by_label("Name").fill("a bid costs workers")
    expect(page.locator("dialog pre")).to_contain_text("Ann bid")
    assert page.locator("dialog pre").inner_text().count("\n") < 12
    button(page, "Add the test").click()
    expect(page.locator("h1")).to_have_text("1 test passed")
    assert (tmp_path / "my_base.saves" / "game-1.json").read_text() == game
