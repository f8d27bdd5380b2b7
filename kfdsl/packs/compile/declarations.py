"""The names that a pack declares: pieces, families, params, decks, tags, seasons and roles."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from kfdsl.language.keywords import RESERVED
from kfdsl.language.ruleset import Deck, Roles
from kfdsl.language.vocabulary import Pieces, Vocabulary, find
from kfdsl.model.named_rules import named_number
from kfdsl.model.pieces import Family, Kind
from kfdsl.model.sorts import Sort
from kfdsl.packs.files import PackFiles
from kfdsl.packs.models import Content, DeckForm, NamedLookForm, RolesForm, TileForm
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.support.spelling import closest, identifier, misspelt, shortlist
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import as_whole, bad_name
from kfdsl.yamlio.forms import missing_key
from kfdsl.yamlio.nodes import Null, texts_in

T = TypeVar("T")
_LOOKED_UP_TOGETHER = (("piece", "family"), ("deck", "tag"), ("param", "number"))


def live(named: Mapping[LocatedText, T | None]) -> dict[str, T]:
    """The entries that no null has dropped."""
    return {name: value for name, value in named.items() if value is not None}


class Declarations:
    """The declared names. One with a mistake in its declaration is `broken`, and its uses go unchecked."""

    def __init__(self, content: Content, strays: Iterable[str], files: PackFiles, mistakes: Mistakes) -> None:
        self.recency, self.is_inherited = files.recency, files.is_inherited
        self._content = content
        self._mistakes = mistakes
        self._broken = set(strays)
        self._roles = content.roles or RolesForm()
        self.seasons = self._seasons()
        self._owned = self._share_out_names()
        self.params = {str(name): content.params.get(name) or 0 for name in self._owned["param"]}
        self.pieces = self._pieces()
        self.decks = {str(name): self._deck(index, name) for index, name in enumerate(self._owned["deck"])}
        self.tags = (*self.decks, *map(str, self._owned["tag"]))
        self.numbers = {
            str(name): named_number(at, str(name)) for at, name in enumerate(self._owned["number"])
        }
        self.roles = self._deck_roles()

    def vocabulary(self) -> Vocabulary:
        routines = [str(name) for name in self._names("routines")]
        content = self._content
        forms = (*content.families.items(), *content.pieces.items(), *content.decks.items())
        return Vocabulary(
            self.pieces,
            self.params,
            self.tags,
            tuple(self.decks),
            self.seasons,
            routines,
            numbers=self.numbers,
            sorts={id: deck.sort for id, deck in self.decks.items() if deck.sort is not Sort.TILE},
            tiles=[str(id) for id in live(self._content.tiles)],
            also={str(id): tuple(map(str, form.also)) for id, form in forms if form and form.also},
            broken=self._broken,
        )

    def number(self, written: LocatedText | None, low: int, high: int, what: str) -> int:
        """A whole number or a param. It is 1 if it is left out or wrong."""
        if written is None:
            return 1
        if written[:1].isalpha():
            help = 'write a whole number, or declare this name under "params:"'
            value = self._find(
                "unknown-param", LocatedText(identifier(written), written.span), self.params, help
            )
            written = LocatedText(str(1 if value is None else value), written.span)
        with self._mistakes.catching():
            return as_whole(written, low, high, what)
        return 1

    def copies(self, tile: TileForm) -> int:
        return self.number(tile.copies, 1, limits.COPIES, "the number of copies")

    def _names(self, section: str) -> list[LocatedText]:
        entries = self._content.source.map_at(section).entries()
        names = [name for name, node in entries if not isinstance(node, Null)]
        self._mistakes.extend(filter(None, map(bad_name, names)))
        self._keep(names, limits.NAMES, section)
        return names

    def _keep(self, names: list[LocatedText], limit: int, what: str) -> None:
        if len(names) > limit:
            message = f"there are more {what} than the limit of {limit:,}"
            self._mistakes.give_up(limits.too_large(message, names[limit].span))

    def _share_out_names(self) -> dict[str, list[LocatedText]]:
        """The names of each sort. Of two things with one name, the one that a parent declared keeps it."""
        decks = self._deck_names()
        tags = dict.fromkeys(tag for tile in live(self._content.tiles).values() for tag in tile.tags)
        claims = {
            "family": self._names("families"),
            "piece": self._names("pieces"),
            "param": self._names("params"),
            "number": self._number_names(),
            "deck": list(decks),
            "tag": [tag for tag in tags if tag not in decks],
        }
        self._keep(claims["tag"], limits.NAMES, "tags")
        owners: dict[str, tuple[str, LocatedText]] = {}
        every = [(noun, name) for noun, names in claims.items() for name in names]
        for noun, name in sorted(every, key=lambda claim: self.recency(claim[1].span)):
            if mistake := _reserved(name, noun) or (name in owners and _clash(name, noun, *owners[name])):
                self._mistakes.append(mistake)
                self._broken.add(name)
            else:
                owners[name] = noun, name
        for nouns in _LOOKED_UP_TOGETHER:
            self._note_shadows({name: claim for name, claim in owners.items() if claim[0] in nouns})
        return {
            noun: [name for name in names if owners.get(name) == (noun, name)]
            for noun, names in claims.items()
        }

    def _note_shadows(self, owners: Mapping[str, tuple[str, LocatedText]]) -> None:
        """Warn of a new name that is a parent's in the plural, as it takes over the parent's sentences.

        Where that breaks one of them, the warning becomes the one error.
        """
        inherited = {name: claim for name, claim in owners.items() if self.is_inherited(claim[1].span)}
        for noun, name in owners.values():
            if name in inherited or not (twin := find(name, inherited)):
                continue
            texts = (text for text in texts_in(self._content.source) if self.is_inherited(text.span))
            if uses := [text.span for text in texts if name in re.findall(r"\w+", text.lower())]:
                clash = _clash(name, noun, *twin)
                self._mistakes.add_likely_causes([clash], uses)
                self._mistakes.append(replace(clash, severity="warning"))

    def _number_names(self) -> list[LocatedText]:
        """The named numbers that the pack declares, or that any side gives a value."""
        sides = [
            side for tile in live(self._content.tiles).values() for side in (tile, tile.upgraded) if side
        ]
        on_sides = [name for side in sides for name, value in side.numbers.items() if value is not None]
        names = list(dict.fromkeys([*self._names("numbers"), *on_sides]))
        self._mistakes.extend(filter(None, map(bad_name, dict.fromkeys(on_sides))))
        self._keep(names, limits.NAMES, "named numbers")
        return names

    def _find(self, code: str, word: LocatedText | None, named: Mapping[str, T], help: str = "") -> T | None:
        found = None if word is None else find(word, named)
        if word is not None and found is None and not find(word, dict.fromkeys(self._broken, True)):
            message = f'there is no {code.removeprefix("unknown-")} called "{word}"'
            mistake = misspelt(code, message, word, word.span, named, help)
            self._mistakes.append(mistake)
            return named[mistake.fix.replacement] if mistake.fix else None
        return found

    def _pieces(self) -> Pieces:
        families: dict[str, Family] = {}
        for name in self._owned["family"]:
            form = self._content.families.get(name)
            if form is None or form.misread("kept", "draw"):
                self._broken.add(name)
            else:
                on_tiles, blind = form.kept == "tiles", form.draw == "blind"
                families[str(name)] = Family(
                    str(name),
                    on_tiles,
                    blind,
                    form.colour,
                    _text(form.icon),
                    form.kept == "fields",
                    *_nouns(form),
                )
        names = self._owned["piece"]
        self._keep(names, limits.KINDS, "kinds of piece")
        kinds: dict[str, Kind] = {}
        for name in names:
            if kind := self._kind(len(kinds), name, families):
                kinds[kind.id] = kind
            else:
                self._broken.add(name)
        bidder = self._find("unknown-family", self._roles.bidder, families)
        marker = self._find("unknown-piece", self._roles.marker, kinds)
        if bidder and (not bidder.on_screen or not any(kind.family == bidder for kind in kinds.values())):
            self._wrong_role("bidder", "the family that bids needs pieces, kept behind the screen")
        if marker and (marker.count != 1 or not marker.on_screen or (bidder and marker.family == bidder)):
            self._wrong_role("marker", "the marker is a single piece that does not bid or lie on tiles")
        return Pieces(
            tuple(families.values()), tuple(kinds.values()), bidder, marker.index if marker else None
        )

    def _kind(self, index: int, name: LocatedText, families: Mapping[str, Family]) -> Kind | None:
        form = self._content.pieces.get(name)
        if form is None:
            return None
        if form.lacks("count"):
            help = 'say how many the game has, such as "count: 24"'
            self._mistakes.append(missing_key(f'the piece "{name}"', "count", name.span, help))
        family = self._find("unknown-family", form.family, families, 'declare it under "families"')
        if form.misread("family", "draw") or (form.family and not family):
            return None
        blind = form.draw == "blind" if form.draw else bool(family and family.blind)
        returns_blind = form.returns == "blind" if form.returns else blind
        count = self.number(form.count, 0, limits.PIECES_OF_A_KIND, "the count of a piece")
        return Kind(
            index,
            str(name),
            family,
            count,
            blind,
            returns_blind,
            form.colour,
            _text(form.icon),
            *_nouns(form),
        )

    def _wrong_role(self, role: str, message: str) -> None:
        word = getattr(self._roles, role)
        source = self._content.source
        holders = source.map_at({"bidder": "families", "marker": "pieces"}.get(role, "decks"))
        latest = max((word, *holders.map_at(word).written.values()), key=lambda text: self.recency(text.span))
        related = () if latest is word else ((word.span, "it is given its role here"),)
        help = f'change "{word}", or give the role "{role}" to something else'
        self._mistakes.append(Diagnostic("wrong-role", message, latest.span, help, related=related))

    def _seasons(self) -> tuple[str, ...]:
        names = self._names("seasons")
        self._keep(names, limits.SEASONS, "seasons")
        source = self._content.source
        if self._content.season_order is None:
            return tuple(map(str, names))
        errors = self._mistakes.errors
        order: dict[str, LocatedText] = {}
        for word in self._content.season_order:
            season = self._find("unknown-season", word, {name: name for name in source.map_at("seasons")})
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

    def _deck_names(self) -> dict[LocatedText, None]:
        """The declared decks, then those that tiles start by naming them."""
        source = self._content.source
        declared = self._names("decks")
        decks = dict.fromkeys(declared)
        steps = (
            text
            for key in ("setup", "routines", "seasons")
            if key in source
            for text in texts_in(source[key])
        )
        dealt = {identifier(step).rpartition("_from_")[2] for step in steps}
        for tile in live(self._content.tiles).values():
            if (name := tile.deck) is None or name in decks:
                continue
            meant = name in self.seasons or name in dealt or name in self._broken
            if not meant and closest(name, near := shortlist(name, declared)):
                self._mistakes.append(_near_deck(name, near))
            else:
                decks[name] = None
                self._keep(list(decks), limits.NAMES, "decks")
        return decks

    def _deck(self, index: int, name: LocatedText) -> Deck:
        look = self._content.decks.get(name) or DeckForm()
        sort = Sort((look.holds or "tiles")[:-1])
        if look.shared and sort is not Sort.CARD:
            span, help = look.source.written["shared"].span, 'add "holds: cards", or delete this'
            self._mistakes.append(Diagnostic("wrong-sort", "only a deck of cards can be shared", span, help))
        return Deck(index, str(name), look.colour, _text(look.icon), sort, bool(look.shared))

    def _deck_roles(self) -> Roles | None:
        found: dict[str, int] = {}
        for role in ("home", "boat", "turn_order"):
            deck = self._find("unknown-deck", getattr(self._roles, role), self.decks)
            if deck and deck.index in found.values():
                self._wrong_role(role, f'the deck "{deck.id}" has another role already')
            elif deck and deck.sort is not Sort.TILE:
                self._wrong_role(role, f'the deck "{deck.id}" holds {deck.sort}s, and this role is for tiles')
            elif deck:
                found[role] = deck.index
        return Roles(**found) if "home" in found else None


def _reserved(name: LocatedText, noun: str) -> Diagnostic | None:
    if name not in RESERVED:
        return None
    message = f'"{name}" is a word of the language, so it cannot name a {noun}'
    return Diagnostic("reserved-word", message, name.span, "pick another name")


def _clash(name: LocatedText, noun: str, other: str, earlier: LocatedText) -> Diagnostic:
    message = f'"{name}" is already the name of a {other}, so it cannot name a {noun}'
    help = "pieces, families, params, numbers, decks and tags share their names: pick another"
    related = ((earlier.span, f"the {other} is declared here"),)
    return Diagnostic("name-clash", message, name.span, help, related=related)


def _near_deck(name: LocatedText, decks: list[str]) -> Diagnostic:
    mistake = misspelt("unknown-deck", f'there is no deck called "{name}"', name, name.span, decks)
    fix = mistake.fix and replace(
        mistake.fix, certain=mistake.fix.certain and mistake.fix.replacement not in name
    )
    return replace(mistake, help=f'{mistake.help} A new deck of this name goes under "decks"', fix=fix)


def _text(written: LocatedText | None) -> str | None:
    return None if written is None else str(written)


def _nouns(form: NamedLookForm) -> tuple[str | None, str | None]:
    return _text(form.name), _text(form.plural)
