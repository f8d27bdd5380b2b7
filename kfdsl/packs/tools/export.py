"""A Ruleset as a pack in canonical spelling, which extends nothing and loads again as the same game.

The order of its keys is the order of declaration, and matters: write it out without sorting.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.canonical import canonical
from kfdsl.language.ruleset import Deck, Ruleset, Side, Tile
from kfdsl.model.hexes import edge_numbers
from kfdsl.model.named_rules import RULES
from kfdsl.model.pieces import Family, Kind, kinds_in
from kfdsl.model.sorts import Sort
from kfdsl.text.tiles import side_fields
from kfdsl.yamlio import limits


def resolved(ruleset: Ruleset) -> dict[str, Any]:
    pieces = ruleset.pieces
    copies = Counter(tile.copy_of for tile in ruleset.tiles)
    return _given(
        format=limits.FORMAT,
        name=ruleset.name,
        note=ruleset.note or None,
        font=ruleset.font,
        players=list(ruleset.player_counts),
        params=dict(ruleset.params),
        numbers={
            rule.id: _text(ruleset.rules[rule.index])
            for rule in ruleset.numbers
            if rule.index in ruleset.rules
        }
        or None,
        families={family.id: _family(family) for family in pieces.families},
        pieces={kind.id: _kind(kind) for kind in pieces.kinds},
        decks={
            deck.id: _given(
                holds=None if deck.sort is Sort.TILE else f"{deck.sort}s",
                shared=deck.is_shared or None,
                **_look(deck),
            )
            for deck in ruleset.decks
        },
        roles=_roles(ruleset),
        rules=_rules(ruleset.rules),
        abilities={id: _text(ability) for id, ability in ruleset.abilities.items()},
        score={id: _text(line) for id, line in ruleset.score.items()},
        setup=[canonical(step) for step in ruleset.setup],
        seasons={season.id: [canonical(step) for step in season.steps] for season in ruleset.seasons},
        tiebreak=[_text(measure) for measure in ruleset.tiebreak],
        goal=[_text(goal) for goal in ruleset.goals] or None,
        tiles={tile.id: _tile(ruleset, tile, 1 + copies[tile.index]) for tile in ruleset.originals()},
    )


def _given(**fields: Any) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None}


def _text(sentence: AnyConstruct) -> str | int:
    text = canonical(sentence)
    return int(text) if re.fullmatch("-?[0-9]+", text) else text


def _lines(sentences: Sequence[AnyConstruct]) -> Any:
    texts = [_text(sentence) for sentence in sentences]
    return texts if len(texts) > 1 else texts[0] if texts else "none"


def _pool(blind: bool) -> str:
    return "blind" if blind else "open"


def _look(thing: Family | Kind | Deck) -> dict[str, Any]:
    return _given(colour=thing.colour, icon=thing.icon)


def _family(family: Family) -> dict[str, Any]:
    kept = "tiles" if family.on_tiles else "fields" if family.in_fields else "screen"
    return _given(
        kept=kept, draw=_pool(family.blind), name=family.name, plural=family.plural, **_look(family)
    )


def _kind(kind: Kind) -> dict[str, Any]:
    return _given(
        family=kind.family and kind.family.id,
        count=kind.count,
        draw=None if kind.blind == bool(kind.family and kind.family.blind) else _pool(kind.blind),
        returns=None if kind.returns_blind == kind.blind else _pool(kind.returns_blind),
        name=kind.name,
        plural=kind.plural,
        **_look(kind),
    )


def _roles(ruleset: Ruleset) -> dict[str, Any]:
    roles, pieces = ruleset.roles, ruleset.pieces
    decks = _given(home=roles.home, boat=roles.boat, turn_order=roles.turn_order)
    return _given(
        **{role: ruleset.decks[deck].id for role, deck in decks.items()},
        bidder=pieces.bidder and pieces.bidder.id,
        marker=None if pieces.marker is None else pieces.kinds[pieces.marker].id,
    )


def _rules(values: Mapping[int, AnyConstruct]) -> dict[str, Any]:
    return {id: _text(values[rule.index]) for id, rule in RULES.items() if rule.index in values}


def _side(side: Side, inherited: Side) -> dict[str, Any]:
    before, after = ({k: _lines(v) for k, v in side_fields(each).items()} for each in (inherited, side))
    changed = {key: value for key, value in after.items() if value != before[key]}
    numbers = {
        rule.id: _text(value) for rule, value in side.numbers if (rule, value) not in inherited.numbers
    }
    text = None if side.text == ("" if changed else inherited.text) else side.text or "none"
    return changed | _given(numbers=numbers or None, text=text)


def _tile(ruleset: Ruleset, tile: Tile, copies: int) -> dict[str, Any]:
    deck = ruleset.decks[tile.deck].id
    first_face = tile.other_face is not None and tile.other_face > tile.index
    cost = canonical(tile.cost) if tile.cost else "none"
    return _given(
        name=tile.name,
        deck=deck,
        tags=[ruleset.tags[tag] for tag in kinds_in(tile.tags) if ruleset.tags[tag] != deck] or None,
        copies=copies if copies > 1 else None,
        players=None if tile.players is None else list(tile.players),
        other_face=ruleset.tiles[tile.other_face or 0].id if first_face else None,
        instead_of=None if tile.instead_of is None else ruleset.tiles[tile.instead_of].id,
        order=tile.order,
        cost=cost if tile.cost and not tile.back else None,
        fits=tile.fits and canonical(tile.fits),
        roads=edge_numbers(tile.roads) or None,
        water=edge_numbers(tile.water) or None,
        **_side(tile.front, Side()),
        upgraded=tile.back and {"cost": cost, **_side(tile.back, tile.front)},
        rules=_rules(tile.rules) or None,
        cargo={ruleset.seasons[season].id: canonical(load) for season, load in sorted(tile.cargo.items())}
        or None,
        allow=list(tile.allow) or None,
        art=tile.art,
        note=tile.note or None,
    )
