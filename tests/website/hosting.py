"""The built site on a plain file server under a sub-path, and a Chromium that can reach nothing else."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from shutil import which

SITE = Path(__file__).parents[2] / "build" / "site"
PATH = "/some/where/"
PATIENCE_MS = 90_000  # only a failing test waits this long


class Files(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.asked.append(path)
        self.directory = self.server.folder
        return super().translate_path(path.removeprefix(PATH) if path.startswith(PATH) else "/nothing")

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that only what the site keeps is there offline
        super().end_headers()

    def log_message(self, *message):
        pass


class Host(ThreadingHTTPServer):
    """Serves `folder` and notes what is `asked`. While it is not `is_online`, it hangs up on everyone."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Files)
        self.folder, self.asked, self.is_online = SITE, [], True
        self.address = f"http://127.0.0.1:{self.server_port}{PATH}"

    def verify_request(self, request, client_address):
        return self.is_online


@contextmanager
def hosted():
    assert SITE.exists(), "run `make site` first"
    with Host() as host:
        threading.Thread(target=host.serve_forever).start()
        try:
            yield host
        finally:
            host.shutdown()


def chromium(playwright, profile):
    """A browser with its storage in the folder `profile`."""
    browser = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=which("chromium-headless-shell") or which("chromium"),
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        reduced_motion="reduce",
    )
    browser.set_default_timeout(PATIENCE_MS)
    return browser


def ready(page):
    page.locator("#loading progress").wait_for(state="hidden")
    assert page.locator("#loading p").all_inner_texts() == []
    page.locator("main").wait_for()
    return page


def wait_until_kept(page):
    """Until the browser holds every part of the site, and so can do without the host."""
    page.evaluate(
        """async () => {
        const files = Object.values((await import("./manifest.js")).default).map(({ file }) => file);
        for (const file of files) {
            while (!(await caches.match(file))) await new Promise((resolve) => setTimeout(resolve, 100));
        }
    }"""
    )
