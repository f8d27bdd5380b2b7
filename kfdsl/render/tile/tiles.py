"""One side of a tile: its name above, what it does in the middle, and its upgrade or cargo below."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.hexes import turned
from kfdsl.model.named_rules import RULES
from kfdsl.model.pieces import kinds_in
from kfdsl.render.drawing import icons
from kfdsl.render.drawing.lettering import lettered_in
from kfdsl.render.drawing.palette import GILT, INK, PAPER, PARCHMENT, WHITE, ink_on, mixed
from kfdsl.render.drawing.shapes import (
    RADIUS,
    Drawing,
    Group,
    VectorPath,
    circle,
    hexagon,
    placed,
    rounded,
    short,
)
from kfdsl.render.selection import rank_of
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.landscape import backdrop, field, ways
from kfdsl.render.tile.line_fitting import PADDING, Band, Paragraphs, best, fitted, wrappings
from kfdsl.render.tile.looks import Appearance, looks_of
from kfdsl.render.tile.outlines import HEXAGON
from kfdsl.render.tile.pictograms import Pictograms, figure
from kfdsl.render.tile.signs import Sign, joined, lettered, pictured, shield, token, words
from kfdsl.support.spelling import default_name, spoken

_NAME = Band(-63, -33, largest=1, widest=112)
_TAB = Band(-76, -58, largest=0.52, widest=62)
_TOP, _BOTTOM, _GAP = -33, 73, 2.5
_CORNER = 80  # how far the deck's badge and the points stand from the centre
_ROUNDING = 7
_CRAMPED = 0.46  # the scale below which the other side is not worth showing on the front

RAISED = pictured(icons.RAISED, WHITE, 0.9)
_UPRIGHT = Sign(VectorPath("M0-13V13", None, mixed(PARCHMENT, INK, 0.5), 1), 1, 26)


def tile_drawing(
    rules: Ruleset,
    tile: Tile,
    upgraded: bool = False,
    turn: int = 0,
    art: Art | None = None,
    bleed: float = 0,
) -> Group:
    """`bleed` carries its ground on beyond each edge, and leaves out the line that marks the edge."""
    art = art or Art()
    with lettered_in(art.font):
        return _face(rules, tile, upgraded, turn, art.pictures.get(tile.id), bleed)


def _face(
    rules: Ruleset, tile: Tile, upgraded: bool, turn: int, picture: bytes | None, bleed: float
) -> Group:
    looks = looks_of(rules)
    pictograms, deck = Pictograms(looks), looks.decks[rules.decks[tile.deck].id]
    side = tile.back if upgraded and tile.back else tile.front
    upgraded = side is tile.back
    main = _sentences(side, pictograms) + [
        pictograms.tile_rule(rule, tile.rules[rule.index])
        for rule in RULES.values()
        if rule.index in tile.rules
    ]
    points = _fixed_points(side)
    corner = []
    if points is not None and main:
        sign = shield(figure(points))
        corner.append(placed(sign.drawing, x=_CORNER - 0.5, scale=25 / sign.width))
    elif points is not None:
        main = [[shield(figure(points))]]
    if rank := rank_of(rules, tile):
        main.insert(0, [rank_sign(rank)])
    cargo = list(_cargo(rules, tile, pictograms))
    lower = cargo if upgraded else _upgrade(tile, pictograms, brief=False) + cargo
    if tile.back and not upgraded and _is_cramped(main, lower):
        lower = _upgrade(tile, pictograms, brief=True) + cargo
    return placed(
        backdrop(picture, bleed) if picture else field(deck.colour, len(tile.name), upgraded, bleed),
        ways(turned(tile.roads, turn % 6), turned(tile.water, turn % 6), bleed),
        *_frame(upgraded, bleed),
        *_tab(rules, tile),
        _name(tile.name, deck.colour),
        *_panels(main, lower, upgraded, has_cost=bool(tile.back) and not upgraded),
        _badge(deck),
        *corner,
    )


def rank_sign(rank: int) -> Sign:
    disc = placed(VectorPath(circle(19), INK), lettered(str(rank), 30 if rank < 10 else 24, WHITE).drawing)
    return joined([Sign(disc, 38, 38), pictured(icons.ICONS["sail"], WHITE, 1.2)], 4)


def _fixed_points(side: Side) -> int | None:
    fixed = [points for line in side.score if (points := line.fixed_points) is not None]
    return sum(fixed) if fixed else None


def _sentences(side: Side, pictograms: Pictograms) -> list[list[Sign]]:
    """All but its fixed points."""
    scores = [line for line in side.score if line.fixed_points is None]
    return [pictograms.of(sentence) for sentence in (side.use, *side.abilities, *scores) if sentence]


def _upgrade(tile: Tile, pictograms: Pictograms, brief: bool) -> list[list[Sign]]:
    """The cost, then what the other side shows: in full, or only its points."""
    if tile.back is None:
        return []
    cost = [RAISED, *(pictograms.goods(tile.cost) if tile.cost else words("free"))]
    before, after = _sentences(tile.front, pictograms), _sentences(tile.back, pictograms)
    if after == before and sum(map(len, before)) > 2:
        after = [words("as above")]
    elif brief and after:
        after = [words("see the back")]
    if (points := _fixed_points(tile.back)) is not None:
        worth = shield(figure(points))
        after = [*after[:-1], [*after[-1], joined([_UPRIGHT, worth], 4)]] if after else [[worth]]
    return [cost, *(after or [words("nothing")])]


def _is_cramped(main: Paragraphs, lower: Paragraphs) -> bool:
    upper_band, lower_band = _bands(main, lower)
    scales = (
        best(wrappings(part), band).scale for part, band in ((main, upper_band), (lower, lower_band)) if part
    )
    return any(scale < _CRAMPED for scale in scales)


def _cargo(rules: Ruleset, tile: Tile, pictograms: Pictograms) -> Iterator[list[Sign]]:
    """A line for each load. A season looks like the deck of the same name."""
    decks = looks_of(rules).decks
    for load in dict.fromkeys(load for _, load in sorted(tile.cargo.items())):
        ids = [season.id for index, season in enumerate(rules.seasons) if tile.cargo.get(index) == load]
        seasons = [token(decks[id]) if id in decks else lettered(spoken(id), 17) for id in ids]
        yield [joined([*seasons, lettered(":", 22)], 2), *pictograms.goods(load)]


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


def _plate(width: float, height: float, fill: str) -> list[Drawing]:
    path = rounded(width, height, _ROUNDING)
    return [placed(VectorPath(path, INK), y=1.3), VectorPath(path, fill, INK, 1.2)]


def _name(name: str, colour: str) -> Group:
    fill = mixed(colour, WHITE, 0.35) if ink_on(colour) == INK else colour
    ink = ink_on(fill)
    block, scale, _ = fitted([words(name, ink) or words("?", ink)], _NAME, ink)
    width, height = max(60, block.width * scale + 3 * PADDING), block.height * scale + PADDING
    return placed(*_plate(width, max(18, height), fill), block.drawn(scale), y=_NAME.middle)


def _panels(main: Paragraphs, lower: Paragraphs, upgraded: bool, has_cost: bool) -> Iterator[Group]:
    upper_band, lower_band = _bands(main, lower)
    if main:
        yield _panel(main, upper_band, mixed(PAPER, GILT, 0.22) if upgraded else PAPER)
    if lower:
        yield _panel(lower, lower_band, PARCHMENT, mixed(GILT, WHITE, 0.3) if has_cost else None)


def _panel(paragraphs: Paragraphs, band: Band, paper: str, heading: str | None = None) -> Group:
    """A hairline parts its paragraphs. `heading` is a colour for the first one."""
    block, scale, _ = fitted(paragraphs, band, INK)
    width, height = max(56, block.width * scale + 2 * PADDING + 2), block.height * scale + 2 * PADDING
    paragraph_breaks = [y * scale for y in block.paragraph_breaks()]
    parts = _plate(width, height, heading or paper)
    if heading and paragraph_breaks:
        rest = height / 2 - paragraph_breaks[0]
        body = (
            VectorPath(rounded(width, rest, _ROUNDING), paper),
            placed(VectorPath(rounded(width, rest / 2, 0), paper), y=-rest / 4),
        )
        parts += [
            placed(*body, y=paragraph_breaks[0] + rest / 2),
            VectorPath(rounded(width, height, _ROUNDING), None, INK, 1.2),
        ]
    hairlines = "".join(f"M{short(-width / 2)} {short(y)}h{short(width)}" for y in paragraph_breaks)
    if paragraph_breaks:
        parts.append(VectorPath(hairlines, None, mixed(paper, INK, 0.45), 0.5))
    return placed(*parts, block.drawn(scale), y=band.middle)


def _bands(main: Paragraphs, lower: Paragraphs) -> tuple[Band, Band]:
    """Divides the room between the two panels, so that both come out well."""
    upper_blocks, lower_blocks = (wrappings(part) if part else [] for part in (main, lower))

    def merit(bands: tuple[Band, Band]) -> float:
        return prod(
            best(blocks, band).merit ** weight
            for blocks, band, weight in ((upper_blocks, bands[0], 1.3), (lower_blocks, bands[1], 1))
            if blocks
        )

    if main and lower:
        splits = [(split, split + _GAP, end) for split in range(-2, 46, 3) for end in (_BOTTOM - 7, _BOTTOM)]
    else:
        splits = [(38 + step, -step, _BOTTOM - 5) for step in range(0, 36, 5)]
    return max(
        (
            (Band(_TOP, split, largest=1.3), Band(max(start, _TOP), end, largest=0.72))
            for split, start, end in splits
        ),
        key=merit,
    )


def _badge(deck: Appearance) -> Group:
    disc = VectorPath(circle(13), PAPER, INK, 1.2)
    return placed(disc, placed(token(deck).drawing, scale=0.7), x=-_CORNER)


def _tab(rules: Ruleset, tile: Tile) -> Iterator[Group]:
    """Its tags, which other tiles may count, and the numbers of players if it is not used with all."""
    tags = [spoken(id) for tag in kinds_in(tile.tags) if (id := rules.tags[tag]) != rules.decks[tile.deck].id]
    signs = words(", ".join(tags), WHITE)
    counts = [count for count in sorted(rules.player_counts) if tile.is_used_with(count)]
    if counts and len(counts) < len(rules.player_counts):
        run = len(counts) > 1 and counts[-1] - counts[0] == len(counts) - 1
        text = f"{counts[0]}\N{EN DASH}{counts[-1]}" if run else "/".join(map(str, counts))
        signs += words(f"· {text} players" if tags else f"{text} players", WHITE)
    if signs:
        block, scale, _ = fitted([signs], _TAB, WHITE)
        plate = VectorPath(rounded(block.width * scale + 7, block.height * scale + 2, 4), INK)
        yield placed(plate, block.drawn(scale), y=_TAB.middle)


def reverse_drawing(rules: Ruleset, deck: int, art: Art, bleed: float = 0) -> Group:
    """The back of a tile that has no second side. It tells the deck and nothing else."""
    id = rules.decks[deck].id
    look = looks_of(rules).decks[id]
    with lettered_in(art.font):
        return placed(
            VectorPath(HEXAGON.grown(bleed).path, mixed(look.colour, WHITE, 0.55)),
            VectorPath(hexagon(88), None, look.colour, 3),
            *_frame(upgraded=False, bleed=bleed),
            placed(_name(default_name(id), look.colour), y=2),
            placed(VectorPath(circle(36), PAPER, INK, 1.4), placed(token(look).drawing, scale=1.8), y=16),
        )
