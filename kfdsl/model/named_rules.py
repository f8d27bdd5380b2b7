"""The named rules: what a variant changes for everyone, and an ability for one player.

Every value is a whole number in play: a word is its place in `words`, and a set of kinds is a bit mask.
"""

from dataclasses import dataclass
from enum import Enum
from typing import Final


class RuleType(Enum):
    NUMBER = "a number"
    WORD = "a word"
    KINDS = "pieces, or none"


@dataclass(frozen=True, slots=True)
class Rule:
    """A named rule or number. `sayings` give each of its words in plain English."""

    index: int
    id: str
    meaning: str
    type: RuleType
    default: int
    words: tuple[str, ...] = ()
    sayings: tuple[str, ...] = ()
    factor_on: str = ""  # what it multiplies, if it is a factor


RULES: dict[str, Rule] = {}
NO_LIMIT: Final = 1_000_000
"""The default of a limit that the usual game lacks. Any value from here up means the same."""


def _number(id: str, meaning: str, default: int, type: RuleType = RuleType.NUMBER) -> int:
    RULES[id] = Rule(len(RULES), id, meaning, type, default)
    return RULES[id].index


def _factor(id: str, numbers: str) -> int:
    RULES[id] = Rule(len(RULES), id, f"the factor on {numbers}", RuleType.NUMBER, 1, factor_on=numbers)
    return RULES[id].index


def _word(id: str, meaning: str, default: str, **sayings: str) -> int:
    words = tuple(sayings)
    RULES[id] = Rule(
        len(RULES), id, meaning, RuleType.WORD, words.index(default), words, tuple(sayings.values())
    )
    return RULES[id].index


BID_LOSERS: Final = _word(
    "bid.losers",
    "what becomes of losing bids",
    "lost",
    lost="losing bids go to their pools",
    returned="losing bids go back behind the screen",
)
BID_RECOLOUR: Final = _number(
    "bid.recolour", "the bids that may be outbid in another colour", 0, RuleType.KINDS
)
USE_FIRST_MAX: Final = _number("use.first_max", "the limit on workers in a tile's first use of a season", 3)
USE_MAX: Final = _number("use.max", "the limit on workers on a tile in a season", 6)
USE_TIMES: Final = _number("use.times", "the limit on uses of a tile in a season", 99)
USE_MIXED: Final = _word(
    "use.mixed",
    "whether a tile that has a colour takes workers of any colours",
    "false",
    false="a use keeps to the tile's colour",
    true="a tile that has a colour can be used with any mix of colours",
)
TRANSPORT_OVER: Final = _word(
    "transport.over",
    "what transport crosses",
    "road",
    road="transport follows roads",
    water="transport follows water, not roads",
    any="transport crosses any edge",
)
TRANSPORT_FACTOR: Final = _factor("transport.factor", "every transport number")
UPGRADE_FACTOR: Final = _factor("upgrade.factor", "every upgrade number that is not free")
UPGRADE_DISCOUNT: Final = _number(
    "upgrade.discount", "the number of resources waived from an upgrade's cost", 0
)
BUILD_MATCH_EDGES: Final = _word(
    "build.match_edges",
    "whether touching edges must agree",
    "true",
    false="tiles are placed without matching edges",
    true="touching edges must agree",
)
SCREEN_OPEN: Final = _word(
    "screen.open",
    "whether rivals see behind the screen",
    "false",
    false="what is behind the screen is hidden",
    true="what is behind the screen is open for all to see",
)
SCORE_ALLOCATION: Final = _word(
    "score.allocation",
    "how pieces go to scoring tiles at the end",
    "best",
    best="pieces are allocated for the best score",
    by_hand="pieces are allocated by hand",
)
TRANSPORT_EXTRA: Final = _number("transport.extra", "the bonus on every transport number", 0)
UPGRADE_EXTRA: Final = _number("upgrade.extra", "the bonus on every paid upgrade number", 0)
SCORE_FACTOR: Final = _factor("score.factor", "the fixed score")
USE_COLOUR: Final = _number("use.colour", "the only uses allowed", 0, RuleType.KINDS)
FIELD_MIXED: Final = _word(
    "field.mixed",
    "whether kinds may share a field",
    "false",
    false="a field holds one kind",
    true="kinds may share a field",
)
PRODUCE_ANYWHERE: Final = _word(
    "produce.anywhere",
    "where goods from outside the village land",
    "false",
    false="goods from outside the village land on the home",
    true="goods from outside the village may land on any of its tiles",
)
PAY_OUTBID: Final = _word(
    "pay.outbid",
    "whether outbid workers can pay a price",
    "false",
    false="workers are paid from behind the screen",
    true="a price in workers may be paid with a whole group of outbid workers",
)
BID_PAID: Final = _word(
    "bid.paid",
    "when the winning bids for turn-order tiles go to their pools",
    "after_boats",
    after_boats="turn-order tiles are paid for after the boats are taken",
    before_boats="turn-order tiles are paid for before the boats are taken",
)
MARKER_SCORES: Final = _word(
    "marker.scores",
    "whether a marker that nobody bid for can score",
    "always",
    always="the marker scores for whoever holds it",
    if_won="the marker scores only for a player who won it",
)
BID_MIN: Final = _number("bid.min", "the least number of workers in a bid", 1)
BID_MAX: Final = _number("bid.max", "the limit on workers in a bid", NO_LIMIT)
BID_EXTRA: Final = _number("bid.extra", "the bonus on a bid's strength", 0)
BID_RAISE: Final = _number("bid.raise", "the margin by which a bid's strength must pass the leader's", 1)
BID_TERMS: Final = (BID_MIN, BID_MAX, BID_EXTRA, BID_RAISE)
BID_MOVABLE: Final = _word(
    "bid.movable",
    "whether outbid workers may go elsewhere",
    "true",
    false="outbid workers stay where they are, though they can be added to",
    true="outbid workers may go elsewhere",
)
USE_WHO: Final = _word(
    "use.who",
    "who may use a tile",
    "anyone",
    anyone="anyone may use a tile",
    owner="only a tile's owner may use it",
    rivals="a tile's owner may not use it",
)
PASS_FINAL: Final = _word(
    "pass.final",
    "whether a pass ends a player's turns for the season",
    "false",
    false="a player may act again after a pass",
    true="a pass ends a player's turns for the season",
)
SCORE_MAX: Final = _number("score.max", "the limit on the points that one tile scores at the end", NO_LIMIT)
BID_PRICE: Final = _word(
    "bid.price",
    "what a winning bid costs",
    "whole",
    whole="the winner pays the whole bid",
    least="the winner pays only the least bid that would have won, and takes back the rest",
)
BID_UNSOLD: Final = _word(
    "bid.unsold",
    "what becomes of a tile without a bid",
    "leaves",
    leaves="a tile without a bid leaves the game",
    stays="a tile without a bid stays on offer",
)


def named_number(position: int, id: str) -> Rule:
    """A number that a pack names is a rule of its own making, and is numbered after these."""
    return Rule(len(RULES) + position, id, f'the number "{id.replace("_", " ")}"', RuleType.NUMBER, 0)
