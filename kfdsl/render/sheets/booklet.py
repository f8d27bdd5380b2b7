"""The pages of text that go with printed tiles: a key to the pictures, and each tile in English."""

from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, Spacer

from kfdsl.language.ast.goods import Manner
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.render.drawing.palette import POINTS, WHITE
from kfdsl.render.drawing.pdf import paint
from kfdsl.render.sheets.paragraphs import Paragraph, Phrase
from kfdsl.render.tile import pictograms
from kfdsl.render.tile.looks import Appearance, looks_of
from kfdsl.render.tile.signs import Sign, shield, token, words
from kfdsl.render.tile.tiles import RAISED, rank_sign
from kfdsl.support.spelling import default_name, spoken
from kfdsl.text.tiles import describe, facts

_SIGN_SCALE = 0.46
_SIGN_ROOM = 11 * mm


def booklet(rules: Ruleset, tiles: Sequence[Tile], changes: Sequence[str]) -> Iterator[Flowable]:
    yield _heading(rules.name, 18)
    if rules.note:
        yield Paragraph(Phrase(rules.note), space=6)
    if changes:
        yield _heading("What changes besides the tiles")
        yield from (Paragraph(Phrase(change), space=3) for change in changes)
    for deck in rules.decks:
        if own := [tile for tile in tiles if tile.deck == deck.index]:
            yield KeepTogether([_heading(default_name(deck.id)), *_entry(rules, own[0])])
            yield from (KeepTogether(list(_entry(rules, tile))) for tile in own[1:])
    key = [_KeyEntry(sign, meaning) for sign, meaning in _key(rules)]
    yield KeepTogether([_heading("Reading the pictures"), Spacer(1, 2), *key[:3]])
    yield from key[3:]


def _heading(text: str, size: float = 13) -> Paragraph:
    return Paragraph(Phrase(text, "Bold"), size=size, colour=POINTS, space=12)


def _entry(rules: Ruleset, tile: Tile) -> Iterator[Flowable]:
    yield Paragraph(Phrase(tile.name, "Bold"), size=11, space=5)
    told = [fact for fact in facts(rules, tile) if fact.field[0] not in ("deck", "roads", "water")]
    for line in (*describe(rules, tile), *told):
        yield Paragraph(Phrase(f"{line.label}:", "Bold"), Phrase(f"{line.english}."))
    if tile.note:
        yield Paragraph(Phrase(tile.note, "It"))


def _key(rules: Ruleset) -> Iterator[tuple[Sign, str]]:
    looks = looks_of(rules)
    for id, look in looks.pieces.items():
        name = rules.pieces.names[id]
        yield token(look), name.nouns if name.is_family else name.noun
    for id, look in looks.decks.items():
        yield token(look), f"the {spoken(id)} deck"
    for manner, meaning in (
        (Manner.RANDOM, "drawn at random"),
        (Manner.ANY, "any kinds, mixed as you like"),
        (Manner.SAME, "all of one kind, which you choose"),
    ):
        yield token(Appearance("disc", WHITE), pictograms.MARKS[manner]), meaning
    yield from (
        (pictograms.HERE, "on or from this tile"),
        (pictograms.ARROW, "pay what is before it to get what follows"),
        (pictograms.THEN, "and then"),
        (pictograms.OR, "or: you choose"),
        (pictograms.CART, "transport resources up to this many steps"),
        (pictograms.HOUSE, "upgrade up to this many tiles"),
        (RAISED, "the cost of upgrading this tile, and what it becomes"),
        (rank_sign(1), "the order in which the winners of these tiles take their boats"),
        (pictograms.BOLT, "happens by itself for the tile's owner"),
        (shield("3"), "points at the end of the game"),
        (shield("+3"), "points gained at once"),
        (words("per")[0], "uses up the pieces that it scores; “for each” does not"),
        (words("#")[0], "the number of"),
    )


class _KeyEntry(Flowable):
    """A sign, with its meaning beside it."""

    def __init__(self, sign: Sign, meaning: str) -> None:
        super().__init__()
        self._sign, self._meaning = sign, Paragraph(Phrase(meaning))

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, self._meaning.wrap(aW - _SIGN_ROOM, aH)[1] + 4
        return self.width, self.height

    def draw(self) -> None:
        paint(self.canv, self._sign.drawing, _SIGN_ROOM / 2 - 2, self.height / 2, _SIGN_SCALE)
        self._meaning.drawOn(self.canv, _SIGN_ROOM, 1.5)
