"""Print-and-play sheets: each page of fronts is followed by its backs, and the English text comes last."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from io import BytesIO
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, NextPageTemplate, PageBreak, PageTemplate

from kfdsl.language.ruleset import Ruleset
from kfdsl.model.pieces import Kind
from kfdsl.render.drawing.direction import is_right_to_left
from kfdsl.render.drawing.lettering import lettered_in
from kfdsl.render.drawing.palette import INK, WHITE, mixed
from kfdsl.render.drawing.pdf import font, paint
from kfdsl.render.drawing.shapes import Drawing, Point, VectorPath, placed, rounded, with_little_ink
from kfdsl.render.measures import COUNTER_SIZE, CannotExport
from kfdsl.render.selection import Components
from kfdsl.render.sheets.booklet import booklet
from kfdsl.render.sheets.pages import MARGIN, BackPrinting, Line, SheetLayout
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.cutouts import COUNTER_SIDE, Cutout, counter_sides, cutouts_of
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.outlines import OUTLINES
from kfdsl.render.tile.signs import joined, lettered
from kfdsl.support.spelling import counted, listing
from kfdsl.support.typeface import printable

_BACK_MARGIN = 2  # mm of colour around a back without bleed, for printers that shift one side
_TEXT_MARGIN, _GUTTER = 16 * mm, 8 * mm
_LONGEST_NAME = 40  # of a pack, in a caption
_GREY = mixed(INK, WHITE, 0.45)
_ADVICE = {
    BackPrinting.DUPLEX: "on both sides, flipped on the long edge",
    BackPrinting.FOLDED: "on one side. Fold along the dashed line, glue and cut",
    BackPrinting.NONE: "on one side",
}


class Printout(NamedTuple):
    pdf: bytes
    contents: str  # such as "13 tiles on 2 sheets, and the text"


class _Placement(NamedTuple):
    drawing: Drawing
    centre: Point
    scale: float  # millimetres to one unit of the drawing


@dataclass
class _PaperSheet:
    """One piece of paper. Each back is given at the place of its front."""

    cuts: list[Line] = field(default_factory=list)
    fronts: list[_Placement] = field(default_factory=list)
    backs: list[_Placement] = field(default_factory=list)
    is_of_pieces: bool = False


def printout(rules: Ruleset, selection: Components, layout: SheetLayout, art: Art) -> Printout:
    cutouts = cutouts_of(rules, selection.tiles, with_backs=layout.backs is not BackPrinting.NONE)
    sheets = [
        *_tile_sheets(rules, cutouts, layout, art),
        *_piece_sheets(rules, selection.pieces, layout, art),
    ]
    faces = rules.originals([face for cutout in cutouts for face in cutout.faces])
    with lettered_in(art.font):
        sides = [side for each in enumerate(sheets, 1) for side in _sides(rules.name, layout, *each)]
        story: list[Flowable] = []
        for side in sides:
            story += [side, NextPageTemplate("text" if side is sides[-1] else "tiles"), PageBreak()]
        printed = placed(*(each.drawing for sheet in sheets for each in sheet.fronts + sheet.backs))
        story += booklet(rules, faces, selection.parent, printed)
    file = BytesIO()
    BaseDocTemplate(
        file,
        pagesize=(layout.width * mm, layout.height * mm),
        pageTemplates=[_whole_page(layout), _text_page(layout)] if sides else [_text_page(layout)],
        title=printable(rules.name),
        author="",
        subject="",
        creator="kfdsl",
        invariant=True,
        initialFontName=font("Regular"),
        printScaling="None",
        duplex="DuplexFlipLongEdge" if layout.backs is BackPrinting.DUPLEX else "Simplex",
    ).build(story)
    return Printout(file.getvalue(), _contents(cutouts, selection.pieces, len(sheets)))


def _contents(cutouts: Sequence[Cutout], pieces: Sequence[Kind], sheets: int) -> str:
    if not sheets:
        return "only the text, as no tile differs"
    things = Counter([*(str(cutout.front.sort) for cutout in cutouts), *("piece" for _ in pieces)])
    cut_out = listing([counted(number, noun) for noun, number in things.items()])
    return f"{cut_out} on {counted(sheets, 'sheet')}, and the text"


def _tile_sheets(
    rules: Ruleset, cutouts: Sequence[Cutout], layout: SheetLayout, art: Art
) -> Iterator[_PaperSheet]:
    scale, looks = layout.scale, looks_of(rules).decks
    bleed = layout.bleed / scale
    outlines = [OUTLINES[cutout.front.sort] for cutout in cutouts]
    for outline in sorted(set(outlines), key=lambda outline: -outline.width):
        alike = [cutout for cutout, own in zip(cutouts, outlines, strict=True) if own == outline]
        places = layout.fronts(outline)
        if not places:
            room = "half a sheet" if layout.backs is BackPrinting.FOLDED else "a sheet"
            raise CannotExport(
                f"not one {alike[0].front.sort} fits on {room}: give a smaller size, or less bleed"
            )
        margin = outline.grown(_BACK_MARGIN / scale).path
        for start in range(0, len(alike), len(places)):
            batch = list(zip(alike[start:], places, strict=False))
            sheet = _PaperSheet(list(layout.cuts(places[: len(batch)], outline)))
            for cutout, place in batch:
                sheet.fronts.append(_Placement(cutout.front_drawing(rules, art, bleed), place, scale))
                if layout.backs is not BackPrinting.NONE:
                    colour = looks[rules.decks[cutout.front.deck].id].colour
                    if not (bleed or layout.saves_ink):
                        sheet.backs.insert(0, _Placement(VectorPath(margin, colour), place, scale))
                    sheet.backs.append(_Placement(cutout.back_drawing(rules, art, bleed), place, scale))
            yield sheet


def _piece_sheets(
    rules: Ruleset, pieces: Sequence[Kind], layout: SheetLayout, art: Art
) -> Iterator[_PaperSheet]:
    places, scale = layout.grid(COUNTER_SIZE, COUNTER_SIZE), COUNTER_SIZE / COUNTER_SIDE
    square = VectorPath(rounded(COUNTER_SIDE, COUNTER_SIDE, 0), None, _GREY, 0.3)
    for start in range(0, len(pieces), len(places)):
        sheet = _PaperSheet(is_of_pieces=True)
        for kind, place in zip(pieces[start:], places, strict=False):
            front, back = counter_sides(rules, kind, art)
            sheet.fronts.append(_Placement(placed(square, front), place, scale))
            sheet.backs.append(_Placement(placed(square, back), place, scale))
        yield sheet


def _sides(name: str, layout: SheetLayout, number: int, sheet: _PaperSheet) -> Iterator[Flowable]:
    advice = f"Print at actual size ({layout.size:g} mm tiles), {_ADVICE[layout.backs]}."
    caption = (f"{name[:_LONGEST_NAME]},", "pieces." if sheet.is_of_pieces else f"sheet {number}. {advice}")
    is_folded = layout.backs is BackPrinting.FOLDED
    backs = [
        _Placement(placed(drawing, angle=180) if is_folded else drawing, layout.behind(place), scale)
        for drawing, place, scale in sheet.backs
    ]
    yield _PaperSide(layout, caption, sheet.fronts + (backs if is_folded else []), sheet.cuts)
    if layout.backs is BackPrinting.DUPLEX:
        front = "the pieces" if sheet.is_of_pieces else f"sheet {number}"
        yield _PaperSide(layout, [f"The back of {front}."], backs)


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
        caption: Iterable[str],  # each part runs in its own direction
        placements: list[_Placement],
        cuts: Iterable[Line] = (),
    ) -> None:
        super().__init__()
        line = joined(
            (lettered(part, 7, _GREY, is_right_to_left(part)) for part in map(printable, caption)), 2
        )
        self._caption = placed(VectorPath(rounded(line.width + 8, 9, 0), WHITE), line.drawing)
        if sheet.saves_ink:
            placements = [each._replace(drawing=with_little_ink(each.drawing)) for each in placements]
        self._placements, self._cuts, self._is_folded = (
            placements,
            list(cuts),
            sheet.backs is BackPrinting.FOLDED,
        )
        self.width, self.height = sheet.width * mm, sheet.height * mm

    def draw(self) -> None:
        self.canv.setStrokeColor(_GREY)
        self.canv.setLineWidth(0.3)
        for start, end in self._cuts:
            self.canv.line(*self._on_canvas(start), *self._on_canvas(end))
        for drawing, centre, scale in self._placements:
            paint(self.canv, drawing, *self._on_canvas(centre), scale * mm)
        paint(self.canv, self._caption, self.width / 2, (MARGIN - 3.6) * mm, 1)
        if self._is_folded:
            self.canv.setDash(6, 3)
            self.canv.line(0, self.height / 2, self.width, self.height / 2)

    def _on_canvas(self, point: Point) -> Point:
        return point[0] * mm, self.height - point[1] * mm
