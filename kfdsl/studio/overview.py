"""The workshop's pack as the page shows it: tiles and rules as they are written, with their problems."""

from kfdsl.core.rules import RULES, Rule, RuleType
from kfdsl.core.spelling import default_name
from kfdsl.studio.box import Json, tile_cards
from kfdsl.studio.edits import value_at
from kfdsl.studio.problems import problems
from kfdsl.studio.workshop import Workshop


def overview(workshop: Workshop) -> Json:
    pack, drawn, premises = workshop.pack, workshop.drawn, workshop.premises
    # A picture may have come or gone since the pack was checked.
    checked = (each for each in pack.diagnostics if each.code != "unreadable-art")
    diagnostics = dict.fromkeys((*workshop.obstacles, *checked, *workshop.art_mistakes))
    return {
        "name": drawn.name if drawn else premises.pack.stem,
        "file": premises.pack.name,
        "path": str(premises.pack),
        "copy_of": premises.shipped if premises.unwritten else None,
        "is_playable": pack.ruleset is not None and not workshop.obstacles,
        "player_counts": drawn.player_counts if drawn else [2],
        "decks": list(pack.vocabulary.decks),
        "seasons": list(pack.vocabulary.seasons),
        "boat_deck": drawn.decks[drawn.roles.boat].id if drawn and drawn.roles.boat is not None else None,
        "tiles": _tiles(workshop),
        "rules": [_rule(workshop, rule) for rule in RULES.values()],
        "params": list(_section(workshop, "params").items()),
        "problems": problems(diagnostics, pack.content),
        "edits": [
            edit.model_dump() | {"on_disk": workshop.on_disk(edit), "conflict": workshop.is_in_conflict(edit)}
            for edit in workshop.edits
        ],
    }


def _section(workshop: Workshop, name: str) -> Json:
    section = value_at(workshop.pack.content, (name,))
    return section if isinstance(section, dict) else {}


def _tiles(workshop: Workshop) -> list[Json]:
    pack, drawn = workshop.pack, workshop.drawn
    cards = tile_cards(drawn, workshop.art) if drawn else {}
    own_files = set(map(str, pack.own_files))
    declared = {
        at[1]
        for at, key in pack.provenance.items()
        if at[0] == "tiles" and len(at) == 2 and key.file in own_files
    }
    touched = {
        at[1]
        for at, key in pack.provenance.items()
        if at[0] == "tiles" and len(at) > 2 and key.file in own_files
    }
    unoffered = (
        {drawn.decks[deck].id for deck in (drawn.roles.home, drawn.roles.turn_order) if deck is not None}
        if drawn
        else set()
    )
    return [
        {
            "id": id,
            "name": default_name(id),
            "deck": None,
            **cards.get(id, {}),
            "fields": fields if isinstance(fields, dict) else {},
            "origin": "new" if id in declared else "changed" if id in touched else "inherited",
            "can_be_offered": id in cards and cards[id]["deck"] not in unoffered,
        }
        for id, fields in _section(workshop, "tiles").items()
    ]


def _rule(workshop: Workshop, rule: Rule) -> Json:
    default = (
        rule.words[rule.default]
        if rule.words
        else "none"
        if rule.type is RuleType.KINDS
        else str(rule.default)
    )
    return {
        "id": rule.id,
        "meaning": rule.meaning,
        "words": list(zip(rule.words, rule.sayings, strict=True)),
        "default": default,
        "value": _section(workshop, "rules").get(rule.id),
    }
