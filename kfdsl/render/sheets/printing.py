"""Print-and-play sheets: each page of fronts is followed by its backs, and the English text comes last."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Kind
from kfdsl.render.drawing.lettering import width_of
from kfdsl.render.drawing.palette import INK, WHITE, mixed
from kfdsl.render.drawing.pdf import font, paint
from kfdsl.render.drawing.shapes import RADIUS, Drawing, Label, Point, VectorPath, hexagon, placed, rounded
from kfdsl.render.sheets.booklet import booklet
from kfdsl.render.sheets.pages import COUNTER_SIZE, MARGIN, Cutout, SheetLayout, cutouts_of
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.signs import ICON_SIZE, token
from kfdsl.render.tile.tiles import reverse_drawing, tile_drawing
from kfdsl.support.typeface import printable

_BLEED = 2  # mm of colour around a back, for printers that shift one side
_TEXT_MARGIN, _GUTTER = 16 * mm, 8 * mm
_LONGEST_NAME = 40  # of a pack, in a caption
_GREY = mixed(INK, WHITE, 0.45)


class _Placement(NamedTuple):
    drawing: Drawing
    centre: Point
    scale: float  # millimetres to one unit of the drawing


def tiles_pdf(
    rules: Ruleset,
    wanted: Collection[int],
    sheet: SheetLayout,
    art: Art,
    changes: Sequence[str] = (),
    pieces: Sequence[Kind] = (),
) -> bytes:
    """`wanted` are the indexes of tiles. `changes` head the text. Each of the `pieces` gets a counter."""
    cutouts = cutouts_of(rules, wanted)
    sides = [*_tile_sides(rules, cutouts, sheet, art), *_counter_sides(rules, pieces, sheet)]
    story: list[Flowable] = []
    for side in sides:
        story += [side, NextPageTemplate("text" if side is sides[-1] else "tiles"), PageBreak()]
    faces = [face for cutout in cutouts for face in (cutout.front, cutout.other_face) if face]
    firsts = dict.fromkeys(face.index if face.copy_of is None else face.copy_of for face in faces)
    story += booklet(rules, [rules.tiles[index] for index in firsts], changes)
    file = BytesIO()
    BaseDocTemplate(
        file,
        pagesize=(sheet.width * mm, sheet.height * mm),
        pageTemplates=[_whole_page(sheet), _text_page(sheet)] if sides else [_text_page(sheet)],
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


def _tile_sides(
    rules: Ruleset, cutouts: Sequence[Cutout], sheet: SheetLayout, art: Art
) -> Iterator[Flowable]:
    places, decks, scale = sheet.fronts(), looks_of(rules).decks, sheet.radius / RADIUS
    bleed = hexagon(RADIUS * (1 + 2 * _BLEED / sheet.size))
    advice = f"Print at actual size ({sheet.size:g} mm tiles), on both sides, flipped on the long edge."
    for number, start in enumerate(range(0, len(cutouts), len(places)), 1):
        fronts, bleeds, backs = [], [], []
        for cutout, place in zip(cutouts[start:], places, strict=False):
            colour = decks[rules.decks[cutout.front.deck].id].colour
            fronts.append(_Placement(tile_drawing(rules, cutout.front, art=art), place, scale))
            bleeds.append(_Placement(VectorPath(bleed, colour), sheet.behind(place), scale))
            backs.append(_Placement(_back(rules, cutout, art), sheet.behind(place), scale))
        cuts = sheet.cuts(places[: len(fronts)])
        yield _PaperSide(sheet, f"{rules.name[:_LONGEST_NAME]}, sheet {number}. {advice}", fronts, cuts)
        yield _PaperSide(sheet, f"The back of sheet {number}.", bleeds + backs)


def _counter_sides(rules: Ruleset, pieces: Sequence[Kind], sheet: SheetLayout) -> Iterator[Flowable]:
    """The back of a piece that is drawn blind shows only its family."""
    looks, places = looks_of(rules).pieces, sheet.counters()
    for start in range(0, len(pieces), len(places)):
        batch = pieces[start : start + len(places)]
        fronts = [token(looks[kind.id]).drawing for kind in batch]
        backs = [
            token(looks[kind.family.id if kind.blind and kind.family else kind.id]).drawing for kind in batch
        ]
        yield _PaperSide(sheet, f"{rules.name[:_LONGEST_NAME]}, pieces.", _counters(fronts, places))
        yield _PaperSide(sheet, "The back of the pieces.", _counters(backs, map(sheet.behind, places)))


def _back(rules: Ruleset, cutout: Cutout, art: Art) -> Drawing:
    if cutout.other_face is None and cutout.front.back is None:
        return reverse_drawing(rules, cutout.front.deck)
    face = cutout.other_face or cutout.front
    return tile_drawing(rules, face, upgraded=cutout.other_face is None, art=art)


def _counters(icons: Iterable[Drawing], places: Iterable[Point]) -> list[_Placement]:
    side = ICON_SIZE * 1.3
    square = VectorPath(rounded(side, side, 0), None, _GREY, 0.3)
    return [
        _Placement(placed(square, icon), place, COUNTER_SIZE / side)
        for icon, place in zip(icons, places, strict=False)
    ]


def _whole_page(sheet: SheetLayout) -> PageTemplate:
    return PageTemplate("tiles", [Frame(0, 0, sheet.width * mm, sheet.height * mm, 0, 0, 0, 0)])


def _text_page(sheet: SheetLayout) -> PageTemplate:
    column = (sheet.width * mm - 2 * _TEXT_MARGIN - _GUTTER) / 2
    length = sheet.height * mm - 2 * _TEXT_MARGIN
    lefts = _TEXT_MARGIN, _TEXT_MARGIN + column + _GUTTER
    return PageTemplate("text", [Frame(left, _TEXT_MARGIN, column, length, 0, 0, 0, 0) for left in lefts])


class _PaperSide(Flowable):
    """One whole side of a sheet: lines to cut along, what is printed over them, and a caption."""

    def __init__(
        self,
        sheet: SheetLayout,
        caption: str,
        placements: list[_Placement],
        cuts: Iterable[tuple[Point, Point]] = (),
    ) -> None:
        super().__init__()
        self._caption, self._placements, self._cuts = printable(caption), placements, list(cuts)
        self.width, self.height = sheet.width * mm, sheet.height * mm

    def draw(self) -> None:
        self.canv.setStrokeColor(_GREY)
        self.canv.setLineWidth(0.3)
        for start, end in self._cuts:
            self.canv.line(*self._on_canvas(start), *self._on_canvas(end))
        for drawing, centre, scale in self._placements:
            paint(self.canv, drawing, *self._on_canvas(centre), scale * mm)
        strip = VectorPath(rounded(width_of(self._caption, 7) + 8, 9, 0), WHITE)
        caption = placed(strip, Label(self._caption, 7, _GREY))
        paint(self.canv, caption, self.width / 2, (MARGIN - 3.6) * mm, 1)

    def _on_canvas(self, point: Point) -> Point:
        return point[0] * mm, self.height - point[1] * mm
