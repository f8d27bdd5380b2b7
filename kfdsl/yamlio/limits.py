"""How much a pack may hold. Every figure is far above real use, and keeps a refusal quick."""

from typing import NoReturn

from kfdsl.model.pieces import MOST_PLAYERS
from kfdsl.support.diagnostics import Diagnostic, PackError, Span

FORMAT = 1
FILE_BYTES = 1_000_000
PACK_BYTES = 4_000_000
FILES = 200
NESTING = 30
VALUES = 100_000
EXTENDS_DEPTH = 20
PARENTS = 100
MISTAKES = 200
NAME_LETTERS = 60
NUMBER = 1_000_000
PIECES_OF_A_KIND = 1000
KINDS = 100
TILES = 2000
COPIES = 100
SEASONS = 50
STEPS = 500
SENTENCE_LETTERS = 200_000
NAMES = 200
LIST = 2000
NUMBERS_IN_A_LIST = 30
PLAYERS = MOST_PLAYERS
_LETTERS_PER_VALUE = 50


def too_large(message: str, span: Span, help: str = "") -> Diagnostic:
    return Diagnostic("too-large", message, span, help or "make it smaller")


def too_deep(span: Span) -> Diagnostic:
    return too_large(f"this is nested deeper than the limit of {NESTING} levels", span)


def refuse(message: str, span: Span) -> NoReturn:
    raise PackError([too_large(message, span)])


def extra_values(text: str) -> int:
    """How many further values a text counts as. Its commas may make it a list."""
    return len(text) // _LETTERS_PER_VALUE + text.count(",")


def check_size(depth: int, room: int, span: Span) -> None:
    """Raise PackError if the nesting is too deep, or if the `room` for further values has run out."""
    if depth > NESTING:
        raise PackError([too_deep(span)])
    if room < 0:
        refuse(f"there are more values than the limit of {VALUES:,}, counting each alias in full", span)
