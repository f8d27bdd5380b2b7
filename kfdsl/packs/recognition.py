"""Whether a text is meant as part of a pack. It is judged line by line, so that it may have mistakes."""

import json
import re
from contextlib import suppress

from kfdsl.model.named_rules import RULES
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.models import PackForm
from kfdsl.support.spelling import closest, identifier
from kfdsl.yamlio.composer import IGNORED_PREFIX

_TOP_KEY = re.compile(r"""^["']?(\w[\w -]{0,60}?)["']? *:""", re.MULTILINE)
_ONLY_IN_PACKS = {
    "tiles", "change", "pieces", "families", "decks", "seasons", "routines", "abilities", "season_order",
    "tiebreak",
}  # fmt: skip
_ALSO_IN_OTHER_TOOLS = {"extends", "roles", "rules", "params", "setup", "score", "tests", "remove"}
_FIRST_PARENT = re.compile(r"""\bextends["']? *:[\s\["'-]*([^\s,\]"'#]+)""", re.IGNORECASE)
_SHAPE_OF_ANOTHER_TOOL = re.compile(
    r"^(?:(?:roles|rules|tests|params):\s*[-\[]|extends:\s+\w+:\s)", re.MULTILINE
)
_RULE_GROUPS = "|".join(sorted({name.split(".")[0] for name in RULES}))
_NAMES_A_RULE = re.compile(rf"(?<![\w-])(?:{_RULE_GROUPS})(?:\.\w|\s*:)", re.IGNORECASE)


def top_keys(text: str) -> set[str]:
    text = text.lstrip("\ufeff")
    keys = _TOP_KEY.findall(text)
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            keys = list(json.loads(text))
    return {key for key in map(identifier, keys) if not key.startswith(IGNORED_PREFIX)}


def first_parent(text: str) -> str:
    found = _FIRST_PARENT.search(text)
    return found[1] if found else ""


def looks_like_a_pack(text: str, file_name: str) -> bool:
    """Whether its keys are a pack's. `extends` or `rules` alone proves nothing, as linters have them too."""
    keys = top_keys(text)
    if keys & _ONLY_IN_PACKS:
        return True
    if not keys & _ALSO_IN_OTHER_TOOLS:
        return False
    if "extends" in keys and closest(identifier(first_parent(text)), list(shipped_packs())):
        return True
    if file_name.startswith(".") or _SHAPE_OF_ANOTHER_TOOL.search(text):
        return False
    known = PackForm.key_names()
    if any(key not in known and not closest(key, known) for key in keys):
        return False
    return "rules" not in keys or bool(_NAMES_A_RULE.search(text))
