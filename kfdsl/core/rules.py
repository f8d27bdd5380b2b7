"""The named rules: what a variant changes for everyone, and an ability for one player.

Every value is a whole number in play: a word is its place in `words`, and a set of kinds is a bit mask.
"""

from dataclasses import dataclass
from enum import Enum


class RuleType(Enum):
    NUMBER = "a number"
    WORD = "a word"
    KINDS = "pieces, or none"


@dataclass(frozen=True, slots=True)
class Rule:
    index: int
    id: str
    meaning: str
    type: RuleType
    default: int
    words: tuple[str, ...] = ()


RULES: dict[str, Rule] = {}
_FLAG = ("false", "true")


def _rule(id: str, meaning: str, default: int | str | None, words: tuple[str, ...] = ()) -> int:
    if isinstance(default, str):
        rule = Rule(len(RULES), id, meaning, RuleType.WORD, words.index(default), words)
    else:
        rule = Rule(len(RULES), id, meaning, RuleType.KINDS if default is None else RuleType.NUMBER, default or 0)
    RULES[id] = rule
    return rule.index


BID_LOSERS = _rule("bid.losers", "what becomes of losing bids when they are settled", "lost", ("lost", "returned"))
BID_RECOLOUR = _rule("bid.recolour", "the colours that may be outbid in another colour", None)
USE_FIRST_MAX = _rule("use.first_max", "the most workers in a tile's first use of a season", 3)
USE_MAX = _rule("use.max", "the most workers on a tile in a season", 6)
USE_TIMES = _rule("use.times", "the most uses of a tile in a season", 99)
USE_MIXED = _rule("use.mixed", "whether a tile that has a colour takes workers of any colours", "false", _FLAG)
TRANSPORT_OVER = _rule("transport.over", "the edges that transport crosses", "road", ("road", "water", "any"))
TRANSPORT_FACTOR = _rule("transport.factor", "the multiplier of every transport number", 1)
UPGRADE_FACTOR = _rule("upgrade.factor", "the multiplier of every upgrade number that is not free", 1)
UPGRADE_DISCOUNT = _rule("upgrade.discount", "the resources waived from an upgrade's cost, the payer's choice", 0)
BUILD_MATCH_EDGES = _rule("build.match_edges", "whether touching edges must agree", "true", _FLAG)
SCREEN_OPEN = _rule("screen.open", "whether rivals see behind the screen", "false", _FLAG)
SCORE_ALLOCATION = _rule("score.allocation", "how pieces go to scoring tiles at the end", "best", ("best", "by_hand"))
