"""A studio to call without a socket, and one that is served to a real Chromium."""

import os
import shutil
import threading
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from fastapi.testclient import TestClient

from kfdsl.host.from_studio import StudioHost
from kfdsl.studio.app import studio_app
from kfdsl.studio.serving import server
from kfdsl.studio.workspace import Workspace
from kfdsl.web.listening import listen
from tests.studio.browser import DESKTOP

ONLOOKER = Path(__file__).with_name("onlooker.js")
CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the lightest first
PORT = 8640
KEY = "0123abcd"
PATIENCE_MS = 60_000  # only a failing test waits this long
NOTIFICATIONS = """
    window.notified = [];
    document.hasFocus = () => false;
    window.Notification = class {
        static permission = "granted";
        constructor(title) { notified.push(title); }
        close() {}
    };"""


class Studio(TestClient):
    def __init__(self, pack, folder):
        self.workspace = Workspace.of(str(pack), folder)
        super().__init__(studio_app(self.workspace, PORT, KEY), f"http://127.0.0.1:{PORT}")
        self.headers["Authorization"] = f"Bearer {KEY}"

    def post(self, url, *, params=None, **options):
        """As the page does it, naming the pack."""
        query = {"pack": str(self.workspace.pack)} | dict(parse_qsl(urlsplit(url).query)) | (params or {})
        return super().post(url, params=query, **options)

    def ask(self, path, **body):
        response = self.post(f"/api{path}", json=body)
        assert response.status_code == 200, response.text
        return response.json()

    def refusal(self, path, **body):
        response = self.post(f"/api{path}", json=body)
        assert 400 <= response.status_code < 500, response.text
        return response.json()["message"]

    def see(self, path, **query):
        response = self.get(f"/api{path}", params={k: v for k, v in query.items() if v is not None})
        assert response.status_code == 200, response.text
        return response.json()


@pytest.fixture
def open_studio(tmp_path):
    """Calling it again is a restart."""
    return lambda pack="base": Studio(pack, tmp_path)


@pytest.fixture(scope="session")
def chromium_browser():
    """Starting one takes seconds."""
    chromium = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    if chromium is None:
        give_up = pytest.fail if os.environ.get("KFDSL_REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("there is no chromium on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


def new_window(browser, **device):
    window = browser.new_context(reduced_motion="reduce", **device)
    window.set_default_timeout(PATIENCE_MS)
    window.add_init_script("localStorage.setItem('pace', '\"instant\"')")
    window.add_init_script(f"localStorage.setItem('studio-key', '\"{KEY}\"')")
    # Tests press at once, unless their page's address asks for the pause that people get.
    window.add_init_script("location.search || localStorage.setItem('reading-time', '0')")
    window.add_init_script(f"window.patience = {PATIENCE_MS};{ONLOOKER.read_text()}")
    return window


@pytest.fixture(scope="session")
def window(chromium_browser):
    """Each test has a port of its own, and so storage of its own."""
    return new_window(chromium_browser, viewport={"width": 1280, "height": 720})


@pytest.fixture
def profile(chromium_browser):
    """Opens a link in a profile of its own. An error in a page's script fails the test."""
    errors = []
    with ExitStack() as stack:

        def profile(link, device=DESKTOP):
            window = stack.enter_context(new_window(chromium_browser, ignore_https_errors=True, **device))
            window.add_init_script(NOTIFICATIONS)
            page = window.new_page()
            page.on("pageerror", errors.append)
            page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
            page.goto(link)
            return page

        yield profile
    assert errors == []


@contextmanager
def served(workspace, port=0):
    with listen(port) as listener:
        studio = server(workspace, listener, KEY, StudioHost())
        thread = threading.Thread(target=studio.run, args=([listener],))
        thread.start()
        try:
            yield "http://{}:{}/".format(*listener.getsockname())
        finally:
            studio.should_exit = True
            thread.join()


@pytest.fixture
def serve():
    """For a test that stops the studio and starts it again."""
    return served


@pytest.fixture
def visit(window, tmp_path):
    """Serves a pack and opens a page of it. Any console error or request to elsewhere fails the test."""
    complaints = []
    with ExitStack() as stack:

        def visit(pack="base", at="", reading_time=False, is_chosen=True):
            workspace = replace(Workspace.of(str(pack), tmp_path), is_chosen=is_chosen)
            address = stack.enter_context(served(workspace))
            page = window.new_page()
            stack.callback(page.close)
            page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
            page.on("pageerror", complaints.append)
            page.on("request", lambda sent: sent.url.startswith(address) or complaints.append(sent.url))
            page.goto(f"{address}{'?reading' if reading_time else ''}#/{at}")
            return page

        yield visit
    assert complaints == []
