"""The repairs that are certain, made in place. All else in a file stays as it is, byte for byte."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path

from kfdsl.packs.load import Pack, open_pack
from kfdsl.support.diagnostics import Diagnostic, Fix
from kfdsl.yamlio.atomic_write import rewrite
from kfdsl.yamlio.encoding import LINE_END, file_text

_MOST_ROUNDS = 20


def with_fixes(text: str, fixes: Iterable[Fix]) -> str:
    """The text with these repairs made. They must not overlap."""
    starts = [len(text) - len(text.lstrip("\ufeff")), *(end.end() for end in LINE_END.finditer(text))]
    for fix in sorted(fixes, key=lambda fix: fix.span, reverse=True):
        span = fix.span
        start, end = starts[span.line - 1] + span.column - 1, starts[span.end_line - 1] + span.end_column - 1
        text = text[:start] + fix.replacement + text[end:]
    return text


def repair(pack: str | Path, check: Callable[..., Pack] = open_pack) -> list[Diagnostic]:
    """Mend the pack's own files, and give the mistakes mended. Raises PackError if saving fails.

    A repair can uncover another mistake, so this goes round until none is left that is certain.
    """
    opened = check(pack)
    texts: dict[Path, str] = {}
    mended: list[Diagnostic] = []
    for _ in range(_MOST_ROUNDS):
        certain = _certain(opened)
        if not certain:
            break
        after = check(pack, overlays=_mended_texts(texts, certain))
        clashes = {
            (span.file, span.line)
            for clash in after.diagnostics
            if clash.code.startswith("duplicate") and clash not in opened.diagnostics
            for span in (clash.span, *(span for span, _ in clash.related))
        }
        safe = [
            each
            for each in certain
            if each.code == "missing-space" or (each.span.file, each.span.line) not in clashes
        ]
        if not safe:
            break
        texts = _mended_texts(texts, safe)
        opened = after if safe == certain else check(pack, overlays=texts)
        mended += safe
    for path, text in texts.items():
        rewrite(path, text)
    return mended


def _certain(pack: Pack) -> list[Diagnostic]:
    own = set(map(str, pack.own_files))
    fixes = {each.fix: each for each in pack.diagnostics if each.fix and each.fix.certain}
    chosen = []
    reached = ("", 0, 0)
    for fix in sorted(fixes, key=lambda fix: fix.span):
        span = fix.span
        if span.file in own and (span.file, span.line, span.column) >= reached:
            chosen.append(fixes[fix])
            reached = span.file, span.end_line, span.end_column
    return chosen


def _mended_texts(texts: dict[Path, str], mistakes: list[Diagnostic]) -> dict[Path, str]:
    fixes = defaultdict(list)
    for fix in filter(None, (mistake.fix for mistake in mistakes)):
        fixes[Path(fix.span.file)].append(fix)
    return texts | {path: with_fixes(texts.get(path) or file_text(path), fixes[path]) for path in fixes}
