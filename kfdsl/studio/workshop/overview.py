"""The workshop's pack as the page shows it: all that it says and inherits, with its diagnostics."""

from typing import Any

from kfdsl.model.named_rules import RULES, Rule, RuleType
from kfdsl.model.sorts import Sort
from kfdsl.packs.merge.merging import Address
from kfdsl.studio.balance.reports import rules_fingerprint
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.editing.edits import Draft, Edit, other_faces, value_at
from kfdsl.studio.workshop.editing.text_merge import changed_lines
from kfdsl.studio.workshop.parents import start_offer
from kfdsl.studio.workshop.tiles import removed_tiles
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.fingerprints import fingerprint
from kfdsl.support.spelling import default_name
from kfdsl.table.pack_payload import tile_cards
from kfdsl.yamlio.nodes import MapNode

_HEADING = ("name", "note", "extends")
_EMPTIED_TO_USUAL = ("rules", "params", "numbers")
_MOST_LINES_SHOWN = 40


def overview(workshop: Workshop) -> Json:
    pack, drawn, workspace = workshop.pack, workshop.drawn, workshop.workspace
    # A picture may have come or gone since the pack was checked.
    checked = (each for each in pack.diagnostics if each.code != "unreadable-art")
    diagnostics = dict.fromkeys((*workshop.edit_errors, *checked, *workshop.art_mistakes))
    errors_first = sorted(diagnostics, key=lambda each: each.severity != "error")
    return {
        "name": drawn.name if drawn else workspace.pack.stem,
        "file": workspace.pack.name,
        "path": str(workspace.pack),
        "files": [file.name for file in workshop.texts],
        "start": start_offer(workshop),
        "variant_of": workspace.shipped if workspace.unwritten else None,
        "is_readable": workshop.drafted.is_readable,
        "is_playable": pack.ruleset is not None and not workshop.edit_errors,
        "is_drawn_in_part": workshop.last_sound is None,
        "fingerprint": rules_fingerprint(pack.ruleset) if pack.ruleset else None,
        "player_counts": drawn.player_counts if drawn else [2],
        "decks": list(pack.vocabulary.decks),
        "numbers": list(pack.vocabulary.numbers),
        "seasons": list(pack.vocabulary.seasons),
        "boat_deck": drawn.decks[drawn.roles.boat].id if drawn and drawn.roles.boat is not None else None,
        "tiles": _tiles(workshop),
        "rules": [_rule(workshop, rule) for rule in RULES.values()],
        "values": _values(workshop),
        "inherited": _without_tiles(workshop.drafted.inherited),
        "saved": {key: value_at(workshop.drafted.content, (key,)) for key in ("params", "numbers")},
        "look": fingerprint(repr((drawn.pieces.kinds, drawn.pieces.families, drawn.decks)))
        if drawn
        else None,
        "drawn": {"pieces": list(drawn.pieces.names), "decks": [deck.id for deck in drawn.decks]}
        if drawn
        else None,
        "removed": [_removed(id, fields) for id, fields in removed_tiles(workshop).items()],
        "diagnostics": [workshop.described(each) for each in errors_first],
        "edits": [_edit(workshop, edit) for edit in workshop.edits],
        "drafts": [_draft(workshop, name, draft) for name, draft in workshop.unsaved.drafts.items()],
        "can_undo": bool(workshop.history.past),
        "can_redo": bool(workshop.history.future),
    }


def usual_value(workshop: Workshop, address: Address) -> Any:
    """What an emptied box stands for: the parents' value of a rule or a number, or else its saved value."""
    if address[0] not in _EMPTIED_TO_USUAL:
        return None
    inherited = value_at(workshop.drafted.inherited, address)
    is_own_number = inherited is None and address[0] != "rules"
    return value_at(workshop.drafted.content, address) if is_own_number else inherited


def _without_tiles(content: MapNode) -> Json:
    return {key: value_at(content, (key,)) for key in content if key != "tiles"}


def _values(workshop: Workshop) -> Json:
    heading = {key: value_at(workshop.drafted.content, (key,)) for key in _HEADING}
    edited = {edit.address[0]: edit.value for edit in workshop.edits if edit.address[0] in _HEADING}
    return _without_tiles(workshop.pack.content) | heading | edited


def _removed(id: str, fields: Json) -> Json:
    return {"id": id, "name": str(fields.get("name", default_name(id))), "deck": str(fields.get("deck", ""))}


def _draft(workshop: Workshop, name: str, draft: Draft) -> Json:
    on_disk = workshop.saved_text(name)
    lines = changed_lines(draft.was, draft.text)
    return {
        "file": name,
        "reasons": draft.reasons,
        "lines": lines[:_MOST_LINES_SHOWN],
        "more_lines": len(lines[_MOST_LINES_SHOWN:]),
        "is_in_conflict": draft.was != on_disk,
        "is_orphaned": on_disk is None,
        "theirs": changed_lines(draft.was, on_disk or draft.was)[:_MOST_LINES_SHOWN],
    }


def _edit(workshop: Workshop, edit: Edit) -> Json:
    other_face = other_faces(workshop.drafted.content).get(edit.address[1]) if edit.removes_a_tile else None
    return edit.model_dump(exclude={"covered"}) | {
        "other_face": other_face,
        "on_disk": workshop.on_disk(edit),
        "is_in_conflict": workshop.is_in_conflict(edit),
        "is_orphaned": workshop.drafted.is_orphaned(edit),
    }


def _tiles(workshop: Workshop) -> list[Json]:
    pack, drawn = workshop.pack, workshop.drawn
    cards = tile_cards(drawn, workshop.art) if drawn else {}
    own_files = set(map(str, pack.own_files))
    own = [at for at, key in pack.provenance.items() if at[0] == "tiles" and key.file in own_files]
    new = {at[1] for at in own if len(at) == 2}
    never_offered = (drawn.roles.home, drawn.roles.turn_order) if drawn else ()
    hexagons = [tile for tile in drawn.tiles if tile.sort is Sort.TILE] if drawn else []
    offered = {tile.id for tile in hexagons if tile.deck not in never_offered}
    tiles, faces = pack.content.map_at("tiles"), other_faces(pack.content)
    fields = {id: workshop.fields_of(id) for id in tiles if tiles.has(id)}
    inherited = {id: value_at(workshop.drafted.inherited, ("tiles", id)) for id in fields if id not in new}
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


def _rule(workshop: Workshop, rule: Rule) -> Json:
    return {
        "id": rule.id,
        "meaning": rule.meaning,
        "words": list(zip(rule.words, rule.sayings, strict=True)),
        "default": _default(rule),
    }


def _default(rule: Rule) -> str:
    if rule.words:
        return rule.words[rule.default]
    return "none" if rule.type is RuleType.KINDS else str(rule.default)
