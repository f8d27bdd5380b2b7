"""One side of a tile: its name above, what it does in the middle, and its upgrade or cargo below."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from kfdsl.core.hexes import turned
from kfdsl.core.rules import RULES
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.language.scores import Measure
from kfdsl.render import icons
from kfdsl.render.flow import PADDING, Band, Paragraphs, best, fitted, wrappings
from kfdsl.render.landscape import field, ways
from kfdsl.render.looks import Look, looks_of
from kfdsl.render.palette import GILT, INK, PAPER, PARCHMENT, WHITE, ink_on, mixed
from kfdsl.render.pictograms import Pictograms, figure
from kfdsl.render.shapes import RADIUS, Backdrop, Drawing, Group, Shape, circle, hexagon, placed, rounded
from kfdsl.render.signs import Sign, joined, lettered, pictured, shield, token, words

_NAME = Band(-63, -33, largest=1, widest=112)
_TOP, _BOTTOM, _GAP = -33, 73, 2.5
_CORNER = 80  # how far the deck's badge and the points stand from the centre
_LOWER_SHARE = 0.68  # the size of the lower panel's signs beside those of the main one

RAISED = pictured(icons.RAISED, GILT, 0.9)


def tile_drawing(
    rules: Ruleset, tile: Tile, upgraded: bool = False, turn: int = 0, art: bytes = b""
) -> Group:
    looks = looks_of(rules)
    pictograms, deck = Pictograms(looks), looks.decks[rules.decks[tile.deck].id]
    side = tile.back if upgraded and tile.back else tile.front
    upgraded = side is tile.back
    main = [*_sentences(side, pictograms), *map(words, _tile_rules(tile))]
    lower = [*(() if upgraded else _upgrade(tile, pictograms)), *_cargo(rules, tile, pictograms)]
    points = _fixed_points(side)
    corner = []
    if points is not None and main:
        sign = shield(figure(points))
        corner.append(placed(sign.drawing, x=_CORNER + 0.5, y=1, scale=min(1, 28 / sign.width)))
    elif points is not None:
        main = [[shield(figure(points))]]
    return placed(
        Backdrop(art) if art else field(deck.colour, tile.index if tile.copy_of is None else tile.copy_of),
        ways(turned(tile.roads, turn % 6), turned(tile.water, turn % 6)),
        *_frame(upgraded),
        _name(tile.name, deck.colour),
        *_panels(main, lower, upgraded),
        _badge(deck),
        *corner,
        *_player_counts(rules, tile),
    )


def _fixed_points(side: Side) -> int | None:
    fixed = [points for line in side.score if (points := _constant(line)) is not None]
    return sum(fixed) if fixed else None


def _constant(line: object) -> int | None:
    return line.points.constant if isinstance(line, Measure) else None


def _sentences(side: Side, pictograms: Pictograms) -> list[list[Sign]]:
    """All but its fixed points."""
    scores = [line for line in side.score if _constant(line) is None]
    return [pictograms.of(sentence) for sentence in (side.use, *side.abilities, *scores) if sentence]


def _tile_rules(tile: Tile) -> Iterator[str]:
    for rule in RULES.values():
        if value := tile.rules.get(rule.index):
            yield f"here, {rule.english(value.english(), value.constant)}"


def _upgrade(tile: Tile, pictograms: Pictograms) -> list[list[Sign]]:
    """The cost, then all that the other side shows."""
    if tile.back is None:
        return []
    cost = [RAISED, *(pictograms.goods(tile.cost) if tile.cost else words("free"))]
    sentences, points = _sentences(tile.back, pictograms), _fixed_points(tile.back)
    if points is not None:
        cost.append(joined([lettered(":", 22), shield(figure(points))], 5))
    return [cost, *sentences]


def _cargo(rules: Ruleset, tile: Tile, pictograms: Pictograms) -> Iterator[list[Sign]]:
    """A line for each load. A season looks like the deck of the same name."""
    decks = looks_of(rules).decks
    for load in dict.fromkeys(load for _, load in sorted(tile.cargo.items())):
        ids = [season.id for index, season in enumerate(rules.seasons) if tile.cargo.get(index) == load]
        seasons = [token(decks[id]) if id in decks else lettered(id.replace("_", " "), 17) for id in ids]
        yield [joined([*seasons, lettered(":", 22)], 2), *pictograms.goods(load)]


def _frame(upgraded: bool) -> list[Drawing]:
    rim = Shape(hexagon(RADIUS - 0.9), None, INK, 1.6)
    if not upgraded:
        return [rim]
    bracket = "M-17-87.6L0-97.4 17-87.6 14.5-83.3 0-91.6-14.5-83.3Z"
    gilding = [placed(Shape(bracket, GILT, INK, 0.9), angle=60 * corner + 30) for corner in range(6)]
    return [rim, *gilding, *(placed(RAISED.drawing, x=x, y=-70, scale=0.8) for x in (-40, 40))]


def _plate(width: float, height: float, fill: str, rim: str = INK) -> list[Drawing]:
    path = rounded(width, height, 7)
    return [placed(Shape(path, INK), y=1.3), Shape(path, fill, rim, 1.2)]


def _name(name: str, colour: str) -> Group:
    fill = mixed(colour, WHITE, 0.35) if ink_on(colour) == INK else colour
    ink = ink_on(fill)
    block, scale = fitted([words(name, ink) or words("?", ink)], _NAME, ink)
    width, height = max(60, block.width * scale + 3 * PADDING), block.height * scale + PADDING
    return placed(*_plate(width, max(18, height), fill), block.drawn(scale), y=_NAME.middle)


def _panels(main: Paragraphs, lower: Paragraphs, upgraded: bool) -> Iterator[Group]:
    if main and lower:
        upper_band, lower_band = _shared(main, lower)
    else:
        upper_band = max(
            (Band(_TOP, bottom, largest=1.6) for bottom in range(45, _BOTTOM + 1, 7)),
            key=lambda band: best(wrappings(main), band)[1] if main else 0,
        )
        lower_band = Band(0, _BOTTOM - 8, largest=0.85)
    fill = mixed(PAPER, GILT, 0.25) if upgraded else PAPER
    for paragraphs, band, paper in ((main, upper_band, fill), (lower, lower_band, PARCHMENT)):
        if paragraphs:
            block, scale = fitted(paragraphs, band, INK)
            width, height = block.width * scale + 2 * PADDING, block.height * scale + 2 * PADDING
            yield placed(*_plate(max(width + 2, 56), height, paper), block.drawn(scale), y=band.middle)


def _shared(main: Paragraphs, lower: Paragraphs) -> tuple[Band, Band]:
    """Divides the room where the smaller of the two panels comes out largest."""
    upper_blocks, lower_blocks = wrappings(main), wrappings(lower)

    def sizes(bands: Sequence[Band]) -> list[float]:
        return sorted((best(upper_blocks, bands[0])[1], best(lower_blocks, bands[1])[1] / _LOWER_SHARE))

    splits = (
        (Band(_TOP, split, largest=1.35), Band(split + _GAP, bottom, largest=0.75))
        for split in range(-3, 46, 4)
        for bottom in (_BOTTOM, _BOTTOM - 7)
    )
    return max(splits, key=sizes)


def _badge(deck: Look) -> Group:
    disc = Shape(circle(12.5), PAPER, INK, 1.2)
    return placed(disc, placed(token(deck).drawing, scale=0.64), x=-_CORNER - 1)


def _player_counts(rules: Ruleset, tile: Tile) -> Iterator[Group]:
    counts = [count for count in sorted(rules.player_counts) if tile.is_used_with(count)]
    if counts and len(counts) < len(rules.player_counts):
        run = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
        text = f"{counts[0]}\N{EN DASH}{counts[-1]}" if run else ",".join(map(str, counts))
        sign = joined([lettered(text, 20), pictured(icons.ICONS["figure"], INK, 0.55)])
        scale = min(0.5, 24 / sign.width)
        plate = _plate(sign.width * scale + 5, 13, PAPER)
        yield placed(*plate, placed(sign.drawing, scale=scale), x=38, y=74)
