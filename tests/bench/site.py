"""How much the site fetches and how soon it is ready, beside the installed studio, in Chromium."""

import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.studio.browser import button
from tests.website.designer import use_box
from tests.website.hosting import PATH, PATIENCE_MS, SITE, chromium, hosted, ready, wait_until_kept

ROUNDS = 5
MOST_MEGABYTES = 15
MOST_RATIOS = {"a first visit": 4, "a later visit": 2}
SENTENCES = [f"produce {count} wood" for count in range(1, 10)]


def seconds_to_type(page, began):
    button(page, "Write my first tile").click()
    expect(use_box(page)).to_be_editable()
    return time.perf_counter() - began


def seconds_for_a_key(page):
    """From a changed sentence to its English."""
    spent = []
    for sentence in SENTENCES:
        began = time.perf_counter()
        use_box(page).fill(sentence)
        page.wait_for_function(
            "(text) => document.querySelector('.in-english').innerText.toLowerCase().includes(text)",
            arg=sentence,
        )
        spent.append(time.perf_counter() - began)
    return median(spent)


def installed(playwright, folder):
    with chromium(playwright, folder / "installed") as browser:
        page, began = browser.new_page(), time.perf_counter()
        command = [sys.executable, "-m", "kfdsl", "studio", "--no-browser", "--port", "0"]
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as studio:
            try:
                page.goto(studio.stdout.readline().split()[-1].decode())
                yield "the installed studio", seconds_to_type(page, began)
                yield "a key in the installed studio", seconds_for_a_key(page)
            finally:
                studio.terminate()


def site(playwright, folder):
    with hosted() as host:
        with chromium(playwright, folder / "site") as browser:
            page, began = browser.new_page(), time.perf_counter()
            page.goto(host.address)
            yield "a first visit", seconds_to_type(ready(page), began)
            files = {SITE / (path.removeprefix(PATH) or "index.html") for path in host.asked}
            needed = [file for file in files if file.is_file() and not file.name.startswith("later-")]
            yield "megabytes", sum(file.stat().st_size for file in needed) / 1e6
            wait_until_kept(page)
            yield "a key on the site", seconds_for_a_key(page)
            tile = page.url
        with chromium(playwright, folder / "site") as browser:
            page, began = browser.new_page(), time.perf_counter()
            page.goto(tile)
            expect(use_box(ready(page))).to_be_editable()
            yield "a later visit", time.perf_counter() - began


def main():
    expect.set_options(timeout=PATIENCE_MS)
    found = defaultdict(list)
    with sync_playwright() as playwright:
        for _ in range(ROUNDS):
            with tempfile.TemporaryDirectory() as folder:
                for name, figure in [*installed(playwright, Path(folder)), *site(playwright, Path(folder))]:
                    found[name].append(figure)
    medians = {name: median(figures) for name, figures in found.items()}
    megabytes = medians.pop("megabytes")
    is_missed = megabytes > MOST_MEGABYTES
    print(f"before the first screen: {megabytes:.1f} MB" + "  MISSED" * is_missed)
    for name, seconds in medians.items():
        line = f"{name}: {seconds:.2f} s"
        if name in MOST_RATIOS:
            ratio = seconds / medians["the installed studio"]
            line += f", {ratio:.1f} times the installed studio" + "  MISSED" * (ratio > MOST_RATIOS[name])
            is_missed |= ratio > MOST_RATIOS[name]
        print(line)
    sys.exit(is_missed)


if __name__ == "__main__":
    main()
