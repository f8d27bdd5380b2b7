"""How a decision is shown. The terminal and the browser can draw any decision from this alone."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from kfdsl.model.pieces import Goods


class Form(StrEnum):
    """A page that has no nicer way to ask one of these shows a button for each move."""

    BUTTONS = "other"
    TURN = "turn"
    TRANSPORT = "transport"
    UPGRADE = "upgrade"
    BOAT = "boat"
    BUILD = "build"
    DRAFT = "draft"
    OFFER = "offer"
    ASSIGN = "assign"
    PLACE = "place"  # a tile or a field
    CARD = "card"


class Focus(Enum):
    """What the player needs to see in order to decide."""

    TABLE = auto()
    BOATS = auto()
    VILLAGE = auto()
    SECRETS = auto()


class Presentation(NamedTuple):
    heading: str
    hint: str
    form: Form = Form.BUTTONS
    focus: Focus = Focus.VILLAGE


class Caption(NamedTuple):
    """The words on a move's button, and the pieces to draw beside them."""

    label: str
    goods: Goods = ()
