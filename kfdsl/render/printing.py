"""Print-and-play sheets: each page of fronts is followed by its backs, and the English text comes last."""

from collections.abc import Collection, Iterator, Sequence
from io import BytesIO

from reportlab.lib.units import mm
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from kfdsl.core.pieces import Kind
from kfdsl.language.ruleset import Ruleset
from kfdsl.render.art import Art
from kfdsl.render.booklet import booklet
from kfdsl.render.lettering import printable, width_of
from kfdsl.render.looks import looks_of
from kfdsl.render.pages import COUNTER_SIZE, MARGIN, Card, Sheet, cards_of
from kfdsl.render.palette import INK, WHITE, mixed
from kfdsl.render.pdf import font, paint
from kfdsl.render.shapes import RADIUS, Drawing, Label, Point, Shape, hexagon, placed, rounded
from kfdsl.render.signs import ICON_SIZE, token
from kfdsl.render.tiles import reverse_drawing, tile_drawing

_BLEED = 2  # mm of colour around a back, for printers that shift one side
_TEXT_MARGIN, _GUTTER = 16 * mm, 8 * mm
_GREY = mixed(INK, WHITE, 0.45)


def tiles_pdf(
    rules: Ruleset,
    wanted: Collection[int],
    sheet: Sheet,
    art: Art,
    changes: Sequence[str] = (),
    pieces: Sequence[Kind] = (),
) -> bytes:
    """`wanted` are the indexes of tiles. `changes` head the text. Each of the `pieces` gets a counter."""
    cards = cards_of(rules, wanted)
    sides = [*_tile_sides(rules, cards, sheet, art), *_counter_sides(rules, pieces, sheet)]
    story = [part for side in sides for part in (side, PageBreak())]
    story[-1:-1] = [NextPageTemplate("text")] * bool(sides)
    faces = [face for card in cards for face in (card.front, card.other_face) if face]
    firsts = dict.fromkeys(face.index if face.copy_of is None else face.copy_of for face in faces)
    story += booklet(rules, [rules.tiles[index] for index in firsts], changes)
    file = BytesIO()
    BaseDocTemplate(
        file,
        pagesize=(sheet.width * mm, sheet.height * mm),
        pageTemplates=_templates(sheet)[0 if sides else 1 :],
        title=printable(rules.name),
        author="",
        subject="",
        creator="kfdsl",
        invariant=True,
        initialFontName=font("Regular"),
        printScaling="None",
        duplex="DuplexFlipLongEdge",
    ).build(story)
    return file.getvalue()


def _tile_sides(rules: Ruleset, cards: Sequence[Card], sheet: Sheet, art: Art) -> Iterator[Flowable]:
    places = len(sheet.fronts())
    for start in range(0, len(cards), places):
        batch, number = cards[start : start + places], start // places + 1
        fronts = [tile_drawing(rules, card.front, art=art.get(card.front.id, b"")) for card in batch]
        backs = [_back(rules, card, art) for card in batch]
        advice = f"Print at actual size ({sheet.size:g} mm tiles), on both sides, flipped on the long edge."
        yield _Fronts(sheet, fronts, f"{rules.name[:40]}, sheet {number}. {advice}")
        bleeds = [looks_of(rules).decks[rules.decks[card.front.deck].id].colour for card in batch]
        yield _Backs(sheet, backs, bleeds, f"The back of sheet {number}.")


def _counter_sides(rules: Ruleset, pieces: Sequence[Kind], sheet: Sheet) -> Iterator[Flowable]:
    """The back of a piece that is drawn blind shows only its family."""
    looks, places = looks_of(rules).pieces, sheet.counters()
    for start in range(0, len(pieces), len(places)):
        batch = pieces[start : start + len(places)]
        fronts = [token(looks[kind.id]).drawing for kind in batch]
        backs = [
            token(looks[kind.family.id if kind.blind and kind.family else kind.id]).drawing for kind in batch
        ]
        yield _Counters(sheet, fronts, places, f"{rules.name[:40]}, pieces.")
        yield _Counters(sheet, backs, [sheet.behind(place) for place in places], "The back of the pieces.")


def _back(rules: Ruleset, card: Card, art: Art) -> Drawing:
    if card.other_face is None and card.front.back is None:
        return reverse_drawing(rules, card.front.deck)
    face = card.other_face or card.front
    return tile_drawing(rules, face, upgraded=card.other_face is None, art=art.get(face.id, b""))


def _templates(sheet: Sheet) -> list[PageTemplate]:
    width, height = sheet.width * mm, sheet.height * mm
    column, length = (width - 2 * _TEXT_MARGIN - _GUTTER) / 2, height - 2 * _TEXT_MARGIN
    columns = [
        Frame(_TEXT_MARGIN + (column + _GUTTER) * n, _TEXT_MARGIN, column, length, 0, 0, 0, 0) for n in (0, 1)
    ]
    return [PageTemplate("tiles", [Frame(0, 0, width, height, 0, 0, 0, 0)]), PageTemplate("text", columns)]


class _Page(Flowable):
    """One whole side of a sheet."""

    def __init__(self, sheet: Sheet, drawings: Sequence[Drawing], caption: str) -> None:
        super().__init__()
        self._sheet, self._drawings, self._caption = sheet, drawings, caption
        self._fronts = sheet.fronts()[: len(drawings)]
        self.width, self.height = sheet.width * mm, sheet.height * mm

    def _on_canvas(self, point: Point) -> Point:
        return point[0] * mm, (self._sheet.height - point[1]) * mm

    def _lay(self, drawings: Sequence[Drawing], centres: Sequence[Point]) -> None:
        for drawing, centre in zip(drawings, centres, strict=True):
            paint(self.canv, drawing, *self._on_canvas(centre), self._sheet.radius * mm / RADIUS)

    def _sign(self) -> None:
        text = printable(self._caption)
        caption = placed(Shape(rounded(width_of(text, 7) + 8, 9, 0), WHITE), Label(text, 7, _GREY))
        paint(self.canv, caption, self.width / 2, (MARGIN - 3.6) * mm, 1)


class _Fronts(_Page):
    def draw(self) -> None:
        self.canv.setStrokeColor(_GREY)
        self.canv.setLineWidth(0.3)
        for start, end in self._sheet.cuts(self._fronts):
            self.canv.line(*self._on_canvas(start), *self._on_canvas(end))
        self._lay(self._drawings, self._fronts)
        self._sign()


class _Backs(_Page):
    def __init__(self, sheet: Sheet, tiles: Sequence[Drawing], bleeds: Sequence[str], caption: str) -> None:
        super().__init__(sheet, tiles, caption)
        self._bleeds = bleeds

    def draw(self) -> None:
        centres = [self._sheet.behind(centre) for centre in self._fronts]
        outline = hexagon(RADIUS * (1 + 2 * _BLEED / self._sheet.size))
        self._lay([Shape(outline, colour) for colour in self._bleeds], centres)
        self._lay(self._drawings, centres)
        self._sign()


class _Counters(_Page):
    def __init__(
        self, sheet: Sheet, icons: Sequence[Drawing], centres: Sequence[Point], caption: str
    ) -> None:
        super().__init__(sheet, icons, caption)
        self._centres = centres

    def draw(self) -> None:
        side = ICON_SIZE * 1.3
        square = Shape(rounded(side, side, 0), None, _GREY, 0.3)
        for icon, centre in zip(self._drawings, self._centres, strict=False):
            paint(self.canv, placed(square, icon), *self._on_canvas(centre), COUNTER_SIZE * mm / side)
        self._sign()
