"""The names that a pack declares: pieces, families, params, decks, tags, seasons and roles."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from kfdsl.core.diagnostics import Diagnostic, Written
from kfdsl.core.pieces import Family, Kind
from kfdsl.core.spelling import closest, identifier, misspelt
from kfdsl.language.parser import reserved_words
from kfdsl.language.ruleset import Deck, Roles
from kfdsl.language.vocabulary import EVERY_PIECE, Pieces, Vocabulary, find
from kfdsl.packs import limits
from kfdsl.packs.fields import bad_name
from kfdsl.packs.forms import missing_key
from kfdsl.packs.mistakes import Mistakes
from kfdsl.packs.models import Content, DeckForm, FamilyForm, PieceForm, RolesForm
from kfdsl.packs.nodes import Null, texts_in

T = TypeVar("T")


def live(named: Mapping[Written, T | None]) -> dict[str, T]:
    """The entries that no null has dropped."""
    return {name: value for name, value in named.items() if value is not None}


class Declarations:
    """A name whose declaration is wrong is still declared where it can be, so that its uses are checked."""

    def __init__(self, content: Content, strays: Iterable[str], mistakes: Mistakes) -> None:
        self._content = content
        self._mistakes = mistakes
        self._strays = set(strays)
        self._taken: dict[str, tuple[str, Written]] = {}
        self._roles = content.roles or RolesForm()
        self.pieces = self._pieces()
        self.params = {str(name): content.params.get(name) or 0 for name in self._declared("params", "param")}
        self.seasons = self._seasons()
        self.decks = self._decks()
        self.tags = self._tags()
        self.roles = self._deck_roles()

    def vocabulary(self) -> Vocabulary:
        routines = [str(name) for name in self._names("routines")]
        broken = self._strays - {*self._taken, *self.seasons, *routines}
        return Vocabulary(
            self.pieces, self.params, self.tags, tuple(self.decks), self.seasons, routines, broken=broken
        )

    def _names(self, section: str) -> list[Written]:
        entries = self._content.source.table(section).entries()
        names = [name for name, node in entries if not isinstance(node, Null)]
        self._mistakes.extend(filter(None, map(bad_name, names)))
        self._keep(names, limits.NAMES, section)
        return names

    def _keep(self, names: list[Written], limit: int, what: str) -> None:
        if len(names) > limit:
            message = f"there are more {what} than the limit of {limit:,}"
            self._mistakes.give_up(limits.too_large(message, names[limit].span))

    def _declared(self, section: str, noun: str) -> list[Written]:
        return [name for name in self._names(section) if self._claim(name, noun)]

    def _claim(self, name: Written, noun: str) -> bool:
        if name in self._taken:
            other, earlier = self._taken[name]
            message = f'"{name}" is the name of a {other}, so it cannot name a {noun} too'
            help = "pieces, families, params, decks and tags share their names: pick another"
            related = ((earlier.span, f"the {other} is declared here"),)
            self._mistakes.append(Diagnostic("name-clash", message, name.span, help, related=related))
            return False
        if noun != "deck" and (name in reserved_words() or name in (EVERY_PIECE, "none")):
            message = f'"{name}" is a word of the language, so it cannot name a {noun}'
            self._mistakes.append(Diagnostic("reserved-word", message, name.span, "pick another name"))
            self._strays.add(name)
            return False
        self._taken[name] = noun, name
        return True

    def _find(self, code: str, word: Written | None, named: Mapping[str, T], help: str = "") -> T | None:
        found = None if word is None else find(word, named)
        if word is not None and found is None and word not in self._strays:
            message = f'there is no {code.removeprefix("unknown-")} called "{word}"'
            mistake = misspelt(code, message, word, word.span, named, help)
            self._mistakes.append(mistake)
            return named[mistake.fix.replacement] if mistake.fix else None
        return found

    def _pieces(self) -> Pieces:
        families = {}
        for name in self._declared("families", "family"):
            form = self._content.families.get(name) or FamilyForm()
            families[str(name)] = Family(
                str(name), form.kept == "tiles", form.draw == "blind", form.colour, _text(form.icon)
            )
        names = self._declared("pieces", "piece")
        self._keep(names, limits.KINDS, "kinds of piece")
        kinds = {str(name): self._kind(index, name, families) for index, name in enumerate(names)}
        bidder = self._find("unknown-family", self._roles.bidder, families)
        marker = self._find("unknown-piece", self._roles.marker, kinds)
        if bidder and (bidder.on_tiles or not any(kind.family == bidder for kind in kinds.values())):
            self._wrong_role("bidder", "the family that bids needs pieces, kept behind the screen")
        if marker and (marker.count != 1 or marker.on_tiles or (bidder and marker.family == bidder)):
            self._wrong_role("marker", "the marker is a single piece that does not bid or lie on tiles")
        return Pieces(
            tuple(families.values()), tuple(kinds.values()), bidder, marker.index if marker else None
        )

    def _kind(self, index: int, name: Written, families: Mapping[str, Family]) -> Kind:
        form = self._content.pieces.get(name) or PieceForm()
        if form.lacks("count"):
            help = 'say how many the game has, such as "count: 24"'
            self._mistakes.append(missing_key(f'the piece "{name}"', "count", name.span, help))
        family = self._find("unknown-family", form.family, families, 'declare it under "families"')
        blind = form.draw == "blind" if form.draw else bool(family and family.blind)
        returns_blind = form.returns == "blind" if form.returns else blind
        count = 1 if form.count is None else form.count
        return Kind(index, str(name), family, count, blind, returns_blind, form.colour, _text(form.icon))

    def _wrong_role(self, role: str, message: str) -> None:
        word = getattr(self._roles, role)
        help = f'change "{word}", or give the role "{role}" to something else'
        related = ((self._taken[word][1].span, "it is declared here"),) if word in self._taken else ()
        self._mistakes.append(Diagnostic("wrong-role", message, word.span, help, related=related))

    def _seasons(self) -> tuple[str, ...]:
        names = self._names("seasons")
        self._keep(names, limits.SEASONS, "seasons")
        source = self._content.source
        if self._content.season_order is None:
            return tuple(map(str, names))
        errors = self._mistakes.errors
        order: dict[str, Written] = {}
        for word in self._content.season_order:
            season = self._find("unknown-season", word, {name: name for name in source.table("seasons")})
            if season in order:
                message = f'the season "{season}" is listed twice'
                self._mistakes.append(Diagnostic("season-order", message, word.span, "list each season once"))
            elif season in names:
                order[str(season)] = word
        for name in [name for name in names if name not in order and errors == self._mistakes.errors]:
            message = f'"season_order" leaves out the season "{name}"'
            help = f'list every season, or drop it with "{name}: null" under "seasons"'
            span, related = source.written["season_order"].span, ((name.span, "it is declared here"),)
            self._mistakes.append(Diagnostic("season-order", message, span, help, related=related))
        return tuple(dict.fromkeys([*order, *map(str, names)]))

    def _decks(self) -> dict[str, Deck]:
        content = self._content
        names = self._declared("decks", "deck")
        known = dict.fromkeys(names)
        steps = [content.source[key] for key in ("setup", "routines", "seasons") if key in content.source]
        in_steps = "_".join(re.findall(r"\w+", " ".join(text for node in steps for text in texts_in(node))))
        in_steps = f"_{identifier(in_steps)}_"
        for tile in live(content.tiles).values():
            if (name := tile.deck) is None or name in known:
                continue
            meant = name in self.seasons or f"_from_{name}_" in in_steps or name in self._strays
            if not meant and closest(name, names):
                self._mistakes.append(_near_deck(name, names))
            elif self._claim(name, "deck"):
                known[name] = None
                self._keep(list(known), limits.NAMES, "decks")
        looks = {str(name): content.decks.get(name) or DeckForm() for name in known}
        return {
            id: Deck(at, id, look.colour, _text(look.icon)) for at, (id, look) in enumerate(looks.items())
        }

    def _tags(self) -> tuple[str, ...]:
        tags = dict.fromkeys(self.decks)
        own = []
        for tile in live(self._content.tiles).values():
            for tag in tile.tags:
                if tag not in tags and self._claim(tag, "tag"):
                    tags[str(tag)] = None
                    own.append(tag)
        self._keep(own, limits.NAMES, "tags")
        return tuple(tags)

    def _deck_roles(self) -> Roles | None:
        found: dict[str, int] = {}
        for role in ("home", "boat", "turn_order"):
            deck = self._find("unknown-deck", getattr(self._roles, role), self.decks)
            if deck and deck.index in found.values():
                self._wrong_role(role, f'the deck "{deck.id}" has another role already')
            elif deck:
                found[role] = deck.index
        return Roles(**found) if "home" in found else None


def _near_deck(name: Written, decks: list[Written]) -> Diagnostic:
    mistake = misspelt("unknown-deck", f'there is no deck called "{name}"', name, name.span, decks)
    fix = mistake.fix and replace(
        mistake.fix, certain=mistake.fix.certain and mistake.fix.replacement not in name
    )
    return replace(mistake, help=f'{mistake.help} A new deck of this name goes under "decks"', fix=fix)


def _text(written: Written | None) -> str | None:
    return None if written is None else str(written)
