"""What a designer does in the forms and the YAML tab. Each is a plain call, and one step of Undo."""

import re
import secrets
from typing import Any

from kfdsl.packs.addresses import Addresses
from kfdsl.packs.editing.draft import is_a_tile, value_at
from kfdsl.packs.editing.removals import Removal, removed, restorable, restored
from kfdsl.packs.editing.rename import TileRenaming
from kfdsl.packs.editing.three_way import merged, renamed_tiles
from kfdsl.packs.load import Pack
from kfdsl.packs.merge.merging import Address
from kfdsl.packs.models import Content
from kfdsl.studio.workshop.diagnostics import MOST_MENDS, certain_mends, diagnostic_data
from kfdsl.studio.workshop.requests import (
    FieldAddress,
    FieldValue,
    FileText,
    Key,
    Line,
    ParentNames,
)
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import NotFound, Refused
from kfdsl.support.spelling import identifier
from kfdsl.yamlio import limits
from kfdsl.yamlio.encoding import LINE_END

UNSEEN: Any = object()
_EDITABLE = (*Content.key_names(), "name", "note", "tests")
_BLANK_SIDE = {"cost": "none"}


def set_field(
    workshop: Workshop, address: FieldAddress, value: FieldValue, seen: Any = UNSEEN, step: Key | None = None
) -> None:
    """Give a field a value, or None for an emptied box. `seen` is what it showed before the typing."""
    _check_address(address, workshop)
    if address[0] == "tiles" and address[2:] == ("upgraded",) and not value:
        return _switch_upgraded_side(workshop, address, value is not None)
    if is_a_tile(address) and value is None:
        remove(workshop, address)
        return None
    value = _usual_value(workshop, address) if value is None else value
    draft, saved, began_as = workshop.draft, workshop.saved, None
    if seen is not UNSEEN and seen != draft.value_at(address) == saved.value_at(address):
        as_seen = saved.with_values({address: seen}).texts
        began_as = {file: text for file, text in as_seen.items() if text != saved.texts[file]}
    # On its way to a new value, a box may be empty for a while. That must not cost it its comments and place.
    if emptied := workshop.emptied.pop(address, None):
        draft = emptied.taken_back(draft)
    changed = draft.with_values({address: value})
    workshop.change(changed.texts, step, began_as=began_as)
    if any(
        changed.texts[file].count(sign) < text.count(sign)
        for file, text in draft.texts.items()
        for sign in "#:"
    ):
        workshop.emptied[address] = Removal.between(draft, changed, [])


def reword(workshop: Workshop, address: FieldAddress) -> bool:
    """Make the certain repairs of one field, as one step of Undo. It says whether there were any."""
    before, step = workshop.draft, secrets.token_hex(4)
    for _ in range(MOST_MENDS):
        addresses = Addresses(workshop.pack.content)
        own = (each for each in workshop.pack.diagnostics if addresses.of(each.span) == address)
        mends = certain_mends(diagnostic_data(each, addresses, 1) for each in own)
        if not mends:
            break
        set_field(workshop, address, mends[address], step=step)
    return workshop.draft is not before


def _usual_value(workshop: Workshop, address: Address) -> Any:
    """What an emptied box stands for: the parents' value of a rule or a number, or else its saved value."""
    if address[0] not in ("rules", "params", "numbers"):
        return None
    inherited = value_at(workshop.draft.inherited, address)
    return workshop.saved.value_at(address) if inherited is None and address[0] != "rules" else inherited


def _switch_upgraded_side(workshop: Workshop, address: Address, is_on: bool) -> None:
    """A side that is switched on again comes back as it was, even after a Save."""
    if is_on == (workshop.draft.value_at(address) is not None):
        return
    if not is_on:
        remove(workshop, address)
        return
    draft, removals = restored(workshop.draft, workshop.unsaved.removals, address)
    if draft.value_at(address) is None:
        draft = draft.with_values({address: _BLANK_SIDE})
    workshop.change(draft.texts, removals=removals)


def add_entry(
    workshop: Workshop, section: Key, noun: Key, name: Line, value: FieldValue, step: Key | None = None
) -> str:
    """Add a piece, a season or the like, and give its id. `noun` is what messages call it."""
    address = section, id_for(name, noun)
    if workshop.draft.value_at(address) is not None:
        raise Refused(f'there is already a {noun} called "{address[1]}"')
    set_field(workshop, address, value, step=step)
    return address[1]


def remove(workshop: Workshop, address: FieldAddress) -> list[str]:
    """Remove a thing, with the tests that cannot be read without it. Gives their names."""
    _check_address(address, workshop)
    if workshop.draft.value_at(address) is None:
        raise NotFound(f'there is nothing called "{address[-1]}" to remove')
    draft, removal = removed(workshop.draft, [address])
    tests: list[Address] = []
    if workshop.pack.tests and workshop.pack.ruleset and is_a_tile(address):
        after = workshop.checked(draft.texts).pack
        at_fault = _tests_with_errors(after) - _tests_with_errors(workshop.pack)
        if tests := [("tests", test) for test in after.tests if test in at_fault]:
            draft, removal = removed(workshop.draft, [address, *tests])
    names = [str(workshop.pack.tests.written[test]) for _, test in tests]
    others = [each for each in workshop.unsaved.removals if each.addresses[0] != address]
    workshop.change(draft.texts, removals=[*others, removal])
    return names


def _tests_with_errors(pack: Pack) -> set[str]:
    addresses = Addresses(pack.tests)
    return {
        test for each in pack.diagnostics if each.severity == "error" for test in addresses.of(each.span)[:1]
    }


def restore(workshop: Workshop, address: FieldAddress) -> None:
    """Bring back a thing that was removed, with whatever went with it."""
    if address not in restorable(workshop.draft, workshop.unsaved.removals):
        raise NotFound(f'nothing called "{".".join(address[1:])}" was removed')
    draft, removals = restored(workshop.draft, workshop.unsaved.removals, address)
    workshop.change(draft.texts, removals=removals)


def revert(workshop: Workshop, address: FieldAddress) -> None:
    """Give one field or thing what the files say of it, with its comments."""
    draft, saved, removals = workshop.draft, workshop.saved, workshop.unsaved.removals
    if address[0] == "tiles" and address[2:]:
        new_ids = renamed_tiles(*(each.value_at(("tiles",)) or {} for each in (saved, draft)))
        for old_id in (id for id in new_ids if new_ids[id] == address[1]):
            saved = saved.with_texts(TileRenaming(saved, old_id, address[1]).of(saved.texts))
    old, new = saved.value_at(address), draft.value_at(address)
    if address == ("extends",):
        draft = draft.with_parents(old or [])
    elif new is None and any(address in each.addresses for each in removals):
        draft, removals = restored(draft, removals, address)
    elif old is None and is_a_tile(address):
        draft = draft.without(address)
    else:
        edited = (
            saved.without(address) if new is None and len(address) == 2 else saved.with_values({address: new})
        )
        draft = Removal.between(saved, edited, []).taken_back(draft)
        if old is None or draft.value_at(address) != old:
            draft = draft.with_values({address: old})
    workshop.emptied.pop(address, None)
    workshop.change(draft.texts, removals=removals)


def set_parents(workshop: Workshop, parents: ParentNames) -> None:
    workshop.change(workshop.draft.with_parents(parents).texts)


def shown_text(workshop: Workshop, file: str) -> str:
    """The text of a file of the draft, with the plain line ends that a page has."""
    return LINE_END.sub("\n", workshop.texts[workshop.file_called(file)])


def type_text(
    workshop: Workshop, file: Line, text: FileText, seen: FileText, step: Key | None = None
) -> None:
    """Take a file's new text, which was typed into `seen`. What has changed in the draft since then stays."""
    path = workshop.file_called(file)
    now, on_disk = workshop.texts[path], workshop.saved.texts[path]
    line_end = found[0] if (found := LINE_END.search(now)) else "\n"
    text, seen = (each.replace("\n", line_end) for each in (text, seen))
    joined = merged(seen, text, LINE_END.sub(line_end, now), str(path))
    began_as = {path: merged(now, seen, on_disk).keeping_mine} if joined.has_conflict else None
    workshop.change({path: joined.keeping_mine}, step, began_as=began_as)


def id_for(name: str, noun: str) -> str:
    """The id that a typed name gives."""
    id = identifier(re.sub(r"[\W_]+", " ", name.replace("'", "")))
    if not id:
        raise Refused(f"the name of a {noun} needs a letter or a digit")
    if len(name) > limits.NAME_LETTERS:
        raise Refused(f"the name of a {noun} can have at most {limits.NAME_LETTERS} letters")
    return id if id[0].isalpha() else f"{identifier(noun)}_{id}"[: limits.NAME_LETTERS].rstrip("_")


def _check_address(address: Address, workshop: Workshop) -> None:
    if not address or address[0] not in _EDITABLE or address == ("tiles",):
        raise Refused(f'a pack has no field "{".".join(address)}" to edit')
    if address[0] == "tiles" and workshop.draft.is_readable:
        workshop.need_tile(address[1])
