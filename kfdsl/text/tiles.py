"""A tile in plain English, as `show`, the editor, the table and the printed sheets all give it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from kfdsl.language.ast.measures import NamedNumber
from kfdsl.language.ast.unions import AnyConstruct, Expression
from kfdsl.language.ruleset import Ruleset, Side, Tile
from kfdsl.model.hexes import edge_numbers
from kfdsl.model.named_rules import RULES, Rule
from kfdsl.model.pieces import kinds_in
from kfdsl.model.sorts import Sort
from kfdsl.support.spelling import default_name, listing, spoken
from kfdsl.text.english import english
from kfdsl.text.numbers import tiles
from kfdsl.text.phrases import with_article
from kfdsl.text.rules import rule_english, rule_statement


@dataclass(frozen=True, slots=True)
class TileLine:
    """One thing about a tile. `field` leads from the tile to the key behind it, as ("upgraded", "cost")."""

    field: tuple[str, ...]
    label: str
    english: str

    def __str__(self) -> str:
        return f"{self.label}: {self.english}."


def describe(ruleset: Ruleset, tile: Tile) -> list[TileLine]:
    """All that the tile does: its front, then its upgrade and what that changes."""
    return [*showing(ruleset, tile, upgraded=False), *_upgraded_side(ruleset, tile)]


def showing(ruleset: Ruleset, tile: Tile, upgraded: bool, with_values: bool = True) -> list[TileLine]:
    """What the tile does as it lies. A front that can be upgraded ends with the cost.

    `with_values` adds the pack's value of each named number that a sentence reads.
    """
    side = tile.back if upgraded and tile.back else tile.front
    values = _usual_values(ruleset, side) if with_values else {}
    lines = [
        TileLine((key,), key.capitalize(), _english(parts, tile.sort, values))
        for key, parts in side_fields(side).items()
        if parts
    ]
    lines += [
        TileLine(("numbers", rule.id), default_name(rule.id), english(value)) for rule, value in side.numbers
    ]
    lines += [TileLine(("text",), "Text", side.text.rstrip("."))] if side.text else []
    lines += [TileLine(("cost",), "Cost", english(tile.cost))] if tile.cost and not tile.back else []
    lines += [TileLine(("fits",), "Fits", tiles(tile.fits).many)] if tile.fits else []
    lines += [
        TileLine(("rules", id), "On this tile", rule_statement(rule, tile.rules[rule.index], "it"))
        for id, rule in RULES.items()
        if rule.index in tile.rules
    ]
    for season, load in sorted(tile.cargo.items()):
        id = ruleset.seasons[season].id
        lines.append(TileLine(("cargo", id), f"Cargo in {spoken(id)}", english(load)))
    if tile.back and not upgraded:
        lines.append(
            TileLine(("upgraded", "cost"), "Upgrade cost", english(tile.cost) if tile.cost else "free")
        )
    return lines


def facts(ruleset: Ruleset, tile: Tile) -> list[TileLine]:
    """What the tile is, rather than what it does: its deck, tags, edges and so on."""
    deck = ruleset.decks[tile.deck].id
    first = tile.index if tile.copy_of is None else tile.copy_of
    copies = 1 + sum(other.copy_of == first for other in ruleset.tiles)
    values = {
        "deck": spoken(deck),
        "tags": listing([spoken(id) for tag in kinds_in(tile.tags) if (id := ruleset.tags[tag]) != deck]),
        "copies": str(copies) if copies > 1 else "",
        "players": listing([str(count) for count in tile.players or ()], "or"),
        "other_face": "" if tile.other_face is None else ruleset.tiles[tile.other_face].name,
        "instead_of": "" if tile.instead_of is None else ruleset.tiles[tile.instead_of].name,
        "order": str(tile.order or ""),
        "roads": _edges(tile.roads),
        "water": _edges(tile.water),
    }
    return [TileLine((key,), spoken(key).capitalize(), value) for key, value in values.items() if value]


def sort_remark(tile: Tile) -> str:
    """What follows the name of a card or an attachment in a heading."""
    return "" if tile.sort is Sort.TILE else f", {with_article(tile.sort)}"


def side_fields(side: Side) -> dict[str, Sequence[AnyConstruct]]:
    """A side's sentences, by the keys under which a pack writes them."""
    return {"use": (side.use,) if side.use else (), "score": side.score, "ability": side.abilities}


def _upgraded_side(ruleset: Ruleset, tile: Tile) -> Iterator[TileLine]:
    front = side_fields(tile.front)
    back = tile.back or tile.front
    for key, parts in side_fields(back).items():
        if parts != front[key]:
            yield TileLine(
                ("upgraded", key),
                f"Upgraded {key}",
                _english(parts, tile.sort, _usual_values(ruleset, back)) or "none",
            )
    for rule, value in back.numbers:
        if (rule, value) not in tile.front.numbers:
            yield TileLine(("upgraded", "numbers", rule.id), f"Upgraded {spoken(rule.id)}", english(value))
    if back.text and back.text != tile.front.text:
        yield TileLine(("upgraded", "text"), "Upgraded text", back.text.rstrip("."))


def _usual_values(ruleset: Ruleset, side: Side) -> dict[Rule, Expression]:
    """The named numbers to which the pack gives a value, and this side none, with those values."""
    shared = (rule for rule in ruleset.numbers if rule.index in ruleset.rules)
    return {rule: ruleset.rules[rule.index] for rule in shared if rule not in dict(side.numbers)}


def _english(parts: Sequence[AnyConstruct], sort: Sort, values: Mapping[Rule, Expression]) -> str:
    read = (
        {one.rule for part in parts for one in part.walk() if isinstance(one, NamedNumber)} if values else ()
    )
    remarks = [f"usually {rule_english(rule, value)}" for rule, value in values.items() if rule in read]
    text = "; ".join(english(part, sort) for part in parts)
    return f"{text} ({'; '.join(remarks)})" if remarks else text


def _edges(mask: int) -> str:
    edges = [str(edge) for edge in edge_numbers(mask)]
    return f"{'edge' if len(edges) == 1 else 'edges'} {listing(edges)}" if edges else ""
