"""The pages of text that go with printed tiles: a variant's rules sheet, each tile in English and a key."""

import re
from collections.abc import Iterator, Sequence

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, PageBreak, Spacer

from kfdsl.language.ast.goods import Manner
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.sorts import Sort
from kfdsl.packs.tools.rules_sheet import Passage, for_everyone, rules_sheet
from kfdsl.render.drawing.palette import POINTS, WHITE
from kfdsl.render.drawing.pdf import paint
from kfdsl.render.drawing.shapes import Drawing, Group, Label, VectorPath
from kfdsl.render.sheets.paragraphs import Paragraph, WeightedText
from kfdsl.render.tile import symbols
from kfdsl.render.tile.looks import Appearance, looks_of
from kfdsl.render.tile.signs import MINUS, TIMES, Sign, joined, lettered, shield, token, words
from kfdsl.render.tile.tiles import rank_sign
from kfdsl.support.spelling import default_name, spoken
from kfdsl.text.tiles import describe, facts

_SIGN_SCALE = 0.46
_SIGN_ROOM = 11 * mm


def booklet(
    rules: Ruleset, tiles: Sequence[Tile], parent: Ruleset | None, printed: Drawing
) -> Iterator[Flowable]:
    """The pages of text. With a `parent` the rules sheet is first, on its own, with the new tiles."""
    if parent:
        for number, section in enumerate(rules_sheet(parent, rules)):
            first, *rest = map(_passage, section.passages)
            yield KeepTogether([_heading(section.heading, 13 if number else 18), first])
            yield from rest
        tiles = [
            tile for tile in tiles if tile.id in parent.tile_ids or any(side.text for side in tile.sides)
        ]
        yield from [PageBreak()] if tiles else []
    else:
        yield _heading(rules.name, 18)
        yield from (
            Paragraph(WeightedText(text), space=3) for text in (rules.note, *for_everyone(rules)) if text
        )
    for deck in rules.decks:
        if own := [tile for tile in tiles if tile.deck == deck.index]:
            yield KeepTogether([_heading(default_name(deck.id)), *_entry(rules, own[0])])
            yield from (KeepTogether(list(_entry(rules, tile))) for tile in own[1:])
    shown = set(_strokes(printed)) | set(_strokes(_marked(Manner.NAMED).drawing))
    key = [
        _KeyEntry(sign, meaning) for sign, meaning in _key(rules) if shown.issuperset(_strokes(sign.drawing))
    ]
    if key:
        yield KeepTogether([_heading("Reading the pictures"), Spacer(1, 2), *key[:3]])
        yield from key[3:]


def _passage(passage: Passage) -> Paragraph:
    subject = [WeightedText(f"{passage.subject}.", "Bold")] if passage.subject else []
    return Paragraph(*subject, WeightedText(passage.text), space=3)


def _heading(text: str, size: float = 13) -> Paragraph:
    return Paragraph(WeightedText(text, "Bold"), size=size, colour=POINTS, space=12)


def _entry(rules: Ruleset, tile: Tile) -> Iterator[Flowable]:
    yield Paragraph(WeightedText(tile.name, "Bold"), size=11, space=5)
    told = [fact for fact in facts(rules, tile) if fact.field[0] not in ("deck", "roads", "water")]
    for line in (*describe(rules, tile), *told):
        if line.field[-1] != "text":
            yield Paragraph(WeightedText(f"{line.label}:", "Bold"), WeightedText(f"{line.english}."))
    # With no English label before it, a side's own text runs in its own direction.
    yield from (
        Paragraph(WeightedText(text)) for text in dict.fromkeys(side.text for side in tile.sides) if text
    )
    if tile.note:
        yield Paragraph(WeightedText(tile.note, "It"))


def _key(rules: Ruleset) -> Iterator[tuple[Sign, str]]:
    looks = looks_of(rules)
    for id, look in looks.pieces.items():
        name = rules.pieces.names[id]
        yield token(look), name.nouns if name.is_family else name.noun
    for deck in rules.decks:
        id = spoken(deck.id)
        yield (
            token(looks.decks[deck.id]),
            f"the {id} deck" if deck.sort is Sort.TILE else f"{id} ({deck.sort})",
        )
    for manner, meaning in (
        (Manner.RANDOM, "drawn at random"),
        (Manner.ANY, "any kinds, mixed as you like"),
        (Manner.SAME, "all of one kind, which you choose"),
        (Manner.DIFFERENT, "each of a different kind"),
    ):
        yield _marked(manner), meaning
    yield from (
        (symbols.HERE, "on or from this tile"),
        (symbols.ARROW, "pay what is before it to get what follows"),
        (symbols.THEN, "and then"),
        (symbols.OR, "or: you choose"),
        (
            symbols.CART,
            f"transport resources{' or animals' * bool(rules.pieces.in_fields)} up to this many steps",
        ),
        (symbols.HOUSE, "upgrade up to this many tiles"),
        (symbols.RAISED, "the cost of upgrading this tile, and what it becomes"),
        (rank_sign(1), "the order in which the winners of these tiles take their boats"),
        (symbols.BOLT, "happens by itself for the tile's owner"),
        (shield(), "points"),
        (shield("3"), "points at the end of the game"),
        (shield("+3"), "points gained at once"),
        (words("per")[0], "uses up the pieces that it scores; “for each” does not"),
        (symbols.FIELD, "a field: grass that no road or river divides, across any number of tiles"),
        (joined(words("once for"), 4), "uses up one set of these pieces; a card that scores so is finished"),
        (symbols.DISCARD, "discard this card"),
        (symbols.DIE, "roll a die for this number"),
        (symbols.BOUGHT, "the cost of this attachment, which also takes one upgrade"),
        (joined([shield(), lettered(f"{TIMES}2")]), "multiplies a tile's fixed points"),
    )


def _strokes(drawing: Drawing) -> Iterator[object]:
    """The shapes and words by which a sign is known on a face, whatever its figures are."""
    match drawing:
        case Group(parts):
            for part in parts:
                yield from _strokes(part)
        case Label(text):
            yield re.sub(f"{MINUS}?[0-9]+", "0", text)
        case VectorPath(path, fill):
            yield path, fill


def _marked(manner: Manner) -> Sign:
    return token(Appearance("disc", WHITE), symbols.MARKS[manner])


class _KeyEntry(Flowable):
    def __init__(self, sign: Sign, meaning: str) -> None:
        super().__init__()
        self._sign, self._meaning = sign, Paragraph(WeightedText(meaning))

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, self._meaning.wrap(aW - _SIGN_ROOM, aH)[1] + 4
        return self.width, self.height

    def draw(self) -> None:
        scale = min(_SIGN_SCALE, (_SIGN_ROOM - 6) / self._sign.width)
        paint(self.canv, self._sign.drawing, _SIGN_ROOM / 2 - 2, self.height / 2, scale)
        self._meaning.drawOn(self.canv, _SIGN_ROOM, 1.5)
