"""One side of a tile: its name above, what it does in the middle, and its upgrade or cargo below."""

from collections.abc import Iterator
from math import prod

from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.hexes import turned
from kfdsl.model.sorts import Sort
from kfdsl.render.drawing import icons
from kfdsl.render.drawing.lettering import lettered_in
from kfdsl.render.drawing.palette import GILT, INK, PAPER, PARCHMENT, WHITE, mixed
from kfdsl.render.drawing.shapes import RADIUS, Drawing, Group, VectorPath, circle, hexagon, placed, scenery
from kfdsl.render.selection import rank_of
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.boxes import in_one_row
from kfdsl.render.tile.cards import attachment_face, card_face, rectangle_back
from kfdsl.render.tile.landscape import backdrop, field, ways
from kfdsl.render.tile.line_fitting import Paragraphs, SignBand, best, wrappings
from kfdsl.render.tile.looks import Appearance, looks_of
from kfdsl.render.tile.outlines import HEXAGON
from kfdsl.render.tile.pictograms import Pictograms
from kfdsl.render.tile.plates import name_plate, panel, tab
from kfdsl.render.tile.signs import (
    Sign,
    Signs,
    figure,
    has_rows,
    joined,
    lettered,
    pictured,
    shield,
    token,
    words,
)
from kfdsl.render.tile.symbols import RAISED
from kfdsl.render.tile.wording import fixed_points, printed_numbers, sentences, small_print, tile_rules
from kfdsl.support.spelling import default_name, spoken

_NAME = SignBand(-63, -33, largest=1, widest=112)
_TAB = SignBand(-76, -58, largest=0.52, widest=62)
_NUMBERS = SignBand(62, 78, largest=0.47, widest=96, is_in_hexagon=False)
_TOP, _BOTTOM, _ABOVE_NUMBERS, _GAP = -33, 73, 64, 2.5
_CORNER = 80  # how far the deck's badge and the points stand from the centre
_CRAMPED = 0.46  # the scale below which the other side is not worth showing on the front

_UPRIGHT = Sign(VectorPath("M0-13V13", None, mixed(PARCHMENT, INK, 0.5), 1), 1, 26)


def tile_drawing(
    rules: Ruleset,
    tile: Tile,
    upgraded: bool = False,
    turn: int = 0,
    art: Art | None = None,
    bleed: float = 0,
) -> Group:
    """One side of a tile, card or attachment. `bleed` carries its ground on, and drops its rim."""
    art = art or Art()
    picture = art.pictures.get(tile.id)
    with lettered_in(art.font):
        match tile.sort:
            case Sort.TILE:
                return _face(rules, tile, upgraded, turn, picture, bleed)
            case Sort.CARD:
                return card_face(rules, tile, picture, bleed)
            case Sort.ATTACHMENT:
                return attachment_face(rules, tile, picture, bleed)


def _face(
    rules: Ruleset, tile: Tile, upgraded: bool, turn: int, picture: bytes | None, bleed: float
) -> Group:
    deck = looks_of(rules).decks[rules.decks[tile.deck].id]
    side = tile.back if upgraded and tile.back else tile.front
    upgraded = side is tile.back
    main = sentences(rules, side) + tile_rules(rules, tile, side)
    points = fixed_points(side)
    corner = []
    if points is not None and main:
        sign = shield(figure(points))
        corner.append(placed(sign.drawing, x=_CORNER - 0.5, scale=25 / sign.width))
    elif points is not None:
        main = [[shield(figure(points))]]
    if rank := rank_of(rules, tile):
        main.insert(0, [rank_sign(rank)])
    cargo, numbers = list(_cargo(rules, tile)), printed_numbers(rules, side)
    bottom = _ABOVE_NUMBERS if numbers else _BOTTOM
    lower = cargo if upgraded else _upgrade(rules, tile, brief=False) + cargo
    if tile.back and not upgraded and _is_cramped(main, lower, bottom):
        lower = _upgrade(rules, tile, brief=True) + cargo
    return placed(
        scenery(backdrop(picture, bleed) if picture else field(deck.colour, len(tile.name), upgraded, bleed)),
        ways(turned(tile.roads, turn % 6), turned(tile.water, turn % 6), bleed),
        *_frame(upgraded, bleed),
        tab(small_print(rules, tile), _TAB),
        name_plate(tile.name, deck.colour, _NAME),
        *_panels(main, lower, bottom, upgraded, has_cost=bool(tile.back) and not upgraded),
        tab(numbers, _NUMBERS),
        _badge(deck),
        *corner,
    )


def rank_sign(rank: int) -> Sign:
    disc = placed(VectorPath(circle(19), INK), lettered(str(rank), 30 if rank < 10 else 24, WHITE).drawing)
    return joined([Sign(disc, 38, 38), pictured(icons.ICONS["sail"], WHITE, 1.2)], 4)


def _upgrade(rules: Ruleset, tile: Tile, brief: bool) -> list[Signs]:
    """The cost, then what the other side shows: in full, or only its points.

    A tile with a text of its own may be in any language, so no English is added to that.
    """
    if tile.back is None:
        return []
    price = in_one_row(Pictograms(rules, tile.front).goods(tile.cost)) if tile.cost else words("free")
    before, after = sentences(rules, tile.front), sentences(rules, tile.back)
    has_text = tile.front.text or tile.back.text
    if after == before and sum(map(len, before)) > 2:
        after = [words("…" if has_text else "as above")]
    elif brief and after:
        after = [words("…" if has_text else "see the back")]
    if (points := fixed_points(tile.back)) is not None:
        worth = shield(figure(points))
        if after and not has_rows(after[-1]):
            after = [*after[:-1], [*after[-1], joined([_UPRIGHT, worth], 4)]]
        else:
            after = [*after, [worth]]
    return [[RAISED, *price], *(after or [words("nothing")])]


def _is_cramped(main: Paragraphs, lower: Paragraphs, bottom: int) -> bool:
    upper_band, lower_band = _bands(main, lower, bottom)
    scales = (
        best(wrappings(part), band).scale for part, band in ((main, upper_band), (lower, lower_band)) if part
    )
    return any(scale < _CRAMPED for scale in scales)


def _cargo(rules: Ruleset, tile: Tile) -> Iterator[Signs]:
    """A line of signs for each load of a boat. A season looks like the deck of the same name."""
    decks, pictograms = looks_of(rules).decks, Pictograms(rules, tile.front)
    for load in dict.fromkeys(load for _, load in sorted(tile.cargo.items())):
        ids = [season.id for index, season in enumerate(rules.seasons) if tile.cargo.get(index) == load]
        seasons = [token(decks[id]) if id in decks else lettered(spoken(id), 17) for id in ids]
        yield [joined([*seasons, lettered(":", 22)], 2), *in_one_row(pictograms.goods(load))]


def _frame(upgraded: bool, bleed: float) -> list[Drawing]:
    rim: list[Drawing] = [] if bleed else [VectorPath(hexagon(RADIUS - 0.9), None, INK, 1.6)]
    if not upgraded:
        return rim
    bracket = "M-17-87.6L0-97.4 17-87.6 14.5-83.3 0-91.6-14.5-83.3Z"
    gilding = [placed(VectorPath(bracket, GILT, INK, 0.9), angle=60 * corner + 30) for corner in range(6)]
    return [
        *rim,
        *gilding,
        *(placed(icons.painted(icons.RAISED, GILT), x=x, y=-71, scale=0.85) for x in (-38, 38)),
    ]


def _panels(
    main: Paragraphs, lower: Paragraphs, bottom: int, upgraded: bool, has_cost: bool
) -> Iterator[Group]:
    upper_band, lower_band = _bands(main, lower, bottom)
    if main:
        yield panel(main, upper_band, mixed(PAPER, GILT, 0.22) if upgraded else PAPER)
    if lower:
        yield panel(lower, lower_band, PARCHMENT, mixed(GILT, WHITE, 0.3) if has_cost else None)


def _bands(main: Paragraphs, lower: Paragraphs, bottom: int) -> tuple[SignBand, SignBand]:
    """The bands of the two panels, which divide the room so that both come out well."""
    upper_blocks, lower_blocks = (wrappings(part) if part else [] for part in (main, lower))

    def merit(bands: tuple[SignBand, SignBand]) -> float:
        return prod(
            best(blocks, band).merit ** weight
            for blocks, band, weight in ((upper_blocks, bands[0], 1.3), (lower_blocks, bands[1], 1))
            if blocks
        )

    if main and lower:
        splits = [(split, split + _GAP, end) for split in range(-2, 46, 3) for end in (bottom - 7, bottom)]
    else:
        splits = [(min(38 + step, bottom), -step, bottom - 5) for step in range(0, 36, 5)]
    return max(
        (
            (SignBand(_TOP, split, largest=1.3), SignBand(max(start, _TOP), end, largest=0.72))
            for split, start, end in splits
        ),
        key=merit,
    )


def _badge(deck: Appearance) -> Group:
    disc = VectorPath(circle(13), PAPER, INK, 1.2)
    return placed(disc, placed(token(deck).drawing, scale=0.7), x=-_CORNER)


def reverse_drawing(rules: Ruleset, tile: Tile, art: Art, bleed: float = 0) -> Group:
    """The back of a tile that has no second side. It tells the deck and nothing else."""
    id = rules.decks[tile.deck].id
    look = looks_of(rules).decks[id]
    with lettered_in(art.font):
        if tile.sort is not Sort.TILE:
            return rectangle_back(rules, tile, bleed)
        return placed(
            scenery(VectorPath(HEXAGON.grown(bleed).path, mixed(look.colour, WHITE, 0.55))),
            VectorPath(hexagon(88), None, look.colour, 3),
            *_frame(upgraded=False, bleed=bleed),
            placed(name_plate(default_name(id), look.colour, _NAME), y=2),
            placed(VectorPath(circle(36), PAPER, INK, 1.4), placed(token(look).drawing, scale=1.8), y=16),
        )
