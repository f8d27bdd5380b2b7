"""In Chromium, against the command itself: the studio opens only by its link."""

import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import kfdsl

PATIENCE_MS = 60_000


@contextmanager
def studio(folder, *options, **environment):
    """Gives the link that it prints."""
    (folder / "clay.yaml").write_text("extends: base\ntiles: {kiln: {deck: summer, use: produce 2 wood}}\n")
    with subprocess.Popen(
        [sys.executable, "-m", "kfdsl", "studio", "--pack", "clay.yaml", *options],
        cwd=folder,
        env=os.environ | environment | {"PYTHONPATH": str(Path(kfdsl.__file__).parent.parent)},
        stdout=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.send_signal(signal.SIGINT)


@pytest.fixture
def fresh_window(chromium_browser):
    with chromium_browser.new_context() as window:
        window.set_default_timeout(PATIENCE_MS)
        yield window


def shows_a_picture(page):
    return page.wait_for_function("() => document.querySelector('img.tile-picture')?.naturalWidth > 0")


def test_the_browser_gets_the_key_from_a_private_file_and_two_studios_work_at_once(
    fresh_window, tmp_path_factory
):
    one, other = tmp_path_factory.mktemp("one"), tmp_path_factory.mktemp("other")
    browser, told = one / "browser", one / "told"
    browser.write_text(f'#!/bin/sh\necho "$@" >{told}.part && mv {told}.part {told}\n')
    browser.chmod(0o700)
    with (
        studio(one, "--port", "0", BROWSER=str(browser)) as link,
        studio(other, "--port", "0", "--no-browser") as other_link,
    ):
        key = link.partition("#key=")[2]
        assert key.isalnum() and len(key) >= 32 and key not in other_link
        first, second = fresh_window.new_page(), fresh_window.new_page()
        first.goto(link.partition("#")[0])
        expect(first.get_by_role("alert")).to_contain_text("Copy the whole link that “kfdsl studio” printed")
        assert "Kiln" not in first.content()

        deadline = time.monotonic() + PATIENCE_MS / 1000
        while not told.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        opened = told.read_text().strip()
        file = Path(urlsplit(opened).path)
        assert key not in opened and file.parent.stat().st_mode & 0o077 == 0
        first.goto(opened)
        second.goto(other_link)
        for page in (first, second):
            assert shows_a_picture(page) and "key" not in page.url
            page.reload()
            assert shows_a_picture(page)
        assert fresh_window.cookies() == []
    assert not file.parent.exists()


def test_typing_outlasts_restarts_whichever_tab_gets_the_new_link(fresh_window, tmp_path):
    page = fresh_window.new_page()
    use, english = page.get_by_label("Use"), page.locator(".in-english")
    with studio(tmp_path, "--port", "0", "--no-browser") as first_link:
        page.goto(first_link)
        page.get_by_role("link", name="Kiln").click()
        expect(english).to_contain_text("Produce 2 wood.")
    again = "--port", str(urlsplit(first_link).port), "--no-browser"

    use.fill("produce 3 iron")
    with studio(tmp_path, *again) as link:
        expect(page.get_by_role("alert")).to_contain_text("The studio has a new link")
        page.goto(link)
        expect(english).to_contain_text("Produce 3 iron.")
        expect(page.locator("button.unsaved")).to_have_text("1 unsaved")
        assert page.url.endswith("#/tiles/kiln")

    use.fill("produce 4 gold")
    with studio(tmp_path, *again) as link:
        other_tab = fresh_window.new_page()
        other_tab.goto(link)
        expect(english).to_contain_text("Produce 4 gold.")
        other_tab.goto(first_link)
        other_tab.reload()
        assert shows_a_picture(other_tab) and shows_a_picture(page)
