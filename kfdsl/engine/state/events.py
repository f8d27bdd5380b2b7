"""What happened in a game, for whoever narrates or measures it."""

from enum import Enum, auto
from typing import NamedTuple

from kfdsl.language.ast.unions import Effect
from kfdsl.model.pieces import Goods


class EventKind(Enum):
    SEASON = auto()  # season `number` begins
    HOME = auto()  # `seat` is dealt `tile`
    OFFER = auto()  # `tile` comes up for bidding
    LOAD = auto()  # the boat `tile` now carries `goods`
    USE = auto()  # `seat` puts the workers `goods` on `tile`
    PRODUCE = auto()  # `seat` gets `goods` from the pools; `number` is 1 if they stay on `tile`
    PAY = auto()  # `seat` gives up `goods`
    TAKE = auto()  # `seat` takes `goods` from `tile`, or from the seat `rival`
    GAIN = auto()  # `seat` gains `number` points
    UPGRADE = auto()  # `seat` upgrades `tile` for `goods`
    DOWNGRADE = auto()  # `tile`, which is `seat`'s, turns back to its front
    LOSE = auto()  # the bid `goods` of `seat` on `tile` loses; `number` is 1 if it comes back
    WIN = auto()  # `seat` wins `tile` with the bid `goods`, or by an effect if there are none
    COLLECT = auto()  # `seat` gets the workers `goods` that stood on `tile`
    CARGO = auto()  # `seat` takes `goods` from the boat `tile`
    KEEP = auto()  # `seat` keeps the boat or turn-order `tile`
    MARKER = auto()  # `seat` becomes the start player
    PLACE = auto()  # `seat` builds `tile`
    DISCARD = auto()  # `tile` leaves the game; `seat` could not place it, or is -1
    ENTER = auto()  # the animals `goods` of `seat` enter the field `number`, or leave play if that is -1
    LAND = auto()  # `seat` puts `goods` on the `tile` that they chose
    ROLL = auto()  # `seat` rolls `number`
    OPEN = auto()  # the card `tile` is laid in the open row
    CARD = auto()  # `seat` gets the card `tile`
    DISCARD_CARD = auto()  # `seat` gives up the card `tile`
    ATTACH = auto()  # `seat` fixes the attachment `number` to `tile`, for `goods`
    LOAD_ITEM = auto()  # the boat `tile` gets one card or attachment of the deck `number`
    SWAP = auto()  # `seat` swaps the boat `tile` for the boat `number`
    RETURN = auto()  # the bid `goods` of `seat`, which may be NEUTRAL, goes back from `tile`
    NEUTRAL_BID = auto()  # the neutral bid on `tile` is now `goods`
    NEUTRAL_WIN = auto()  # the neutral bid wins `tile`, which leaves the game
    REMOVE = auto()  # an effect takes `tile` out of the game, and from `seat` unless that is -1
    SETTLE = auto()  # the bids of season `number` are about to be settled
    CAUSE = auto()  # what follows is caused by tile `number`, or by the pack's `effect` if that is -1
    DRAW_TILE = auto()  # chance picks `tile` for an effect of `seat`


class Event(NamedTuple):
    """One thing that happened. The kinds of secret goods, and a secret card, are for `seat` and `rival`."""

    what: EventKind
    seat: int = -1
    tile: int = -1
    goods: Goods = ()
    number: int = 0
    rival: int = -1
    secret: bool = False
    effect: Effect | None = None
