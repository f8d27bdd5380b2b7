"""Abilities: what a tile does for its owner without being used."""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING

from kfdsl.language.ast.base import BaseAbility
from kfdsl.language.ast.expressions import multiply
from kfdsl.language.ast.goods import Kinds
from kfdsl.model.named_rules import Rule
from kfdsl.model.pieces import mask_of
from kfdsl.support.derived import derived

if TYPE_CHECKING:
    from kfdsl.language.ast.unions import Effect, Expression, TileFilter

_STAGES = {"=": 0, "+=": 1, "-=": 1, "*=": 2}


class RuleChange(BaseAbility):
    """Changes a rule or a named number for the owner. Of several changes, `=` comes first, then `+=` and
    `-=`, then `*=`, wherever they come from. With `here`, it holds instead for anyone who acts on this tile,
    or on the tile that this is attached to. It then changes that tile's numbers and points, and not those of
    its attachments.

    Example: rule transport.factor *= 2
    """

    rule: Rule
    sign: str
    value: Expression
    here: bool = False

    @property
    def stage(self) -> int:
        return _STAGES[self.sign]

    def applied(self, value: int, operand: int) -> int:
        if self.sign == "*=":
            return multiply(value, operand)
        return {"=": operand, "+=": value + operand, "-=": value - operand}[self.sign]


class When(StrEnum):
    PAYING = "paying"
    UPGRADING = "upgrading"
    SCORING = "scoring"
    BIDDING = "bidding"
    USING = "using"


class StandIn(BaseAbility):
    """Lets one piece be used as another when `paying` a price, `upgrading` or `scoring`. When `bidding` or
    `using`, a worker can join those of the tile's colour. If A counts as B and B as C, that does not make A
    count as C. `or` names several things that it counts as, and `any animal` is every family that is kept in
    fields. `but not here` keeps it from score lines with `here`.

    Example: gold counts as any resource when upgrading or scoring
    """

    piece: Kinds
    meant: tuple[Kinds, ...]
    whens: tuple[When, ...]
    skips_here: bool = False

    @derived
    def meant_mask(self) -> int:
        return mask_of(kind for kinds in self.meant for kind in kinds.kinds)


class Occasion(StrEnum):
    WIN = "win"
    USE = "use"
    RIVAL_USE = "rival use"
    UPGRADE = "upgrade"
    TAKE_BOAT = "take boat"
    PRODUCE = "produce"
    OUTBID = "outbid"
    SEASON_START = "season start"
    SEASON_END = "season end"
    WIN_BID = "win bid"
    TAKE_THIS_CARGO = "take this cargo"
    VILLAGE_USE = "use of a tile"
    RIVAL_VILLAGE_USE = "rival use of a tile"
    OWN_USE = "your use of a tile"
    VILLAGE_UPGRADE = "upgrade of a tile"
    BID = "bid"
    PASS = "pass"
    BUILD = "build"


class Trigger(BaseAbility):
    """The owner carries out the effect, once per event, when what caused it has finished. `win`, `use`,
    `rival use` and `upgrade` concern this tile (in a pack's own abilities, any tile of the player's), and
    `use` is the owner's own. `bid`, `pass`, `build` (placing any tile), `take boat`, `produce iron` and
    `outbid` concern the owner. `season start` comes just before the turns, and `season end` after the last
    step. `win bid` also fires for the winner of a turn-order tile, in any season, as they come to take a
    boat. `take this cargo` is for whoever empties this boat. `use of a tile where ...` is anyone's use of
    such a tile in the owner's village, `rival use of a tile` a rival's, and `your use of a tile` the owner's
    use of a tile anywhere. `upgrade of a tile` is any upgrade of the owner's. With `once a season` at the
    end, only the first event counts. What a trigger does fires no trigger, except the `on win` of a card or
    an attachment that it brings.

    Example: on take boat do produce 2 random workers
    """

    occasion: Occasion
    kinds: Kinds | None
    effect: Effect
    on_tile: bool
    filter: TileFilter | None = None
    is_once_a_season: bool = False


class Timing(StrEnum):
    TURN = "in your turn"
    TRANSPORT = "while transporting"


class Action(BaseAbility):
    """Something that the owner may do with the move `do`, `in your turn` before they bid, use or pass, or
    `while transporting`. It starts with a price, unless it ends with `once a season` or `at most N times a
    season`. If it could go on for ever it needs one of those, or `at most N times`, which counts for one turn
    or one transport. Nobody takes more than 100 actions in a row. A transport that an action opens inside
    another allows none.

    Example: in your turn (pay 2 wood then produce 1 saw)
    """

    timing: Timing
    effect: Effect
    limit: Expression | None
    is_for_a_season: bool = False  # the limit is
