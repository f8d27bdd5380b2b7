"""Tile forms to compiled tiles, with their copies and faces."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import PureWindowsPath

from kfdsl.language.ast.abilities import Trigger
from kfdsl.language.ast.goods import Bundle
from kfdsl.language.ast.unions import Ability
from kfdsl.language.parsing.sentences import Sentences
from kfdsl.language.ruleset import Deck, Side, Tile
from kfdsl.model.hexes import edge_mask
from kfdsl.model.pieces import mask_of
from kfdsl.model.sorts import Sort
from kfdsl.packs.compile.declarations import Declarations, live
from kfdsl.packs.compile.sentence_cache import SentenceCache, says_none
from kfdsl.packs.compile.sorts import misfits
from kfdsl.packs.merge.patching import too_many_tiles, unknown_tile
from kfdsl.packs.models import Content, SideForm, TileForm, UpgradedForm
from kfdsl.support.diagnostics import Diagnostic, LocatedText
from kfdsl.support.spelling import default_name, listing, misspelt
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import bad_tile_id
from kfdsl.yamlio.forms import missing_key

_MOST_DECKS_NAMED = 12


class TileCompiler:
    def __init__(
        self,
        content: Content,
        declared: Declarations,
        phrases: SentenceCache,
        mistakes: Mistakes,
        most_players: int,
    ) -> None:
        self._content = content
        self._forms = live(content.tiles)
        self._written = content.source.map_at("tiles")
        self._declared = declared
        self._phrases = phrases
        self._mistakes = mistakes
        self._most_players = most_players
        self._tags = {tag: index for index, tag in enumerate(declared.tags)}

    def tiles(self) -> tuple[Tile, ...]:
        faces = self._faces()
        copies = self._copies(faces)
        firsts: dict[str, int] = {}
        total = 0
        for id in self._forms:
            firsts[id] = total
            total += copies[id]
            if total > limits.TILES:
                self._mistakes.give_up(too_many_tiles(self._written.name(id).span))
        tiles: list[Tile] = []
        for id, form in self._forms.items():
            tile = self._tile(firsts[id], self._written.name(id), form)
            if (replaced := self._replaced(id, copies, faces)) is not None:
                tile = replace(tile, instead_of=firsts[replaced])
            self._check_copy_ids(id, copies[id])
            for copy in range(copies[id]):
                other_face = firsts[faces[id]] + copy if id in faces else None
                face = tile if other_face is None else replace(tile, other_face=other_face)
                if copy:
                    face = replace(face, index=len(tiles), id=f"{id}_{copy + 1}", copy_of=tile.index)
                tiles.append(face)
        return tuple(tiles)

    def _exists(self, id: LocatedText) -> bool:
        if not self._written.has(id):
            self._mistakes.append(unknown_tile(id, list(self._forms), "write the id of a tile"))
        return self._written.has(id)

    def _replaced(self, id: str, copies: dict[str, int], faces: dict[str, str]) -> str | None:
        """The tile that this one, or its other face, comes instead of."""
        own = self._forms[id]
        word = own.instead_of or self._forms[faces.get(id, id)].instead_of
        if word is None or not self._exists(word) or (other := self._forms.get(word)) is None:
            return None
        is_chain = other.instead_of or self._forms[faces.get(word, word)].instead_of
        if is_chain or other.deck != own.deck or copies[id] > 1 or copies[word] > 1:
            help = 'name a tile of the same deck that has no "instead_of" itself, and give neither "copies"'
            self._mistakes.append(
                Diagnostic("faces", f'"{id}" cannot come instead of "{word}"', word.span, help)
            )
            return None
        return word

    def _faces(self) -> dict[str, str]:
        faces: dict[str, str] = {}
        for id, form in self._forms.items():
            if (other := form.other_face) is None or not self._exists(other):
                continue
            if other == id or faces.get(id, other) != other or faces.get(other, id) != id:
                message = f'"{other}" cannot be the other face of "{id}"'
                help = "a tile has two different faces, and each face belongs to one tile"
                self._mistakes.append(Diagnostic("faces", message, other.span, help))
            elif other in self._forms:
                faces |= {id: other, other: id}
        return faces

    def _copies(self, faces: dict[str, str]) -> dict[str, int]:
        forms = self._forms
        copies = {id: self._declared.copies(form) for id, form in forms.items()}
        for id, other in faces.items():
            if (
                id > other
                and copies[id] != copies[other]
                and all(forms[f].source.has("copies") for f in (id, other))
            ):
                message = (
                    f'"{id}" and "{other}" are the faces of one tile, but have different numbers of copies'
                )
                span = forms[id].source["copies"].span
                self._mistakes.append(Diagnostic("faces", message, span, 'give "copies" on one of them only'))
        return {id: max(count, copies[faces.get(id, id)]) for id, count in copies.items()}

    def _check_copy_ids(self, id: str, copies: int) -> None:
        original = self._written.name(id).span
        for copy_id in filter(self._written.has, (f"{id}_{number}" for number in range(2, copies + 1))):
            span, other = (
                self._written.name(copy_id).span,
                (original, "the tile with copies is declared here"),
            )
            is_inherited = self._declared.is_inherited(span)
            if is_inherited:
                span, other = (
                    self._forms[id].source.written.get("copies", self._written.name(id)).span,
                    (span, f'"{copy_id}" is declared here'),
                )
            message = f'"{copy_id}" is also the id of a copy of "{id}"'
            self._mistakes.append(
                Diagnostic("duplicate-tile", message, span, "pick another id", related=(other,))
            )
            if is_inherited:
                return

    def _tile(self, index: int, id: LocatedText, form: TileForm) -> Tile:
        if mistake := bad_tile_id(id):
            self._mistakes.append(mistake)
        if form.lacks("deck"):
            help = f"say which deck it is in: {', '.join(list(self._declared.decks)[:_MOST_DECKS_NAMED])}"
            self._mistakes.append(missing_key(f'the tile "{id}"', "deck", id.span, help))
        self._check_edges(form)
        deck = self._declared.decks.get(form.deck or "")
        front = self._side(form, Side())
        if deck and deck.is_shared:
            front = replace(front, abilities=tuple(map(_for_any_tile, front.abilities)))
        tile = Tile(
            index=index,
            id=str(id),
            name=str(form.name or default_name(id)),
            deck=deck.index if deck else -1,
            roads=edge_mask(map(int, form.roads)),
            water=edge_mask(map(int, form.water)),
            front=front,
            back=self._side(form.upgraded, front) if form.upgraded else None,
            cost=self._cost(form),
            tags=mask_of(self._tags[tag] for tag in (form.deck or "", *form.tags) if tag in self._tags),
            players=None if form.players is None else form.players.up_to(self._most_players),
            rules=self._phrases.rules(form.rules, on_tile=True),
            cargo=self._cargo(form),
            note=str(form.note or ""),
            art=path_in_pack(form.art, "a tile's picture", "art/kiln.png", self._mistakes),
            allow=tuple(code.replace("_", "-") for code in form.allow),
            sort=deck.sort if deck else Sort.TILE,
            fits=self._phrases.one(Sentences.fits, form.fits) if form.fits else None,
            order=form.order,
        )
        if deck and self._declared.roles:
            for mistake in self._naming_the_decks(deck, misfits(tile, form, self._declared.roles)):
                self._report_misfit(mistake, form, deck)
        return tile

    def _report_misfit(self, mistake: Diagnostic, form: TileForm, deck: Deck) -> None:
        """Report a key that does not suit the deck. For a parent's tile, blame this pack's change of deck."""
        causes = form.source["deck"], self._content.source.at("decks", deck.id, "holds")
        own = [cause.span for cause in causes if cause and not self._declared.is_inherited(cause.span)]
        if not (own and self._declared.is_inherited(mistake.span)):
            self._mistakes.append(mistake)
        elif not any(earlier.span == own[0] for earlier in self._mistakes):
            message = (
                f'the deck "{deck.id}" holds {deck.sort}s, which does not suit what a parent has written'
            )
            help = "for a new deck or tile, pick a name that no parent has"
            related = ((mistake.span, mistake.message),)
            self._mistakes.append(Diagnostic(mistake.code, message, own[0], help, related=related))

    def _naming_the_decks(self, deck: Deck, mistakes: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        """The mistakes, with a hint on the first if a misspelt deck has made a tile of a card."""
        declared = list(live(self._content.decks))
        for count, mistake in enumerate(mistakes):
            if count == 0 and declared and deck.id not in declared:
                others = listing(declared[-_MOST_DECKS_NAMED:])
                hint = f'"{deck.id}" starts a new deck, which holds tiles; the pack has {others}'
                mistake = replace(mistake, help=f"{mistake.help}\n{hint}")
            yield mistake

    def _side(self, form: SideForm, inherited: Side) -> Side:
        several = partial(self._phrases.several, is_upgraded=isinstance(form, UpgradedForm))
        return Side(
            inherited.use if form.use is None else next(iter(several(Sentences.use, [form.use])), None),
            inherited.score if form.score is None else several(Sentences.score, form.score),
            inherited.abilities if form.ability is None else several(Sentences.ability, form.ability),
            tuple((dict(inherited.numbers) | self._phrases.numbers(form.numbers, on_tile=True)).items()),
            self._text(form, inherited),
        )

    def _text(self, form: SideForm, inherited: Side) -> str:
        """The side's wording. An upgraded side inherits it only if it has no sentences of its own."""
        if form.text is not None:
            return "" if says_none(form.text) else str(form.text)
        return inherited.text if (form.use, form.score, form.ability) == (None, None, None) else ""

    def _cost(self, form: TileForm) -> Bundle | None:
        if form.upgraded is None:
            return self._phrases.one(Sentences.cost, form.cost) if form.cost else None
        if form.upgraded.lacks("cost"):
            help = 'give its price, such as "cost: 2 resources", or write "cost: none"'
            self._mistakes.append(missing_key("an upgraded side", "cost", form.upgraded.source.span, help))
        cost = form.upgraded.cost
        return None if cost is None or says_none(cost) else self._phrases.one(Sentences.cost, cost)

    def _check_edges(self, form: TileForm) -> None:
        seen: dict[str, tuple[str, LocatedText]] = {}
        for key, edges in (("roads", form.roads), ("water", form.water)):
            for edge in edges:
                if edge in seen:
                    earlier_key, earlier = seen[edge]
                    fault = "is listed twice" if earlier_key == key else "has both a road and water"
                    there, here = sorted((earlier, edge), key=lambda text: self._declared.recency(text.span))
                    help = 'each edge is in "roads" or in "water", once, or else is field'
                    related = ((there.span, "it is listed here too"),)
                    self._mistakes.append(
                        Diagnostic("edge-clash", f"edge {edge} {fault}", here.span, help, related=related)
                    )
                seen[edge] = key, edge

    def _cargo(self, form: TileForm) -> dict[int, Bundle]:
        if not self._may_carry(form):
            return {}
        seasons = self._declared.seasons
        cargo: dict[int, Bundle] = {}
        for season, goods in form.cargo.items():
            if season not in self._content.source.map_at("seasons"):
                message = f'there is no season called "{season}"'
                self._mistakes.append(misspelt("unknown-season", message, season, season.span, seasons))
            elif season in seasons and goods is not None:
                cargo |= {
                    seasons.index(season): load for load in self._phrases.several(Sentences.cargo, [goods])
                }
        return cargo

    def _may_carry(self, form: TileForm) -> bool:
        """Whether the tile's cargo counts. A boat that a child pack moves to another deck just loses it."""
        roles, deck = self._declared.roles, self._declared.decks.get(form.deck or "")
        if not (form.cargo and roles and deck) or roles.boat in (None, deck.index):
            return True
        cargo, recency = form.source.written["cargo"].span, self._declared.recency
        causes = form.source["deck"], self._content.source.map_at("roles")["boat"]
        if recency(cargo) >= max(recency(cause.span) for cause in causes):
            message = f'only boats carry cargo, and this tile is in the deck "{deck.id}"'
            help = 'put it in the deck of the boats, or give the goods with "on win do produce ..."'
            related = ((form.source["deck"].span, "its deck is given here"),)
            self._mistakes.append(Diagnostic("not-a-boat", message, cargo, help, related=related))
        return False


def _for_any_tile(ability: Ability) -> Ability:
    """A shared card's ability, with a trigger that concerns any tile of a player's, as a pack's own does."""
    return replace(ability, on_tile=False) if isinstance(ability, Trigger) else ability


def path_in_pack(written: LocatedText | None, what: str, example: str, mistakes: Mistakes) -> str | None:
    if written is None:
        return None
    # A Windows path takes both kinds of slash, and knows drive letters.
    path = PureWindowsPath(written)
    if path.anchor or ".." in path.parts or not path.name:
        message = f"{what} must lie inside the pack's folder"
        help = f"move it there, and give its path from this file, such as {example}"
        mistakes.append(Diagnostic("art-outside", message, written.span, help))
    return path.as_posix()
