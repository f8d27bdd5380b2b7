from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.website.hosting import PATIENCE_MS, chromium, hosted, ready

ONLOOKER = Path(__file__).parents[1] / "studio" / "onlooker.js"
AT_ONCE = "localStorage.setItem('pace', '\"instant\"'); localStorage.setItem('reading-time', '0')"


@pytest.fixture
def host():
    with hosted() as host:
        yield host


@pytest.fixture
def visit(host, tmp_path):
    """Opens the site in a new tab, at first with an empty profile. An error in a script fails the test."""
    expect.set_options(timeout=PATIENCE_MS)
    complaints, browsers = [], []
    own = (host.address, "blob:", "data:")

    def start():
        browser = chromium(playwright, tmp_path / "profile")
        browser.add_init_script(f"if (origin !== 'null') {{ {AT_ONCE} }}")
        browser.add_init_script(f"window.patience = {PATIENCE_MS};{ONLOOKER.read_text()}")
        browser.on("weberror", lambda each: complaints.append(each.error))
        browser.on("console", lambda line: "Content Security" in line.text and complaints.append(line.text))
        browser.on("request", lambda sent: sent.url.startswith(own) or complaints.append(sent.url))
        browsers.append(browser)

    def visit(link=host.address, restart=False):
        if restart:
            browsers.pop().close()
        if not browsers:
            start()
        page = browsers[0].new_page()
        page.goto(link)
        return ready(page)

    with sync_playwright() as playwright:
        yield visit
        browsers.pop().close()
    assert complaints == []
