"""One pack's additions, changes and removals, applied to what it inherits."""

import re
from dataclasses import dataclass, replace

from kfdsl.model.named_rules import RULES
from kfdsl.packs.merge.additions import says_additions
from kfdsl.packs.merge.layers import PackLayer
from kfdsl.packs.merge.merging import MergedMap, overlay
from kfdsl.packs.models import Content
from kfdsl.support.diagnostics import Diagnostic, LocatedText, Span
from kfdsl.support.spelling import identifier, listing, misspelt, shortlist
from kfdsl.yamlio import limits
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.fields import as_map
from kfdsl.yamlio.nodes import MapNode, Node, Null, texts_in

_NOUNS = {
    "params": "param",
    "families": "family",
    "pieces": "piece",
    "decks": "deck",
    "abilities": "ability",
    "score": "score line",
    "routines": "routine",
    "seasons": "season",
}


@dataclass(frozen=True)
class RemovedTile(Null):
    """What stays of a tile that is taken out. The tiles of its deck that came after it move up in rank."""

    deck: str = ""


def patched(inherited: MergedMap, layer: PackLayer, mistakes: Mistakes) -> MergedMap:
    mapping = layer.mapping
    _check_drops(inherited, mapping, mistakes)
    _check_additions(inherited, mapping, mistakes)
    shared = [key for key in Content.key_names() if not (key == "tiles" and mapping.has(key))]
    content = overlay(inherited, mapping.only(shared), layer, mistakes)
    tiles = _Tiles(content, layer, mistakes)
    new, changes = mapping.map_at("tiles"), mapping.map_at("change")
    nulls = [name for name, node in (*new.entries(), *changes.entries()) if isinstance(node, Null)]
    removals = [*layer.heading.remove, *nulls]
    # Inherited tiles are removed first, so that they can be written anew. This pack's own are removed last.
    own = [name for name in removals if name not in tiles.entries]
    tiles.remove([name for name in removals if name in tiles.entries])
    tiles.add(new)
    tiles.change(changes)
    tiles.remove(own)
    return tiles.content


def unknown_tile(name: LocatedText, tiles: list[str], help: str) -> Diagnostic:
    message = f'there is no tile called "{name}"'
    original = re.sub(r"_\d+$", "", name)
    if original in tiles:
        return Diagnostic(
            "unknown-tile", message, name.span, f'copies go with their original: write "{original}"'
        )
    return misspelt("unknown-tile", message, name, name.span, shortlist(name, tiles), help)


def too_many_tiles(span: Span) -> Diagnostic:
    return limits.too_large(f"there are more tiles than the limit of {limits.TILES:,}, counting copies", span)


def unknown_rule(name: LocatedText) -> Diagnostic:
    starts = {word[:3] for word in re.findall("[a-z]{3,}", name)}
    shared = {id: sum(part[:3] in starts for part in re.split("[._]", id)) for id in RULES}
    near = [f"{id}  # {RULES[id].meaning}" for id in RULES if 0 < shared[id] == max(shared.values())]
    help = "\n".join(["the nearest rules:", *near]) if near else f"write {listing(sorted(RULES), 'or')}"
    mistake = misspelt("unknown-rule", f'there is no rule called "{name}"', name, name.span, RULES, help)
    written_whole = name.span.end_column - name.span.column == len(name)
    return mistake if written_whole else replace(mistake, fix=None)


def _check_drops(inherited: MergedMap, mapping: MapNode, mistakes: Mistakes) -> None:
    """Report each null on a name that no parent has, as it would silently drop nothing."""
    for section, noun in _NOUNS.items():
        known = inherited.inside(section)
        for name, node in mapping.map_at(section).entries():
            if isinstance(node, Null) and name not in known:
                message = f'there is no {noun} called "{name}" to drop'
                help = "null drops what a parent has: delete this line"
                mistakes.append(
                    misspelt("nothing-to-drop", message, name, name.span, shortlist(name, known.live()), help)
                )
                del mapping.map_at(section)[name]


def _check_additions(inherited: MergedMap, mapping: MapNode, mistakes: Mistakes) -> None:
    """Report steps added to a misspelt or dropped name, as they would start a new season or routine."""
    for section in ("seasons", "routines"):
        known, noun = inherited.inside(section), _NOUNS[section]
        for name, node in mapping.map_at(section).entries():
            if not (isinstance(node, MapNode) and says_additions(node)) or name in known.live():
                continue
            message = f'no parent has a {noun} called "{name}" to add to'
            help = f'to start a new {noun}, list its steps without "add"'
            mistake = misspelt("nothing-to-add-to", message, name, name.span, known.live(), help)
            if name in known:
                related = ((known[name].key.span, "it is dropped here"),)
                mistake = replace(mistake, help=help, fix=None, related=related)
            elif mistake.fix and mistake.fix.certain:
                mistake = replace(
                    mistake, help=f"{mistake.help} Or, {help}", fix=replace(mistake.fix, certain=False)
                )
            else:
                continue
            mistakes.append(mistake)
            del mapping.map_at(section)[name]


class _Tiles:
    def __init__(self, content: MergedMap, layer: PackLayer, mistakes: Mistakes) -> None:
        self.content = content
        self._layer = layer
        self._mistakes = mistakes

    @property
    def entries(self) -> MergedMap:
        return self.content.inside("tiles")

    def add(self, tiles: MapNode) -> None:
        new: list[tuple[LocatedText, Node]] = []
        for name, node in tiles.entries():
            old = self.entries.get(name)
            if isinstance(node, Null):
                continue
            if old and not old.dropped:
                message = f'there is already a tile called "{name}"'
                help = 'to alter it, move this under "change"; for a new tile, pick another id'
                related = ((old.key.span, "it is declared here"),)
                self._mistakes.append(Diagnostic("duplicate-tile", message, name.span, help, related=related))
            if old and not old.dropped and isinstance(node, MapNode) and node.has("deck"):
                # It is meant as a new tile, so it is not merged with the old one, which it may not suit.
                self._layer.unread_words.update(re.findall(r"\w+", " ".join(texts_in(node)).lower()))
            elif not old or old.dropped or isinstance(node, MapNode):
                new.append((tiles.written[name], node))
        self._put(new)
        if len(self.entries) > limits.TILES and len(live := self.entries.live()) > limits.TILES:
            self._mistakes.give_up(too_many_tiles(self.entries[live[limits.TILES]].key.span))

    def change(self, changes: MapNode) -> None:
        sound: list[tuple[LocatedText, Node]] = []
        for name, node in changes.entries():
            old = self.entries.get(name)
            if isinstance(node, Null):
                continue
            if old is None:
                self._mistakes.append(
                    unknown_tile(name, self.entries.live(), 'a new tile goes under "tiles"')
                )
            elif old.dropped:
                message = f'"{name}" is removed, so it cannot be changed'
                help = 'delete the change, or write the tile anew under "tiles"'
                related = ((old.key.span, "it is removed here"),)
                self._mistakes.append(Diagnostic("removed-tile", message, name.span, help, related=related))
            else:
                with self._mistakes.catching():
                    sound.append((name, as_map(node)))
        self._put(sound)

    def remove(self, names: list[LocatedText]) -> None:
        if not names:
            return
        other_faces = self._other_faces()
        gone: list[tuple[LocatedText, Node]] = []
        for name in names:
            if name not in self.entries:
                self._mistakes.append(unknown_tile(name, self.entries.live(), "delete it from the list"))
                continue
            faces = [name, other_faces[name]] if name in other_faces else [name]
            gone += [
                (LocatedText(face, name.span), RemovedTile(name.span, self._deck(face))) for face in faces
            ]
        self._put(gone)

    def _deck(self, tile: str) -> str:
        entry = self.entries.inside(tile).get("deck")
        return identifier(entry.value) if entry and isinstance(entry.value, LocatedText) else ""

    def _other_faces(self) -> dict[str, str]:
        faces: dict[str, str] = {}
        for tile in self.entries:
            entry = self.entries.inside(tile).get("other_face")
            if (
                entry
                and isinstance(entry.value, LocatedText)
                and (other := identifier(entry.value)) in self.entries
            ):
                faces |= {tile: other, other: tile}
        return faces

    def _put(self, tiles: list[tuple[LocatedText, Node]]) -> None:
        if tiles:
            span = tiles[0][0].span
            over = MapNode(span, [(LocatedText("tiles", span), MapNode(span, tiles))])
            self.content = overlay(self.content, over, self._layer, self._mistakes)
