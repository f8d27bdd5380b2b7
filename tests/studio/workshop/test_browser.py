"""The workshop, in Chromium."""

from playwright.sync_api import expect

from tests.studio.browser import button, click

MARKUP = "<img src=x onerror=alert(1)>&amp;"


def retype(page, label, text):
    """As a slow typist does: the server has the empty box before the first letter comes."""
    box = page.get_by_role("combobox", name=label).or_(page.get_by_role("textbox", name=label))
    with page.expect_response("**/edits?*"):
        box.fill("")
    page.locator(".file[aria-busy=false]").wait_for()
    page.keyboard.type(text)
    expect(box).to_have_value(text)


def test_a_new_tile_is_edited_saved_and_played(visit, tmp_path):
    page = visit()
    button(page, "New tile").click()
    page.get_by_label("Name").fill("Kiln")
    button(page, "Add the tile").click()
    use, english = page.get_by_label("Use"), page.locator(".in-english")
    use.press_sequentially("produce 2 wod")
    expect(page.locator(".problem mark")).to_have_text("wod")
    button(page, "Write “wood”").click()
    expect(use).to_have_value("produce 2 wood")
    use.press("End")
    use.press_sequentially(" and 1 sto")
    expect(page.get_by_role("listbox").locator("code")).to_have_text(["stone"])
    use.press("Enter")
    expect(english).to_contain_text("Produce 2 wood and 1 stone.")
    button(page, "Edge 1: road").click()
    page.get_by_label("Name").fill(MARKUP)
    expect(page.locator("h1")).to_contain_text(MARKUP)

    page.reload()
    expect(use).to_have_value("produce 2 wood and 1 stone")
    button(page, "Save").click()
    expect(page.locator(".notice")).to_contain_text("a variant of base")
    variant = tmp_path / "my_base.yaml"
    assert "    roads: [3, 5]\n    water: [1]\n    use: produce 2 wood and 1 stone\n" in variant.read_text()
    variant.write_text(variant.read_text().replace("1 stone", "3 stone"))
    expect(english).to_contain_text("Produce 2 wood and 3 stone.")

    page.get_by_role("link", name="Play", exact=True).click()
    button(page, "2").click()
    page.get_by_label("Seat 2: played by").select_option(label="A person")
    for seat in (1, 2):
        page.get_by_label(f"Seat {seat}: name").fill(f"<img src=x>{seat}")
    page.go_back()
    button(page, "Play with it").click()
    button(page, "I am <").click()
    page.locator("[data-decision]").wait_for()
    page.locator("[data-tile=kiln]").hover()
    expect(page.get_by_role("tooltip")).to_contain_text(MARKUP)
    page.locator("[data-tile=kiln]").click()
    button(page, "Place").click()
    expect(page.locator(".log")).to_contain_text(f"uses {MARKUP} with 1")
    expect(page.locator(".log")).to_contain_text("gets 3 stone and 2 wood.")
    assert page.locator("img[src=x]").count() == 0


def test_no_tile_or_box_is_lost_to_a_filter_an_emptied_value_or_a_broken_file(visit, tmp_path):
    pack = tmp_path / "trial.yaml"
    text = (
        "extends: base\ntiles:\n  kiln: {deck: spring, roads: [1], use: gain 1 point, rules: {use.max: 4}}\n"
    )
    pack.write_text(text)
    page = visit(pack)
    expect(page.locator(".tile-link").first).to_contain_text("Kiln")
    click(page, "Spring")
    page.locator(".tile-link").first.click()
    page.get_by_label("Search the tiles").fill("keythedral")
    page.get_by_title("Show all tiles").click()
    expect(page.locator(".tile-link")).to_have_text(["Keythedral"])

    page.locator("summary").click()
    retype(page, "use.max", "5")
    page.get_by_role("link", name="Rules").click()
    retype(page, "Starting workers", "9")
    expect(page.locator("button.unsaved")).to_have_text("2 unsaved")

    pack.write_text(text.replace("}", ""))
    expect(page.locator("main")).to_contain_text("The pack cannot be read")
    pack.write_text(text)
    expect(page.get_by_role("textbox", name="Starting workers")).to_have_value("9")


def test_a_study_is_run_from_the_balance_page(visit):
    page = visit(at="balance")
    page.get_by_label("Games").fill("4")
    button(page, "Run the study").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("4 games")


def test_no_limit_is_not_shown_as_a_number(visit, tmp_path):
    pack = tmp_path / "trial.yaml"
    pack.write_text("extends: base\ntiles:\n  kiln: {deck: spring, roads: [1], use: gain 1 point}\n")
    page = visit(pack)
    page.locator(".tile-link").first.click()
    page.locator("summary").click()
    page.locator("#add-rule").select_option("bid.max")
    expect(page.get_by_role("combobox", name="bid.max")).to_have_value("1")
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_role("combobox", name="score.max")).to_have_attribute("placeholder", "no limit")
