"""Why a file is not YAML, in words that name the cause."""

import re
from itertools import islice, pairwise

from kfdsl.support.diagnostics import Diagnostic, Fix, Span
from kfdsl.yamlio import limits
from kfdsl.yamlio.events import YamlSyntaxError
from kfdsl.yamlio.file_kinds import other_text_error
from kfdsl.yamlio.source_map import SourceText

UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_CORNER_WITH_GOODS = r"[1-6](?=:(?:\d+ )?[^\W\d])"  # the key in 2:3 goats, but not in a time such as 2:30
CRAMPED_COLON = re.compile(rf"(?:[^\W\d][\w. ]{{0,60}}|{_CORNER_WITH_GOODS})(:)(?=[^\s/\\:])")
_CRAMPED_LINE = re.compile(r"^ *(?:- +)?" + CRAMPED_COLON.pattern, re.MULTILINE)
_CRAMPED_IN_BRACES = re.compile(r"[{,] ?" + CRAMPED_COLON.pattern)
_TAB = re.compile(r"^ *(\t+)", re.MULTILINE)
_JSON_COMMENT = re.compile(r"^ *+(//)", re.MULTILINE)
_COLOUR = re.compile(r": +(#[0-9a-fA-F]{3,8})\b")
_KEY = re.compile(r" *(?:- +)?[^\s:#][^:#]*:(?: |$)")
BULLET = re.compile(
    "^ *([\u2010-\u2015\u2212\u2022\u2023\u2043\u25aa\u25cf\u25e6\xb7\uf0b7*])[ \t]", re.MULTILINE
)
_BLOCK_SCALAR = r"(?m)^( *+).*[:-] +[|>][-+\d]{0,2} *(?:#.*)?((?:\n(?:\1 .*| *$))*)"
_MOST_OF_A_KIND = 20


def missing_space(colon: Span) -> Diagnostic:
    help = 'write ": ", as in "score: 3"'
    fix = Fix(colon, ": ", certain=True)
    return Diagnostic("missing-space", "a colon needs a space after it", colon, help, fix=fix)


def wrong_bullet(source: SourceText, bullet: re.Match[str]) -> Diagnostic:
    """The error for a match of BULLET. Word processors turn a hyphen into a dash or a dot."""
    span = source.span(*bullet.span(1))
    message = f'a line of a list starts with a plain hyphen, and this is "{bullet[1]}"'
    return Diagnostic("layout", message, span, 'write "-"', fix=Fix(span, "-", certain=True))


def unquoted_colour(source: SourceText, index: int) -> Diagnostic | None:
    """The error for `colour: #aa0000` on the line of this index, where # starts a comment."""
    colour = _COLOUR.search(source.text, *source.line_around(index))
    if not colour:
        return None
    span, quoted = source.span(*colour.span(1)), f'"{colour[1]}"'
    message = "# starts a comment, so this colour is not read"
    help = f"put it in quotes: {quoted}"
    return Diagnostic("needs-quotes", message, span, help, fix=Fix(span, quoted, certain=True))


def unprintable(source: SourceText, index: int) -> Diagnostic:
    message = f"there is an invisible control character here (U+{ord(source.text[index]):04X})"
    help = "delete it, and save the file as plain text with the encoding UTF-8"
    return Diagnostic("encoding", message, source.span(index, index + 1), help)


def explain_syntax_error(source: SourceText, error: YamlSyntaxError) -> list[Diagnostic]:
    if other_format := other_text_error(source.text, source.file):
        return [other_format]
    at, began, context, problem = error.index, error.context_index, error.context, error.problem
    if "nesting" in problem:  # libyaml looks ahead, so it meets its own limit first
        return [limits.too_deep(source.span(at, at))]
    if "simple key" in context:
        at = began
    return _repeated_typos(source, at, began, context) or [_single_error(source, at, began, context, problem)]


def _repeated_typos(source: SourceText, at: int, began: int, context: str) -> list[Diagnostic]:
    """Errors for tabs, bullets and colons without a space. These come in numbers, so all are told at once."""
    # The lines under | or > are free text, in which none of these is a mistake.
    text = re.sub(
        _BLOCK_SCALAR, lambda found: found[0].removesuffix(found[2]) + _blanked(found[2]), source.text
    )
    start, end = source.line_around(at)
    before = source.line_around(max(len(text[:start].rstrip()) - 1, 0))[0]
    in_braces = _CRAMPED_IN_BRACES.search(text, start, end)
    if "flow" in context and (colour := unquoted_colour(source, began)):
        return [colour]
    if BULLET.search(text, before, end):
        return [wrong_bullet(source, bullet) for bullet in islice(BULLET.finditer(text), _MOST_OF_A_KIND)]
    if not (_TAB.match(text, start) or _CRAMPED_LINE.search(text, before, end) or in_braces):
        return []
    colons = [*islice(_CRAMPED_LINE.finditer(text), _MOST_OF_A_KIND)]
    if in_braces:
        colons += islice(_CRAMPED_IN_BRACES.finditer(text, start, end), _MOST_OF_A_KIND)
    return [missing_space(source.span(*colon.span(1))) for colon in colons] + _tabs(source, text)


def _tabs(source: SourceText, without_blocks: str) -> list[Diagnostic]:
    """One error with a repair if the indentation has just one reading, and else one for each tab."""
    tabs = list(islice(_TAB.finditer(without_blocks), _MOST_OF_A_KIND))
    spans = [source.span(*tab.span(1)) for tab in tabs]
    indents = re.findall(r"(?m)^[ \t]*+(?=[^\s#])", without_blocks)
    if (
        tabs
        and all(a.startswith(b) or b.startswith(a) for a, b in pairwise(indents))
        and not any(indent.startswith(" ") and "\t" in indent for indent in indents)
    ):
        region = source.span(tabs[0].start(), len(source.text))
        spaced = re.sub(r"(?<![^\r\n])[ \t]*(?:-\t)?", _with_spaces, source.as_typed(region.line))
        message, help = "this file is indented with tabs", "indent with spaces: two for each tab"
        return [Diagnostic("tab", message, spans[0], help, fix=Fix(region, spaced, certain=True))]
    help = "indent with spaces, as far as the lines beside it"
    return [Diagnostic("tab", "this line is indented with a tab", span, help) for span in spans]


def _with_spaces(start_of_line: re.Match[str]) -> str:
    return start_of_line[0].replace("-\t", "- ").replace("\t", "  ")


def _blanked(text: str) -> str:
    return re.sub(".", " ", text)


def _single_error(source: SourceText, at: int, began: int, context: str, problem: str) -> Diagnostic:
    def error(code: str, message: str, help: str, index: int = at) -> Diagnostic:
        return Diagnostic(
            code, message, source.span(index, min(index + 1, source.line_around(index)[1])), help
        )

    start, end = source.line_around(at)
    line = source.text[start:end]
    first = start + len(line) - len(line.lstrip())
    quote_it = "put the whole value in quotes"
    if source.text.lstrip().startswith(("{", "//")) and (
        comment := _JSON_COMMENT.search(source.text, 0, end)
    ):
        return error("layout", '"//" starts no comment here', 'write "#", or delete it', comment.start(1))
    if line.lstrip().startswith("```"):
        return error(
            "layout", "this line is a Markdown fence, copied along with the text", "delete it", first
        )
    if "escape" in problem or "hexdecimal" in problem:
        message, backslash = (
            "a backslash inside double quotes starts a code",
            source.text.rfind("\\", 0, at + 1),
        )
        return error("layout", message, "write / or use 'single quotes'", backslash)
    if "quoted scalar" in context:
        return error("unclosed", "this quote is never closed", "close it at the end of the text", began)
    if "flow" in context and context != "while parsing a flow node":
        opening = source.text[began : began + 1]
        if began >= start and source.text[at : at + 1] not in "]}":
            help = f"put a comma between two values, or {quote_it}"
            return error("layout", f"this cannot stand here, inside {opening}", help)
        help = f"close it with {']' if 'sequence' in context else '}'}, and put commas between its values"
        return error("unclosed", f"this {opening} is never closed", help, began)
    if "flow node" in context:
        return error("unclosed", "a value is missing here, or a bracket above is never closed", "add it")
    if "simple key" in context:
        return error(
            "layout", "this line has no colon", 'write "name: value", or indent it to carry on the line above'
        )
    if "mapping values" in problem or "unexpected ':'" in problem:
        if start + line.find(":") < at:
            return error(
                "needs-quotes",
                "a second colon on one line is not read as text",
                f"{quote_it}, or start a new line",
            )
        help = "line it up with the lines beside it, and see that the line above has its colon"
        return error("indentation", "this line is indented as if it carried on the line above", help, first)
    if at == first and "block" in context:
        help = "start it in the same column as the lines that it belongs with"
        if line.lstrip().startswith("-") or not _KEY.match(line):
            help += '; every line of a list starts with "- ", and every other line has a colon'
        return error("indentation", "this line is not indented like those above it", help)
    if "sequence entries" in problem:
        return error(
            "layout",
            "a list cannot start on the line of its name",
            'start "- " on a new line, or write [a, b]',
        )
    return error(
        "needs-quotes", f'"{source.text[at : at + 1]}" cannot stand here', f"delete it, or {quote_it}"
    )
