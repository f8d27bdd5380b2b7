"""What is different about one game from another, in the game's terms. Spelling and layout do not count."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal

from kfdsl.language.ast.unions import AnyConstruct
from kfdsl.language.ruleset import Ruleset, Tile
from kfdsl.model.named_rules import RULES
from kfdsl.model.sorts import Sort
from kfdsl.packs.files import PackFiles, real_path, shipped_packs
from kfdsl.packs.load import Pack, load, open_pack
from kfdsl.packs.tools.export import resolved
from kfdsl.support.diagnostics import PackError
from kfdsl.support.spelling import listing, spoken
from kfdsl.text.english import english
from kfdsl.text.rules import rule_statement
from kfdsl.text.tiles import TileLine, facts, showing, side_fields
from kfdsl.yamlio.collector import Mistakes

Terms = dict[str, str | tuple[str, ...]]
"""The fields of one thing, each in English. Steps and tie-breaks are a row of clauses."""

LOOKS_ONLY = frozenset({"name", "plural", "note", "art", "text", "allow", "font", "colour", "icon"})
"""The keys that change no game."""

_GAME = "game"
_VALUE = "value"
_UPGRADED = "upgraded "
_UNSAID = {"players": "any number", "copies": "1", "upgrade cost": "no upgrade"}


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    before: str | tuple[str, ...] | None
    after: str | tuple[str, ...] | None

    @property
    def unsaid(self) -> str:
        """What it means that a thing lacks this field."""
        return _UNSAID.get(self.name, "none")

    def english(self) -> Iterator[str]:
        """The change in words. A row of clauses gets one line for each that comes or goes."""
        before, after = self.before, self.after
        if isinstance(before, tuple) or isinstance(after, tuple):
            yield from _row_changes(self.name, tuple(before or ()), tuple(after or ()))
        else:
            label = "" if self.name == _VALUE else f"{self.name}: "
            yield f"{label}{after or self.unsaid} (before: {before or self.unsaid})"


@dataclass(frozen=True, slots=True)
class Difference:
    """One thing, such as a tile or a rule. If it is added or removed, `fields` are all that it has."""

    kind: str
    id: str
    change: Literal["added", "removed", "changed"]
    fields: tuple[Field, ...]

    @property
    def is_of_a_tile(self) -> bool:
        """Whether the thing is a tile, a card or an attachment."""
        return self.kind in list(Sort)

    @property
    def changes_play(self) -> bool:
        return any(field.name.removeprefix(_UPGRADED) not in LOOKS_ONLY for field in self.fields)

    @property
    def heading(self) -> str:
        return "The game" if self.kind == _GAME else f"{self.change.capitalize()} {self.kind} {self.id}"

    def details(self) -> list[str]:
        if self.change == "changed":
            return [line for field in self.fields for line in field.english()]
        shown = [(field.name, field.after) for field in self.fields if field.after]
        return [f"{name}: {value if isinstance(value, str) else '; '.join(value)}" for name, value in shown]

    def __str__(self) -> str:
        return " ".join([f"{self.heading}.", *(f"{line[0].upper()}{line[1:]}." for line in self.details())])


def inherited_game(pack: Pack) -> Ruleset | None:
    """The game that the pack extends, if any. Of parents that clash until the pack settles it, the first."""
    shelf, names = PackFiles({}, Mistakes()), pack.extends if pack.own_files else ()
    parents = [
        str(real_path(path)) for name in names if (path := shelf.find(name, Path(name.span.file).parent))
    ]
    if not parents:
        return None
    together = open_pack({"extends": parents}).ruleset if parents[1:] else None
    if together:
        return replace(together, name=listing([str(name) for name in names]))
    return load(parents[0])


def starting_game(pack: Pack) -> Ruleset | None:
    """What the designer set out from: the shipped packs beneath this one, however many files lie between.

    Without any, it is the game that the pack extends, or else the pack as its files have it.
    """
    inherited = {real_path(file) for file in pack.files if file not in pack.own_files}
    places = inherited | {file.parent for file in inherited}
    shipped = [str(path) for path in map(real_path, shipped_packs().values()) if path in places]
    if shipped and (together := open_pack({"extends": shipped}).ruleset):
        return together
    with suppress(PackError):  # a parent need not be a whole game
        if parent := inherited_game(pack):
            return parent
    return open_pack(pack.path).ruleset if pack.path else None


def changed_tiles(before: Ruleset, after: Ruleset) -> list[str]:
    """The ids of the tiles, cards and attachments that are added, changed or removed."""
    return list(dict.fromkeys(each.id for each in differences(before, after) if each.is_of_a_tile))


def differences(before: Ruleset, after: Ruleset) -> list[Difference]:
    old, new = _things(before, after), _things(after, after)
    found = []
    for kind in new:
        for id in new[kind] | old[kind]:
            was, now = old[kind].get(id), new[kind].get(id)
            fields = tuple(_fields(was or {}, now or {}))
            if was is None or now is None:
                found.append(Difference(kind, id, "added" if was is None else "removed", fields))
            elif fields:
                found.append(Difference(kind, id, "changed", fields))
    return found


def _fields(old: Terms, new: Terms) -> Iterator[Field]:
    """The fields that differ, except where the upgraded side merely inherits the front's change."""
    for name in new | old:
        values = old.get(name), new.get(name)
        front = name.removeprefix(_UPGRADED)
        inherited = front != name and all(
            terms[name] == terms.get(front, "none") for terms in (old, new) if name in terms
        )
        if values[0] != values[1] and not inherited:
            yield Field(name, *values)


def _row_changes(name: str, before: Sequence[str], after: Sequence[str]) -> Iterator[str]:
    for _, start, end, new_start, new_end in filter(
        lambda change: change[0] != "equal",
        SequenceMatcher(None, before, after, autojunk=False).get_opcodes(),
    ):
        gone, come = "; ".join(before[start:end]), "; ".join(after[new_start:new_end])
        if gone and come:
            yield f"{name}: {come} (before: {gone})"
        elif gone:
            yield f'{name}: no longer "{gone}"'
        else:
            where = f'after "{after[new_start - 1]}"' if new_start else "first"
            yield f"{name}: {where}, {come}"


def _things(rules: Ruleset, later: Ruleset) -> dict[str, dict[str, Terms]]:
    """All that a game has, in English, by kind and id. Cargo for seasons that `later` drops is left out."""
    pack = resolved(rules)
    dropped = {season.id for season in rules.seasons} - {season.id for season in later.seasons}
    return {
        _GAME: {_GAME: _game(rules, pack["roles"])},
        "rule": {
            id: {_VALUE: rule_statement(rule, rules.rule_values[rule.index])} for id, rule in RULES.items()
        },
        "number": {
            rule.id: {_VALUE: english(rules.rules[rule.index])}
            for rule in rules.numbers
            if rule.index in rules.rules
        },
        "param": {id: {_VALUE: str(value)} for id, value in rules.params.items()},
        "family": _as_written(pack["families"]),
        "piece": _as_written(
            {
                kind.id: pack["pieces"][kind.id] | _pools(kind.blind, kind.returns_blind)
                for kind in rules.pieces.kinds
            }
        ),
        "deck": _as_written(pack["decks"]),
        "ability": {id: {"everyone": english(ability)} for id, ability in rules.abilities.items()},
        "score": {id: {"everyone": english(line)} for id, line in rules.score.items()},
        "season": {season.id: {"steps": _row(season.steps)} for season in rules.seasons},
        **{
            sort.value: {
                tile.id: _tile(rules, tile, dropped) for tile in rules.originals() if tile.sort is sort
            }
            for sort in Sort
        },
    }


def _game(rules: Ruleset, roles: Mapping[str, str]) -> Terms:
    terms: Terms = {
        "players": listing([str(count) for count in rules.player_counts], "or"),
        "seasons": ", ".join(spoken(season.id) for season in rules.seasons),
        "set-up": _row(rules.setup),
        "tie-breaks": _row(rules.tiebreak),
        "goal": _row(rules.goals),
    }
    if rules.font:
        terms["font"] = rules.font
    if rules.roles.turn_order is not None:
        terms["turn order"] = ", ".join(
            rules.tiles[tile].id
            for tile in sorted(rules.ranks, key=rules.ranks.__getitem__)
            if rules.tiles[tile].deck == rules.roles.turn_order
        )
    return terms | {f"{spoken(role)} role": spoken(id) for role, id in roles.items()}


def _pools(blind: bool, returns_blind: bool) -> dict[str, str]:
    return {"draw": "blind" if blind else "open", "returns": f"to the {'bag' if returns_blind else 'supply'}"}


def _as_written(things: Mapping[str, Mapping[str, object]]) -> dict[str, Terms]:
    return {id: {key: str(value) for key, value in fields.items()} for id, fields in things.items()}


def _row(constructs: Sequence[AnyConstruct]) -> tuple[str, ...]:
    return tuple(english(construct) for construct in constructs)


def _tile(rules: Ruleset, tile: Tile, dropped: set[str]) -> Terms:
    terms: Terms = {"name": tile.name}
    for line in (*facts(rules, tile), *showing(rules, tile, upgraded=False, with_values=False)):
        if line.field[0] != "cargo" or line.field[1] not in dropped:
            terms[_term(line)] = line.english
    if tile.back:
        back = showing(rules, tile, upgraded=True, with_values=False)
        keys = [*side_fields(tile.back), *["text"] * any(side.text for side in tile.sides)]
        said = {_term(line): line.english for line in back if line.field[0] in (*keys, "numbers")}
        terms |= {_UPGRADED + key: value for key, value in (dict.fromkeys(keys, "none") | said).items()}
    return terms | ({"art": tile.art} if tile.art else {})


def _term(line: TileLine) -> str:
    """The name of a line's field in a difference. A named number gets a prefix, as it may be any word."""
    if line.field[0] == "numbers":
        return f"number {line.field[-1]}"
    return line.field[-1] if line.field[0] == "rules" else line.label.lower()
