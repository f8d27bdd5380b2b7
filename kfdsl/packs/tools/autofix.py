"""The repairs that are certain, made in place. All else in a file stays as it is, byte for byte."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from kfdsl.packs.load import Pack, open_pack
from kfdsl.support.diagnostics import Diagnostic
from kfdsl.yamlio.atomic_write import rewrite_all
from kfdsl.yamlio.editing.fixes import with_fixes
from kfdsl.yamlio.encoding import file_text

_MOST_ROUNDS = 20


def repair(pack: str | Path, check: Callable[..., Pack] = open_pack) -> list[Diagnostic]:
    """Mend the pack's own files, and give the mistakes mended. Raises PackError if saving fails."""
    texts, mended = repaired(pack, {}, check)
    rewrite_all(texts)
    return mended


def repaired(
    pack: str | Path, texts: dict[Path, str], check: Callable[..., Pack] = open_pack
) -> tuple[dict[Path, str], list[Diagnostic]]:
    """The unsaved `texts` and each file that needs a repair, as mended, and the mistakes mended.

    A repair can uncover another mistake, so this goes round until none is left that is certain.
    """
    opened = check(pack, overlays=texts)
    mended: list[Diagnostic] = []
    for _ in range(_MOST_ROUNDS):
        certain = _certain(opened)
        if not certain:
            break
        after = check(pack, overlays=_mended_texts(texts, certain))
        # Respelling a key must not make it a duplicate of another.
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
    return texts, mended


def _certain(pack: Pack) -> list[Diagnostic]:
    """The mistakes in the pack's own files whose repairs are certain and do not overlap."""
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
