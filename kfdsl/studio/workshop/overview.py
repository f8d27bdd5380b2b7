"""The workshop's pack as the page shows it: tiles and rules as they are written, with their diagnostics."""

from kfdsl.model.named_rules import RULES, Rule, RuleType
from kfdsl.studio.balance.reports import rules_fingerprint
from kfdsl.studio.pack_payload import tile_cards
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.edits import Edit, other_faces, value_at
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.spelling import default_name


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
        "variant_of": workspace.shipped if workspace.unwritten else None,
        "is_readable": workshop.saved.is_readable,
        "is_playable": pack.ruleset is not None and not workshop.edit_errors,
        "is_drawn_in_part": workshop.last_sound is None,
        "fingerprint": rules_fingerprint(pack.ruleset) if pack.ruleset else None,
        "player_counts": drawn.player_counts if drawn else [2],
        "decks": list(pack.vocabulary.decks),
        "seasons": list(pack.vocabulary.seasons),
        "boat_deck": drawn.decks[drawn.roles.boat].id if drawn and drawn.roles.boat is not None else None,
        "tiles": _tiles(workshop),
        "rules": [_rule(workshop, rule) for rule in RULES.values()],
        "params": _params(workshop),
        "diagnostics": [workshop.described(each) for each in errors_first],
        "edits": [_edit(workshop, edit) for edit in workshop.edits],
    }


def _edit(workshop: Workshop, edit: Edit) -> Json:
    other_face = (
        other_faces(workshop.saved.pack.content).get(edit.address[1]) if edit.removes_a_tile else None
    )
    return edit.model_dump(exclude={"covered"}) | {
        "other_face": other_face,
        "on_disk": workshop.on_disk(edit),
        "is_in_conflict": workshop.is_in_conflict(edit),
        "is_orphaned": workshop.is_orphaned(edit),
    }


def _params(workshop: Workshop) -> list[Json]:
    """One that the pack drops with null is listed too, so that it can be given a value again."""
    params = workshop.pack.content.map_at("params")
    return [_setting(workshop, "params", id) for id in params]


def _setting(workshop: Workshop, section: str, id: str) -> Json:
    """`usual` is the value that an emptied box stands for."""
    address = section, id
    return {
        "id": id,
        "value": value_at(workshop.pack.content, address),
        "usual": workshop.usual_value(address),
    }


def _tiles(workshop: Workshop) -> list[Json]:
    pack, drawn = workshop.pack, workshop.drawn
    cards = tile_cards(drawn, workshop.art) if drawn else {}
    own_files = set(map(str, pack.own_files))
    own = [at for at, key in pack.provenance.items() if at[0] == "tiles" and key.file in own_files]
    origins = {at[1]: "changed" for at in own if len(at) > 2} | {at[1]: "new" for at in own if len(at) == 2}
    never_offered = (drawn.roles.home, drawn.roles.turn_order) if drawn else ()
    offered = {tile.id for tile in drawn.tiles if tile.deck not in never_offered} if drawn else set()
    tiles, faces = pack.content.map_at("tiles"), other_faces(pack.content)
    return [
        {
            "id": id,
            "name": default_name(id),
            "deck": None,
            **cards.get(id, {}),
            "fields": workshop.fields_of(id),
            "other_face": faces.get(id),
            "origin": origins.get(id, "inherited"),
            "can_be_offered": id in offered,
        }
        for id in tiles
        if value_at(tiles, (id,)) is not None
    ]


def _rule(workshop: Workshop, rule: Rule) -> Json:
    return _setting(workshop, "rules", rule.id) | {
        "meaning": rule.meaning,
        "words": list(zip(rule.words, rule.sayings, strict=True)),
        "default": _default(rule),
    }


def _default(rule: Rule) -> str:
    if rule.words:
        return rule.words[rule.default]
    return "none" if rule.type is RuleType.KINDS else str(rule.default)
