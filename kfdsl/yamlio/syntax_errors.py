"""Why a file is not YAML, in words that name the slip."""

import re
from itertools import islice

from kfdsl.support.diagnostics import Diagnostic, Fix, Span
from kfdsl.yamlio.events import YamlSyntaxError
from kfdsl.yamlio.source_map import Page

UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
CRAMPED_COLON = re.compile(r"[^\W\d][\w. ]{0,60}(:)(?=[^\s/\\:])")
_CRAMPED_LINE = re.compile(r"^ *(?:- +)?" + CRAMPED_COLON.pattern, re.MULTILINE)
_CRAMPED_IN_BRACES = re.compile(r"[{,] ?" + CRAMPED_COLON.pattern)
_TAB = re.compile(r"^ *(?:- *)?(\t+)", re.MULTILINE)
_COLOUR = re.compile(r": +(#[0-9a-fA-F]{3,8})\b")
_KEY = re.compile(r" *(?:- +)?[^\s:#][^:#]*:(?: |$)")
_MOST_SLIPS = 20


def missing_space(colon: Span) -> Diagnostic:
    help = 'write ": ", as in "score: 3"'
    fix = Fix(colon, ": ", certain=True)
    return Diagnostic("missing-space", "a colon needs a space after it", colon, help, fix=fix)


def unquoted_colour(page: Page, index: int) -> Diagnostic | None:
    """The error for `colour: #aa0000` on the line of this index, where # starts a comment."""
    colour = _COLOUR.search(page.text, *page.line_around(index))
    if not colour:
        return None
    span, quoted = page.span(*colour.span(1)), f'"{colour[1]}"'
    message = "# starts a comment, so this colour is not read"
    help = f"put it in quotes: {quoted}"
    return Diagnostic("needs-quotes", message, span, help, fix=Fix(span, quoted, certain=True))


def unprintable(page: Page, index: int) -> Diagnostic:
    message = f"there is an invisible control character here (U+{ord(page.text[index]):04X})"
    help = "delete it, and save the file as plain text with the encoding UTF-8"
    return Diagnostic("encoding", message, page.span(index, index + 1), help)


def layout_slips(page: Page, error: YamlSyntaxError) -> list[Diagnostic]:
    at, began, context, problem = error.index, error.context_index, error.context, error.problem
    if "simple key" in context:
        at = began
    return _typing_slips(page, at, began, context) or [_other_slip(page, at, began, context, problem)]


def _typing_slips(page: Page, at: int, began: int, context: str) -> list[Diagnostic]:
    """Tabs and cramped colons. Who types one types many, so all are reported if one stopped the reading."""
    text = page.text
    start, end = page.line_around(at)
    before = page.line_around(max(len(text[:start].rstrip()) - 1, 0))[0]
    in_braces = _CRAMPED_IN_BRACES.search(text, start, end)
    if "flow" in context and (colour := unquoted_colour(page, began)):
        return [colour]
    if not (_TAB.match(text, start) or _CRAMPED_LINE.search(text, before, end) or in_braces):
        return []
    colons = [*islice(_CRAMPED_LINE.finditer(text), _MOST_SLIPS)]
    if in_braces:
        colons += islice(_CRAMPED_IN_BRACES.finditer(text, start, end), _MOST_SLIPS)
    help = "indent with spaces, as far as the lines beside it"
    return [missing_space(page.span(*colon.span(1))) for colon in colons] + [
        Diagnostic("tab", "this line is indented with a tab", page.span(*tab.span(1)), help)
        for tab in islice(_TAB.finditer(text), _MOST_SLIPS)
    ]


def _other_slip(page: Page, at: int, began: int, context: str, problem: str) -> Diagnostic:
    def slip(code: str, message: str, help: str, index: int = at) -> Diagnostic:
        return Diagnostic(code, message, page.span(index, min(index + 1, page.line_around(index)[1])), help)

    start, end = page.line_around(at)
    line = page.text[start:end]
    first = start + len(line) - len(line.lstrip())
    quote_it = "put the whole value in quotes"
    if line.lstrip().startswith("```"):
        return slip("layout", "this line is a Markdown fence, copied along with the text", "delete it", first)
    if ("quoted scalar" in context and "escape" in problem + context) or "hexdecimal" in problem:
        return slip(
            "layout", "a backslash inside double quotes starts a code", "write / or use 'single quotes'"
        )
    if "quoted scalar" in context:
        return slip("unclosed", "this quote is never closed", "close it at the end of the text", began)
    if "flow" in context and context != "while parsing a flow node":
        opening = page.text[began : began + 1]
        if began >= start and page.text[at : at + 1] not in "]}":
            help = f"put a comma between two values, or {quote_it}"
            return slip("layout", f"this cannot stand here, inside {opening}", help)
        help = f"close it with {']' if 'sequence' in context else '}'}, and put commas between its values"
        return slip("unclosed", f"this {opening} is never closed", help, began)
    if "flow node" in context:
        return slip("unclosed", "a value is missing here, or a bracket above is never closed", "add it")
    if "simple key" in context:
        return slip(
            "layout", "this line has no colon", 'write "name: value", or indent it to carry on the line above'
        )
    if "mapping values" in problem or "unexpected ':'" in problem:
        if start + line.find(":") < at:
            return slip(
                "needs-quotes",
                "a second colon on one line is not read as text",
                f"{quote_it}, or start a new line",
            )
        help = "line it up with the lines beside it, and see that the line above has its colon"
        return slip("indentation", "this line is indented as if it carried on the line above", help, first)
    if at == first and "block" in context:
        help = "start it in the same column as the lines that it belongs with"
        if line.lstrip().startswith("-") or not _KEY.match(line):
            help += '; every line of a list starts with "- ", and every other line has a colon'
        return slip("indentation", "this line is not indented like those above it", help)
    if "sequence entries" in problem:
        return slip(
            "layout",
            "a list cannot start on the line of its name",
            'start "- " on a new line, or write [a, b]',
        )
    return slip("needs-quotes", f'"{page.text[at : at + 1]}" cannot stand here', f"delete it, or {quote_it}")
