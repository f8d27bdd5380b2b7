"""Recognising a file that is no YAML at all, so that the message can say what it is."""

import re

from kfdsl.support.diagnostics import Diagnostic, Span

_AS_PLAIN_TEXT = "copy its text into a plain-text editor, and save that as a .yaml file"
_NOT_ROWS = 'if its rows are tiles, make a pack of them with "kfdsl import FILE --pack my_pack"'
_UNPACK = "unpack it, and name the folder or the .yaml file that was inside"
_NAME_THE_YAML = "name a .yaml file, or a folder of them"
_DOCUMENT, _SPREADSHEET = "a word processor's document", "a spreadsheet"

# How the file starts, what it is, and the way out. Office files are zip archives, so they come first.
_BINARY = (
    (rb"PK\x03\x04.*?(?:word/|opendocument\.text|Index/Document)", _DOCUMENT, _AS_PLAIN_TEXT),
    (rb"PK\x03\x04.*?(?:xl/|opendocument\.spreadsheet)", _SPREADSHEET, _NOT_ROWS),
    (rb"PK\x03\x04|PK\x05\x06", "a zip archive", _UNPACK),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ|BZh\d1AY|.{257}ustar(?:\0|  \0)", "an archive", _UNPACK),
    (rb"\xd0\xcf\x11\xe0", "a Word or Excel file", _AS_PLAIN_TEXT),
    (rb"%PDF-", "a PDF", _AS_PLAIN_TEXT),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|\0...ftyp(?:hei|avif)",
        "a picture",
        'a picture goes into a pack as the "art" of a tile; here, ' + _NAME_THE_YAML,
    ),
)
_TEXT = (
    (
        r"\{\\rtf",
        "rich text (RTF)",
        "save it as plain text: in TextEdit, choose Format > Make Plain Text; in WordPad, Save as > Text",
    ),
    (r"<(?:!doctype html|html|head|body)\b", "a web page", 'download the file itself, often linked as "Raw"'),
    (r"<(?:\?xml|svg)\b", "XML", _NAME_THE_YAML),
    (r"version https://git-lfs", "a pointer of Git LFS", 'fetch the real file with "git lfs pull"'),
)
_BY_SUFFIX = {".docx": (_DOCUMENT, _AS_PLAIN_TEXT), ".xlsx": (_SPREADSHEET, _NOT_ROWS)}
_ROW = re.compile(r'[\w",;][^:\r\n]*')


def binary_file_error(data: bytes, file: str) -> Diagnostic | None:
    for start, kind, help in _BINARY:
        if re.match(start, data, re.DOTALL):
            return _not_yaml(file, *_BY_SUFFIX.get(file[-5:].lower(), (kind, help)))
    return None


def other_text_error(text: str, file: str) -> Diagnostic | None:
    """The error for text that starts as RTF, HTML, XML or CSV does, which no pack, position or save does."""
    head = text[:4000].lstrip("\ufeff \t\r\n")
    for start, kind, help in _TEXT:
        if re.match(start, head, re.IGNORECASE):
            return _not_yaml(file, kind, help)
    first, second, *_ = *head.splitlines(), "", ""
    is_named_so = file.lower().endswith((".csv", ".tsv"))
    has_columns = _ROW.fullmatch(second) and any(0 < first.count(c) == second.count(c) for c in ",;\t")
    if _ROW.fullmatch(first) and (is_named_so or has_columns):
        return _not_yaml(file, "a table of rows and columns (CSV)", _NOT_ROWS, code="wrong-shape")
    return None


def _not_yaml(file: str, kind: str, help: str, code: str = "encoding") -> Diagnostic:
    return Diagnostic(code, f"this file is {kind}, not YAML or JSON text", Span(file), help)
