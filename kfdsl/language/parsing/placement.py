"""Refuses a construct in a sentence where it could have no meaning, such as a die in a score line."""

from kfdsl.language.ast.abilities import Action, Occasion, Timing, Trigger
from kfdsl.language.ast.base import BaseEffect, Construct
from kfdsl.language.ast.control import If
from kfdsl.language.ast.footprint import Fact
from kfdsl.language.ast.items import DiscardThis, SwapBoat
from kfdsl.language.ast.village_effects import TransportMore
from kfdsl.language.parsing.ast_builder import Reader

_WITH_WORKERS = (
    Occasion.USE, Occasion.RIVAL_USE, Occasion.VILLAGE_USE, Occasion.RIVAL_VILLAGE_USE, Occasion.OWN_USE,
    Occasion.BID, Occasion.WIN_BID,
)  # fmt: skip


def check_placement(reader: Reader, sentence: Construct) -> None:
    has_use = isinstance(sentence, BaseEffect) or (
        isinstance(sentence, Trigger) and sentence.occasion in _WITH_WORKERS
    )
    if not has_use and (part := _reading(sentence, Fact.USE)):
        help = 'write it in a "use", or in a trigger such as "on use do ..."'
        reader.refuse("no-use", "this speaks of a use, and none is going on here", help, part)
    if not reader.on_tile:
        # Inside `each field` there is a "here", but still no card or boat.
        for own in (part for part in sentence.walk() if isinstance(part, DiscardThis | SwapBoat)):
            message = "this speaks of a card or a boat, and this sentence is on none"
            reader.refuse("no-tile", message, "move the sentence to one", own)
    if Fact.CHANCE in sentence.footprint.reads:
        _check_dice(reader, sentence, may_roll=False)
    if not (isinstance(sentence, Action) and sentence.timing is Timing.TRANSPORT):
        for more in sentence.walk():
            if isinstance(more, TransportMore):
                help = 'write it inside "while transporting (...)", or leave "more" out'
                reader.refuse("no-transport", "no transport is open here", help, more)


def _reading(construct: Construct, fact: Fact) -> Construct | None:
    if fact not in construct.footprint.reads:
        return None
    return next(part for part in construct.walk() if fact in part.own.reads)


def _check_dice(reader: Reader, construct: Construct, may_roll: bool) -> None:
    """Refuse a misplaced die. Whether a price can be paid has to be known before any is rolled."""
    if isinstance(construct, BaseEffect):
        guards_a_price = isinstance(construct, If) and construct.may_be_blocked
        may_roll = not construct.own.costs and not guards_a_price
    if Fact.CHANCE in construct.own.reads and not may_roll:
        message = "a die is rolled only in an effect, and never in a price or a condition on one"
        reader.refuse("misplaced-roll", message, "write a number", construct)
    for part in construct.parts():
        _check_dice(reader, part, may_roll)
