"""Everyday words in a tile's form, in Chromium."""

from playwright.sync_api import expect

from tests.studio.browser import button


def new_tile(visit):
    page = visit()
    button(page, "New tile").click()
    page.get_by_label("Name").fill("Kiln")
    button(page, "Add the tile").click()
    return page, page.locator(".in-english")


def test_a_preview_that_comes_after_the_edit_was_taken_still_shows_the_words(visit):
    page, english = new_tile(visit)
    held = []
    page.route("**/pack/preview", lambda route: held.append(route))
    page.get_by_label("Use", exact=True).fill("Trade a saw for three stone.")
    expect(page.locator(".preview.stale")).to_have_count(1)
    page.locator(".file[aria-busy=false]").wait_for()
    held.pop().continue_()
    expect(english).to_contain_text("Pay 1 saw to produce 3 stone.")
    expect(page.locator(".preview.stale")).to_have_count(0)


def test_the_preview_follows_and_the_box_is_rewritten_when_it_is_left(visit):
    page, english = new_tile(visit)
    use = page.get_by_label("Use", exact=True)
    use.fill("Trade a saw for three stone.")
    expect(english).to_contain_text("Pay 1 saw to produce 3 stone.")
    expect(page.locator(".problem.understood")).to_contain_text("pay 1 saw then produce 3 stone")
    page.locator(".file[aria-busy=false]").wait_for()
    expect(page.locator(".preview.stale")).to_have_count(0)
    expect(use).to_have_value("Trade a saw for three stone.")

    page.get_by_label("Name").click()
    expect(use).to_have_value("pay 1 saw then produce 3 stone")
    button(page, "Undo").click()
    expect(use).to_have_value("Trade a saw for three stone.")


def test_each_line_is_rewritten_before_a_save(visit, tmp_path):
    page, english = new_tile(visit)
    page.get_by_label("Score", exact=True).fill("3 VP\n2 VP for every red keyple")
    expect(english).to_contain_text("2 points for every red worker")
    button(page, "Save").click()
    expect(page.locator(".notice")).to_contain_text("a variant of base")
    saved = (tmp_path / "my_base.yaml").read_text()
    assert "2 per red" in saved and "VP" not in saved


def test_one_of_several_meanings_is_picked(visit):
    page, english = new_tile(visit)
    use = page.get_by_label("Use", exact=True)
    use.fill("get 2 workers")
    page.get_by_label("Ability", exact=True).fill("Whenever a dragon attacks, take 1 gold")
    expect(page.locator(".problem .recipe code")).to_have_count(3)
    expect(page.locator(".meanings button")).to_have_count(2)
    expect(use).to_have_value("get 2 workers")
    page.get_by_label("Ability", exact=True).fill("")
    page.locator(".meanings button", has_text="Produce 2 random workers").click()
    expect(use).to_have_value("produce 2 random workers")
    expect(english).to_contain_text("Produce 2 random workers.")
