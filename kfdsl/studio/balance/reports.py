"""The last study's report, kept with the saves. Its last line says when it was made, and of which rules."""

import re
from datetime import UTC, datetime
from pathlib import Path

from kfdsl.language.ruleset import Ruleset
from kfdsl.packs.tools.export import resolved
from kfdsl.studio.payloads import Json
from kfdsl.support.fingerprints import fingerprint
from kfdsl.yamlio.atomic_write import write_atomically

_LAST_LINE = re.compile(rb"<!-- made at (\S+) of the rules (\w+) -->\s*\Z")


def rules_fingerprint(rules: Ruleset) -> str:
    """A digest of what the pack says, without its comments and its layout."""
    return fingerprint(resolved(rules))


def write_report(path: Path, html: str, rules: Ruleset) -> None:
    last_line = f"<!-- made at {datetime.now(UTC).isoformat()} of the rules {rules_fingerprint(rules)} -->"
    write_atomically(path, f"{html}\n{last_line}\n".encode("utf-8", "replace"))


def report_facts(path: Path) -> Json | None:
    """When the report was made and of which rules. One that an early release stored says neither."""
    if not path.is_file():
        return None
    if found := _LAST_LINE.search(path.read_bytes()):
        return {"time": found[1].decode(errors="replace"), "fingerprint": found[2].decode()}
    return {"time": datetime.fromtimestamp(path.stat().st_mtime, UTC).isoformat(), "fingerprint": None}
