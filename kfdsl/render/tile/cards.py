"""The faces and backs of cards and of attachments, which are rectangles."""

from dataclasses import replace

from kfdsl.language.ast.abilities import Action, RuleChange
from kfdsl.language.ast.expressions import RuleWord
from kfdsl.language.ast.goods import Kinds
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.named_rules import USE_COLOUR
from kfdsl.model.sorts import Sort
from kfdsl.render.drawing.palette import GILT, INK, PAPER, PARCHMENT, WHITE, mixed
from kfdsl.render.drawing.shapes import Backdrop, Drawing, Group, VectorPath, circle, placed, rounded, scenery
from kfdsl.render.tile.line_fitting import Paragraphs, SignBand, fitted
from kfdsl.render.tile.looks import Appearance, looks_of
from kfdsl.render.tile.outlines import ATTACHMENT, CARD, OUTLINES, Outline
from kfdsl.render.tile.pictograms import Pictograms
from kfdsl.render.tile.plates import name_plate, panel, tab
from kfdsl.render.tile.signs import Signs, between, figure, has_rows, shield, token, words
from kfdsl.render.tile.symbols import ARROW, BOUGHT, OR, THEN
from kfdsl.render.tile.wording import fixed_points, own_text, printed_numbers, sentences, small_print
from kfdsl.support.spelling import default_name

_COST = mixed(GILT, WHITE, 0.3)


def _across(outline: Outline, top: float, bottom: float, largest: float) -> SignBand:
    return SignBand(top, bottom, largest, outline.width - 14, is_in_hexagon=False)


def card_face(rules: Ruleset, card: Tile, picture: bytes | None, bleed: float) -> Group:
    look, side = looks_of(rules).decks[rules.decks[card.deck].id], card.front
    actions = tuple(each for each in side.abilities if isinstance(each, Action) and not own_text(side))
    others = tuple(each for each in side.abilities if each not in actions)
    main = _with_points(rules, replace(side, abilities=others))
    main = main if own_text(side) else _headed(main)
    lower = _headed([Pictograms(rules, side).of(action) for action in actions])
    remarks = _remarks(rules, card)
    if not main:
        main, lower = lower, []
    return placed(
        *_ground(CARD, look.colour, picture, bleed),
        placed(_emblem(look, 14), y=-78),
        name_plate(card.name, look.colour, _across(CARD, -64, -36, 1)),
        *([panel(main, _across(CARD, -36, 32 if lower else 82, 1.1), PAPER)] if main else []),
        *([panel(lower, _across(CARD, 34, 84 if remarks else 92, 0.8), PARCHMENT)] if lower else []),
        tab(remarks, _across(CARD, 82, 97, 0.45)),
    )


def attachment_face(rules: Ruleset, attachment: Tile, picture: bytes | None, bleed: float) -> Group:
    look, side = looks_of(rules).decks[rules.decks[attachment.deck].id], attachment.front
    main = _with_points(rules, side)
    cost = [BOUGHT, *Pictograms(rules, side).goods(attachment.cost)] if attachment.cost else []
    remarks = _remarks(rules, attachment)
    name, scale, _ = fitted([words(attachment.name) or words("?")], _across(ATTACHMENT, -42, -26, 0.6), INK)
    middle = _across(ATTACHMENT, -17 if remarks else -27, 17 if cost else 38, 1)
    return placed(
        *_ground(ATTACHMENT, _colour(rules, attachment), picture, bleed),
        placed(VectorPath(rounded(name.width * scale + 6, 12, 4), PAPER), name.drawn(scale), y=-35),
        tab(remarks, _across(ATTACHMENT, -29, -15, 0.4)),
        panel(main or [[token(look)]], middle, PAPER),
        *([panel([cost], _across(ATTACHMENT, 19, 40, 0.6), _COST)] if cost else []),
    )


def rectangle_back(rules: Ruleset, tile: Tile, bleed: float) -> Group:
    """The back that a deck's cards share, or an attachment's, which says where it may go."""
    deck = rules.decks[tile.deck]
    look, outline = looks_of(rules).decks[deck.id], OUTLINES[tile.sort]
    ground = _ground(outline, look.colour, None, bleed)
    if tile.sort is Sort.CARD:
        name = name_plate(default_name(deck.id), look.colour, _across(CARD, -62, -30, 1.1))
        return placed(*ground, name, placed(_emblem(look, 38), y=16))
    if tile.fits is None:
        return placed(*ground, _emblem(look, 26))
    place = Pictograms(rules, tile.front).numbers.tiles(tile.fits)
    fits = panel([[*words("for any"), *place]], _across(ATTACHMENT, -2, 39, 0.7), PAPER)
    return placed(*ground, placed(_emblem(look, 16), y=-21), fits)


def _headed(paragraphs: Paragraphs) -> Paragraphs:
    """The paragraphs, with a lone sentence's first clause on its own line, so that cards look alike."""
    if len(paragraphs) != 1 or has_rows(paragraphs[0]):
        return paragraphs
    [signs] = paragraphs
    start = next((index for index, sign in enumerate(signs) if index and sign.opens_clause), None)
    is_heading = start is not None and signs[start].drawing not in (OR.drawing, THEN.drawing, ARROW.drawing)
    return [signs[:start], signs[start:]] if is_heading else paragraphs


def _colour(rules: Ruleset, attachment: Tile) -> str:
    """The colour of the workers to whom an attachment keeps its tile, or else that of its deck."""
    looks = looks_of(rules)
    for ability in attachment.front.abilities:
        match ability:
            case RuleChange(rule, "=", RuleWord(kinds=Kinds(name))) if rule.index == USE_COLOUR:
                if not name.is_family:
                    return looks.pieces[name.id].colour
    return looks.decks[rules.decks[attachment.deck].id].colour


def _with_points(rules: Ruleset, side: Side) -> Paragraphs:
    points = fixed_points(side)
    return [*([] if points is None else [[shield(figure(points))]]), *sentences(rules, side)]


def _remarks(rules: Ruleset, tile: Tile) -> Signs:
    parts = small_print(rules, tile), printed_numbers(rules, tile.front)
    return between(words("·", WHITE), filter(None, parts))


def _emblem(look: Appearance, radius: float) -> Group:
    return placed(VectorPath(circle(radius), PAPER, INK, 1.2), placed(token(look).drawing, scale=radius / 20))


def _ground(outline: Outline, colour: str, picture: bytes | None, bleed: float) -> list[Drawing]:
    grown = outline.grown(bleed)
    parts: list[Drawing] = [scenery(VectorPath(grown.path, mixed(colour, WHITE, 0.55)))]
    if picture:
        parts.append(scenery(Backdrop(picture, grown.width, grown.height)))
    else:
        parts.append(VectorPath(rounded(outline.width - 7, outline.height - 7, 5), None, colour, 2))
    return parts if bleed else [*parts, VectorPath(outline.grown(-0.7).path, None, INK, 1.2)]
