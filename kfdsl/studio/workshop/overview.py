"""The workshop's pack as the page shows it: all that it says and inherits, with its diagnostics."""

from typing import Any

from kfdsl.model.named_rules import NO_LIMIT, RULES, Rule, RuleType
from kfdsl.model.sorts import Sort
from kfdsl.packs.editing.draft import differences, is_a_tile, other_faces, value_at
from kfdsl.packs.editing.line_merge import changed_lines
from kfdsl.packs.editing.removals import restorable
from kfdsl.packs.editing.three_way import renamed_tiles
from kfdsl.packs.merge.merging import Address
from kfdsl.studio.balance.reports import rules_fingerprint
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.parents import start_offer
from kfdsl.studio.workshop.tiles import fields_of
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.fingerprints import fingerprint
from kfdsl.support.spelling import default_name
from kfdsl.table.pack_payload import tile_cards
from kfdsl.text.rules import is_unlimited_by_default
from kfdsl.yamlio.nodes import MapNode

_MOST_LINES_SHOWN = 40


def overview(workshop: Workshop) -> Json:
    pack, drawn, workspace = workshop.pack, workshop.drawn, workshop.workspace
    # A picture may have come or gone since the pack was checked.
    checked = (each for each in pack.diagnostics if each.code != "unreadable-art")
    diagnostics = dict.fromkeys((*checked, *workshop.art_mistakes))
    errors_first = sorted(diagnostics, key=lambda each: each.severity != "error")
    return {
        "name": drawn.name if drawn else workspace.pack.stem,
        "file": workspace.pack.name,
        "path": str(workspace.pack),
        "files": [file.name for file in workshop.texts],
        "start": start_offer(workshop),
        "variant_of": workspace.shipped if workspace.unwritten else None,
        "is_readable": workshop.draft.is_readable,
        "is_playable": pack.ruleset is not None,
        "is_drawn_in_part": workshop.last_sound is None,
        "fingerprint": rules_fingerprint(pack.ruleset) if pack.ruleset else None,
        "player_counts": drawn.player_counts if drawn else [2],
        "decks": list(pack.vocabulary.decks),
        "numbers": list(pack.vocabulary.numbers),
        "seasons": list(pack.vocabulary.seasons),
        "boat_deck": drawn.decks[drawn.roles.boat].id if drawn and drawn.roles.boat is not None else None,
        "tiles": _tiles(workshop),
        "rules": [_rule(rule) for rule in RULES.values()],
        "values": _without_tiles(workshop.draft.content),
        "inherited": _without_tiles(workshop.draft.inherited),
        "saved": {key: workshop.saved.value_at((key,)) for key in ("params", "numbers")},
        "look": fingerprint(repr((drawn.pieces.kinds, drawn.pieces.families, drawn.decks)))
        if drawn
        else None,
        "drawn": {"pieces": list(drawn.pieces.names), "decks": [deck.id for deck in drawn.decks]}
        if drawn
        else None,
        "removed": [
            _removed(*each) for each in restorable(workshop.draft, workshop.unsaved.removals).items()
        ],
        "diagnostics": [workshop.described(each) for each in errors_first],
        "edits": _edits(workshop),
        "drafts": [_unsaved_file(workshop, name) for name in workshop.unsaved.files],
        "can_undo": bool(workshop.history.past),
        "can_redo": bool(workshop.history.future),
    }


def _without_tiles(content: MapNode) -> Json:
    return {key: value_at(content, (key,)) for key in content if key not in ("tiles", "tests")}


def _removed(address: Address, value: Any) -> Json:
    fields, (section, id) = value if isinstance(value, dict) else {}, address
    name = str(fields.get("name", default_name(id)))
    return {"section": section, "id": id, "name": name, "deck": str(fields.get("deck", ""))}


def _unsaved_file(workshop: Workshop, name: str) -> Json:
    own, conflict = workshop.unsaved.files[name], workshop.conflicts.get(name)
    file = next((file for file in workshop.texts if file.name == name), None)
    lines = changed_lines(
        *(workshop.saved.texts[file], workshop.texts[file]) if file else (own.was, own.text)
    )
    return {
        "file": name,
        "lines": lines[:_MOST_LINES_SHOWN],
        "more_lines": len(lines[_MOST_LINES_SHOWN:]),
        "is_gone": file is None,
        "clash": conflict and changed_lines(*conflict)[:_MOST_LINES_SHOWN],
    }


def _edits(workshop: Workshop) -> list[Json]:
    """What the draft says differently from the files. A rename is one edit, as is removing two faces."""
    saved, draft = workshop.saved, workshop.draft
    if saved is draft or not (saved.is_readable and draft.is_readable):
        return []
    before, after = saved.value_at(()), draft.value_at(())
    faces, new_ids = (
        other_faces(saved.content),
        renamed_tiles(before.get("tiles", {}), after.get("tiles", {})),
    )
    before["tiles"] = {new_ids.get(id, id): fields for id, fields in before.get("tiles", {}).items()}
    edits: dict[Address, Json] = {("tiles", new): {"renamed_from": old} for old, new in new_ids.items()}
    # What a newly ticked parent brings is no edit of the designer's.
    parents = (value_at(each.inherited, ()) for each in (saved, draft))
    brought = {address: value for address, _, value in differences(*parents)}
    for address, was, value in differences(before, after):
        other_face = faces.get(address[1]) if is_a_tile(address) and value is None else None
        is_told = ("tiles", other_face) in edits or address[0] in ("remove", "format")
        if not is_told and not (address in brought and brought[address] == value):
            edits[address] = {"was": was, "value": value, "other_face": other_face}
    return [{"address": address} | edit for address, edit in edits.items()]


def _tiles(workshop: Workshop) -> list[Json]:
    pack, drawn = workshop.pack, workshop.drawn
    cards = tile_cards(drawn, workshop.art) if drawn else {}
    new = {id for mapping in workshop.draft.files.maps.values() for id in mapping.map_at("tiles")}
    never_offered = (drawn.roles.home, drawn.roles.turn_order) if drawn else ()
    hexagons = [tile for tile in drawn.tiles if tile.sort is Sort.TILE] if drawn else []
    offered = {tile.id for tile in hexagons if tile.deck not in never_offered}
    tiles, faces = pack.content.map_at("tiles"), other_faces(pack.content)
    fields = {id: fields_of(workshop, id) for id in tiles if tiles.has(id)}
    inherited = {id: value_at(workshop.draft.inherited, ("tiles", id)) for id in fields if id not in new}
    changed = {id: before for id, before in inherited.items() if before != fields[id]}
    return [
        {
            "id": id,
            "name": default_name(id),
            "deck": None,
            **cards.get(id, {}),
            "fields": fields[id],
            "inherited": changed.get(id),
            "other_face": faces.get(id),
            "origin": "new" if id in new else "changed" if id in changed else "inherited",
            "can_be_offered": id in offered,
        }
        for id in fields
    ]


def _rule(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "meaning": rule.meaning,
        "words": list(zip(rule.words, rule.sayings, strict=True)),
        "default": _default(rule),
        "is_unlimited": is_unlimited_by_default(rule),
    }


def _default(rule: Rule) -> str:
    if rule.words:
        return rule.words[rule.default]
    if rule.default == NO_LIMIT:
        return "no limit"
    return "none" if rule.type is RuleType.KINDS else str(rule.default)
