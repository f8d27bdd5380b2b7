"""The language server: the protocol's messages in and out, and its way of counting columns."""

import asyncio
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from kfdsl.lsp import features
from kfdsl.lsp.cursor import YamlCursor, cursor_at
from kfdsl.lsp.open_documents import OpenDocuments
from kfdsl.lsp.quick_fixes import QuickFix, quick_fixes
from kfdsl.packs.files import real_path
from kfdsl.packs.load import Pack
from kfdsl.support.diagnostics import Diagnostic, Span
from kfdsl.yamlio.encoding import LINE_END

_PAUSE_SECONDS = 0.15
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "param": lsp.CompletionItemKind.Constant,
    "rule": lsp.CompletionItemKind.Property,
    "routine": lsp.CompletionItemKind.Function,
}


class PackServer(LanguageServer):
    def __init__(self) -> None:
        super().__init__("kfdsl", version="", text_document_sync_kind=lsp.TextDocumentSyncKind.Full)
        self.documents = OpenDocuments()
        self._uris: dict[Path, str] = {}
        self._published: set[Path] = set()
        self._pause: asyncio.TimerHandle | None = None

    def file(self, uri: str) -> Path:
        """The path of a document. One that was never saved gets a path in a folder that does not exist."""
        file = real_path(to_fs_path(uri) or Path(quote(uri, safe=""), "pack.yaml"))
        self._uris[file] = uri
        return file

    def uri(self, file: Path) -> str:
        return self._uris.get(file) or file.as_uri()

    def range(self, span: Span) -> lsp.Range:
        file = real_path(span.file)
        return lsp.Range(
            self.position(file, span.line - 1, span.column - 1),
            self.position(file, span.end_line - 1, span.end_column - 1),
        )

    def location(self, span: Span) -> lsp.Location:
        return lsp.Location(self.uri(real_path(span.file)), self.range(span))

    def position(self, file: Path, line: int, column: int) -> lsp.Position:
        """The editor's position of a letter. It counts code units, and a byte order mark too."""
        text = self._line(file, line)
        return lsp.Position(line, self._units(text[: column + text.startswith("\ufeff")]))

    def column(self, file: Path, position: lsp.Position) -> int:
        text, units = self._line(file, position.line), 0
        for column, letter in enumerate(text):
            if units >= position.character:
                return max(0, column - text.startswith("\ufeff"))
            units += self._units(letter)
        return len(text.lstrip("\ufeff"))

    def asked(self, uri: str, position: lsp.Position) -> tuple[YamlCursor, Pack] | None:
        file = self.file(uri)
        cursor = cursor_at(self.documents.text(file), position.line, self.column(file, position))
        pack = self.documents.names_for(file)
        return (cursor, pack) if cursor and pack else None

    def diagnostic(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            self.range(diagnostic.span),
            "\n".join(filter(None, (diagnostic.message, diagnostic.help))),
            severity=_SEVERITIES[diagnostic.severity],
            code=diagnostic.code,
            source="kfdsl",
            related_information=[
                lsp.DiagnosticRelatedInformation(self.location(span), remark)
                for span, remark in diagnostic.related
            ],
        )

    def publish_after_a_pause(self) -> None:
        """Wait a moment first, so that a burst of keystrokes costs one check."""
        if self._pause:
            self._pause.cancel()
        self._pause = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._publish)

    def _publish(self) -> None:
        found = self.documents.diagnostics()
        for file in found.keys() | self._published:
            diagnostics = [self.diagnostic(each) for each in found.get(file, ())]
            document = self.workspace.get_text_document(self.uri(file))
            self.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(self.uri(file), diagnostics, document.version)
            )
        self._published = set(found)

    def _line(self, file: Path, line: int) -> str:
        lines = _lines(self.documents.text(file))
        return lines[line] if line < len(lines) else ""

    def _units(self, text: str) -> int:
        return int(self.workspace.position_codec.client_num_units(text))


@lru_cache(maxsize=4)
def _lines(text: str) -> list[str]:
    return LINE_END.split(text)


server = PackServer()


@server.feature(lsp.INITIALIZED)
def watch_saved_files(params: lsp.InitializedParams) -> None:
    workspace = server.client_capabilities.workspace
    watching = workspace.did_change_watched_files if workspace else None
    if watching and watching.dynamic_registration:
        watched = lsp.DidChangeWatchedFilesRegistrationOptions([lsp.FileSystemWatcher("**/*.{yaml,yml}")])
        registration = lsp.Registration("packs", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, watched)
        server.client_register_capability(lsp.RegistrationParams([registration]))


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def opened(params: lsp.DidOpenTextDocumentParams) -> None:
    server.documents.edit(server.file(params.text_document.uri), params.text_document.text)
    server.publish_after_a_pause()


@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def changed(params: lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.documents.edit(server.file(uri), server.workspace.get_text_document(uri).source)
    server.publish_after_a_pause()


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def closed(params: lsp.DidCloseTextDocumentParams) -> None:
    server.documents.close(server.file(params.text_document.uri))
    server.publish_after_a_pause()


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def saved(params: lsp.DidSaveTextDocumentParams | lsp.DidChangeWatchedFilesParams) -> None:
    server.documents.forget_saved_files()
    server.publish_after_a_pause()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[" ", "(", "."]))
def completion(params: lsp.CompletionParams) -> lsp.CompletionList:
    asked = server.asked(params.text_document.uri, params.position)
    if asked is None:
        return lsp.CompletionList(False, [])
    offer, file, line = features.offer(*asked), server.file(params.text_document.uri), params.position.line
    column = server.column(file, params.position)
    ends = (server.position(file, line, max(0, at)) for at in (column - offer.before, column + offer.after))
    word = lsp.Range(*ends)
    items = [
        lsp.CompletionItem(
            suggestion.text,
            kind=_KINDS.get(suggestion.sort, lsp.CompletionItemKind.Value),
            detail=suggestion.sort if suggestion.meaning in ("", suggestion.text) else suggestion.meaning,
            sort_text=f"{rank:04}",
            text_edit=lsp.TextEdit(word, suggestion.text + offer.ending),
        )
        for rank, suggestion in enumerate(offer.suggestions)
    ]
    # The list fits only what is typed so far, so the editor has to ask again after a deletion.
    return lsp.CompletionList(offer.before > 0, items)


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def hover(params: lsp.HoverParams) -> lsp.Hover | None:
    asked = server.asked(params.text_document.uri, params.position)
    text = features.meaning(*asked) if asked else ""
    return lsp.Hover(lsp.MarkupContent(lsp.MarkupKind.PlainText, text)) if text else None


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    asked = server.asked(params.text_document.uri, params.position)
    span = features.declaration(*asked, server.file(params.text_document.uri)) if asked else None
    return server.location(span) if span else None


@server.feature(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def code_actions(params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    file, lines = server.file(params.text_document.uri), params.range
    pack = server.documents.pack_of(file)
    return [
        _code_action(diagnostic, quick)
        for diagnostic in server.documents.diagnostics().get(file, ())
        if pack and diagnostic.span.line <= lines.end.line + 1 and lines.start.line < diagnostic.span.end_line
        for quick in quick_fixes(diagnostic, server.documents.text(file), pack)
    ]


def _code_action(diagnostic: Diagnostic, quick: QuickFix) -> lsp.CodeAction:
    place = server.location(quick.fix.span)
    return lsp.CodeAction(
        quick.title,
        kind=lsp.CodeActionKind.QuickFix,
        diagnostics=[server.diagnostic(diagnostic)],
        is_preferred=quick.fix.certain,
        edit=lsp.WorkspaceEdit({place.uri: [lsp.TextEdit(place.range, quick.fix.replacement)]}),
    )
