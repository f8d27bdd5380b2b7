"""In Chromium, with what older browsers lack taken away. `make lint` refuses whatever else is too new."""

from playwright.sync_api import expect

from tests.host.clients import host_command
from tests.studio.browser import button, click, make_old

SUPPLIED = """() => {
    const numbers = [3, 10, 2, 7], isOdd = (number) => number % 2;
    return [
        [0, 3, 4, -1, -4, -5].map((index) => [numbers.at(index), "word".at(index)]),
        [numbers.findLast(isOdd), [2].findLast(isOdd), numbers.toReversed()],
        [numbers.toSorted(), numbers.toSorted((a, b) => a - b)],
        [numbers.toSpliced(1), numbers.toSpliced(1, 2), numbers.toSpliced(4, 0, 5), numbers.with(-1, 0)],
        [...Map.groupBy(new Set(numbers), isOdd)],
        ["length", "map"].map((name) => Object.hasOwn(numbers, name)),
        numbers,
    ];
}"""


def test_what_is_supplied_works_as_the_browsers_own(visit):
    page = visit(at="play")
    natively = page.evaluate(SUPPLIED)
    make_old(page)
    assert "native code" not in page.evaluate("() => String([].at) + String(Map.groupBy)")
    assert page.evaluate(SUPPLIED) == natively


def test_a_dialog_keeps_the_focus_and_gives_it_back(visit):
    page = visit()
    make_old(page)
    button(page, "New tile").press("Enter")
    expect(page.locator("dialog[aria-modal]").get_by_label("Name")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(page.locator("dialog :focus")).to_have_count(1)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    expect(button(page, "New tile")).to_be_focused()
    click(page, "New tile")
    page.mouse.click(5, 5)
    expect(page.locator("dialog")).to_have_count(0)


def test_a_browser_that_is_too_old_says_so(visit):
    page = visit()
    message = page.get_by_text("This browser is too old")
    expect(page.locator(".top-bar")).to_be_visible()
    expect(message).to_be_hidden()

    def without_support(route):
        text = route.fetch().text().replace("@supports (", "@supports (unknown-")
        route.fulfill(body=text, content_type="text/css")

    page.route("**/frame.css", without_support)
    page.reload()
    expect(message).to_be_visible()
    expect(page.locator(".top-bar")).to_be_hidden()


def test_a_host_names_its_own_socket_for_safari_before_15_4(window, tmp_path):
    with host_command(tmp_path, "--port", "0", "--seats", "human,human") as (_, line):
        link = line["seats"][0]["link"]
        response = window.request.get(link)
    own = link.split("/")[2]
    assert f"connect-src ws://{own} wss://{own} 'self';" in response.headers["content-security-policy"]
