"""`kfdsl lsp` as a process of its own, driven over standard input and output by the client of pygls."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from kfdsl.yamlio.encoding import LINE_END

PACK = "extends: base\r\ntiles:\r\n  kiln: {name: 🍞🍞, deck: summer, use: produce 2 wod}\r\n"


class Editor:
    def __init__(self, run):
        self.wait = lambda awaitable: run(asyncio.wait_for(awaitable(), 60))
        self.client = LanguageClient("test", "1")
        self.texts, self.shown, self.version = {}, {}, 0

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.shown[params.uri] = params

        self.wait(lambda: self.client.start_io(sys.executable, "-m", "kfdsl", "lsp", "--stdio"))
        self.ask(lsp.INITIALIZE, lsp.InitializeParams(lsp.ClientCapabilities()))
        self.tell(lsp.INITIALIZED, lsp.InitializedParams())

    def ask(self, method, params):
        async def request():
            return await self.client.protocol.send_request_async(method, params)

        return self.wait(request)

    def tell(self, method, params):
        async def notify():
            self.shown.clear()
            self.client.protocol.notify(method, params)

        self.wait(notify)

    def type(self, uri, text):
        self.version += 1
        if uri in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(self.version, uri)
            change = lsp.DidChangeTextDocumentParams(
                document, [lsp.TextDocumentContentChangeWholeDocument(text)]
            )
            self.tell(lsp.TEXT_DOCUMENT_DID_CHANGE, change)
        else:
            document = lsp.TextDocumentItem(uri, "yaml", self.version, text)
            self.tell(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(document))
        self.texts[uri] = text
        return self.diagnostics(uri, self.version)

    def close(self, uri):
        del self.texts[uri]
        self.tell(
            lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri))
        )
        self.diagnostics(uri)

    def diagnostics(self, uri, version=None):
        async def published():
            while uri not in self.shown or version not in (None, self.shown[uri].version):
                await asyncio.sleep(0.01)

        self.wait(published)
        # The answer to a request comes after all that was published in the same round.
        self.at(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams, uri, 0, 0)
        return list(self.shown[uri].diagnostics)

    def at(self, method, params, uri, line, character):
        return self.ask(method, params(lsp.TextDocumentIdentifier(uri), lsp.Position(line, character)))

    def quick_fixes(self, uri, diagnostic):
        document, context = lsp.TextDocumentIdentifier(uri), lsp.CodeActionContext([diagnostic])
        return self.ask(
            lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionParams(document, diagnostic.range, context)
        )

    def apply(self, uri, edit):
        text = self.texts[uri]
        starts = [0, *(end.end() for end in LINE_END.finditer(text))]
        start, end = (
            len(text[: starts[at.line]].encode("utf-16-le")) + 2 * at.character
            for at in (edit.range.start, edit.range.end)
        )
        units = text.encode("utf-16-le")
        return self.type(
            uri, units[:start].decode("utf-16-le") + edit.new_text + units[end:].decode("utf-16-le")
        )


@pytest.fixture(scope="module")
def run():
    """Runs a coroutine in another thread: after a test in a browser, Playwright's loop occupies this one."""
    runner = asyncio.Runner()
    with ThreadPoolExecutor(1) as thread:
        yield lambda coroutine: thread.submit(runner.run, coroutine).result()
        thread.submit(runner.close).result()


@pytest.fixture(scope="module")
def running(run):
    editor = Editor(run)
    yield editor
    editor.ask(lsp.SHUTDOWN, None)
    editor.tell(lsp.EXIT, None)
    with suppress(ProcessLookupError):
        editor.wait(editor.client.stop)


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.texts):
        running.close(uri)


@pytest.fixture
def uri(tmp_path):
    return (tmp_path / "mój pakiet.yaml").as_uri()


def codes(diagnostics):
    return [diagnostic.code for diagnostic in diagnostics]


def test_a_mistake_is_placed_in_utf16_and_its_quick_fix_mends_it(editor, uri):
    [mistake] = editor.type(uri, PACK)
    assert mistake.range == lsp.Range(lsp.Position(2, 50), lsp.Position(2, 53))
    assert (mistake.code, mistake.severity) == ("unknown-piece", lsp.DiagnosticSeverity.Error)
    assert 'did you mean "wood"?' in mistake.message
    [action] = editor.quick_fixes(uri, mistake)
    assert codes(editor.apply(uri, *action.edit.changes[uri])) == ["unprintable-letters"]
    assert editor.texts[uri] == PACK.replace("wod", "wood")


def test_a_warning_can_be_allowed(editor, uri):
    text = "\ufeffextends: base\r\nchange:\r\n  well:\r\n    score: 9  # 🍞\r\n"
    [warning] = editor.type(uri, text)
    assert (warning.code, warning.severity) == ("worse-upgrade", lsp.DiagnosticSeverity.Warning)
    assert warning.related_information[0].location.uri.endswith("autumn.yaml")
    [action] = editor.quick_fixes(uri, warning)
    assert editor.apply(uri, *action.edit.changes[uri]) == []
    assert editor.texts[uri] == text + "    allow: [worse-upgrade]\r\n"


def test_completion_replaces_the_word_after_wide_letters(editor, uri):
    editor.type(uri, PACK)
    items = editor.at(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams, uri, 2, 52).items
    assert [item.label for item in items] == ["wood", "worker"]
    assert codes(editor.apply(uri, items[0].text_edit)) == ["unprintable-letters"]


def test_completion_outlives_a_half_typed_line(editor, uri):
    start = "extends: base\npieces: {clay: {family: resource, count: 9}}\n"
    editor.type(uri, start)
    assert editor.type(uri, start + "tiles: {kiln: {use: produce 2 cl")
    items = editor.at(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams, uri, 2, 32).items
    assert [item.label for item in items] == ["clay"]


def test_hover_and_definition(editor, uri):
    editor.type(uri, PACK.replace("wod", "wood"))
    hover = editor.at(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams, uri, 2, 3).contents
    assert (hover.kind, hover.value) == (
        lsp.MarkupKind.PlainText,
        "🍞🍞\nDeck: summer.\nUse: produce 2 wood.",
    )
    assert editor.at(lsp.TEXT_DOCUMENT_DEFINITION, lsp.DefinitionParams, uri, 2, 51).uri.endswith(
        "base/game.yaml"
    )


def test_a_child_follows_its_unsaved_parent(editor, tmp_path):
    (tmp_path / "parent.yaml").write_text("extends: base\n")
    parent, child = ((tmp_path / name).as_uri() for name in ("parent.yaml", "child.yaml"))
    assert codes(editor.type(child, "extends: parent\nchange: {kiln: {score: 2}}\n")) == ["unknown-tile"]
    editor.type(parent, "extends: base\ntiles: {kiln: {deck: summer}}\n")
    assert editor.diagnostics(child) == []
    editor.close(parent)
    assert codes(editor.diagnostics(child)) == ["unknown-tile"]


def test_a_folder_is_checked_as_one_pack(editor, tmp_path):
    (tmp_path / "game.yaml").write_text("extends: base\nparams: {bonus: 2}\n")
    game, tiles = ((tmp_path / name).as_uri() for name in ("game.yaml", "tiles.yaml"))
    assert editor.type(tiles, "change: {well: {score: 2}}\n") == []
    assert codes(editor.diagnostics(game)) == ["unused-param"]
    assert editor.type(tiles, "change: {well: {score: bonus}}\n") == []
    assert editor.diagnostics(game) == []


def test_a_parent_that_changes_on_disk_is_read_again(editor, tmp_path):
    parent, child = tmp_path / "parent.yaml", (tmp_path / "child.yaml").as_uri()
    parent.write_text("extends: base\n")
    assert editor.type(child, "extends: parent\nchange: {well: {score: 2}}\n") == []
    parent.write_text("extends: base\nremove: well\n")
    event = lsp.FileEvent(parent.as_uri(), lsp.FileChangeType.Changed)
    editor.tell(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lsp.DidChangeWatchedFilesParams([event]))
    assert codes(editor.diagnostics(child)) == ["removed-tile"]


def test_a_buffer_without_a_file_is_checked(editor):
    assert codes(editor.type("untitled:Untitled-1", PACK)) == ["unknown-piece"]


def test_other_yaml_is_left_alone(editor, uri):
    assert editor.type(uri, "jobs: [\n") == []
    assert not editor.at(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionParams, uri, 1, 0).items
