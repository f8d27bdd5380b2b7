"""The work in the browser outlasts a second tab, a link, a full store and a new version of the site."""

import gzip
import re
import shutil
from zipfile import ZipFile

from playwright.sync_api import expect

from tests.studio.browser import button
from tests.website.designer import downloaded, first_tile, use_box, write
from tests.website.hosting import SITE, ready, wait_until_kept
from website.build import part_files

NAME = "<img src=x onerror=alert(1)>"


def test_a_second_tab_shares_the_work_and_a_link_opens_as_a_copy(visit, host):
    first = visit()
    first_tile(first)
    tile = first.url
    first.get_by_label("Name").fill(NAME)
    button(first, "My work").click()
    button(first, "Share as a link").click()
    link = first.get_by_label("Link", exact=True).input_value()

    second = visit(tile)
    write(second, "produce 3 stone", "Produce 3 stone.")
    expect(use_box(first)).to_have_value("produce 3 stone")
    first.close()
    write(second, "produce 4 stone", "Produce 4 stone.")

    second.goto(link[:-60])
    expect(second.locator(".notice")).to_contain_text("damaged")
    expect(second.locator(".file")).to_contain_text("my_tiles.yaml")
    third = visit(link)
    third.get_by_role("link", name=NAME).click()
    expect(use_box(third)).to_have_value("pay 1 wood then produce 2 gold")
    expect(third.locator("h1")).to_have_text(NAME)
    button(third, "My work").click()
    button(third, "Open another pack").click()
    third.locator(".packs button", has_text="my_tiles.yaml").click()
    third.get_by_role("link", name=NAME).click()
    expect(use_box(third)).to_have_value("produce 4 stone")
    assert not [path for path in host.asked if "api/" in path or "?" in path]


def test_a_full_store_is_told_and_a_new_version_opens_the_work(visit, host, tmp_path):
    page = visit()
    wait_until_kept(page)
    tools, origin = page.context.new_cdp_session(page), page.evaluate("origin")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    first_tile(page)
    page.keyboard.press("Control+s")
    warning = page.locator(".banner", has_text="cannot store your latest work")
    work = ZipFile(downloaded(page, warning.get_by_role("button"), tmp_path))
    assert "produce 2 gold" in work.read("my_tiles.yaml").decode()
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(warning).to_have_count(0)

    host.folder = new_version(tmp_path / "new")
    page.evaluate(
        """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        await onlooker.until(() => registration.waiting, "the new version");
    }"""
    )
    write(page, "produce 4 stone", "Produce 4 stone.")
    host.is_online = False
    page.reload()
    expect(button(page, "My WORK")).to_be_visible()
    expect(use_box(ready(page))).to_have_value("produce 4 stone")


def new_version(folder):
    """The site with one word of its page changed."""
    shutil.copytree(SITE, folder, ignore=shutil.ignore_patterns("page-*"))
    page = gzip.decompress(next(SITE.glob("page-*")).read_bytes()).replace(b'"My work"', b'"My WORK"')
    made = part_files({"page": page})
    entry = re.compile(r'"page": \{.*?\}', re.DOTALL)
    manifest = entry.sub(entry.search(made["manifest.js"].decode())[0], (SITE / "manifest.js").read_text())
    for name, data in (made | {"manifest.js": manifest.encode()}).items():
        (folder / name).write_bytes(data)
    return folder
