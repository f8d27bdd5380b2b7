"""Removing a thing from a pack so that it can come back exactly: with its changes, comments and place."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from kfdsl.packs.editing.draft import PackDraft, value_at
from kfdsl.packs.editing.three_way import merged
from kfdsl.packs.merge.merging import Address


class Removal(BaseModel, frozen=True):
    """The `things` that went together, each with its value, and the files' texts before and after, by name.

    Merging the way back from `after` to `before` into the present texts takes it back, and nothing else.
    """

    things: list[tuple[Address, Any]]
    before: dict[str, str]
    after: dict[str, str]

    @classmethod
    def between(cls, before: PackDraft, after: PackDraft, addresses: Sequence[Address]) -> "Removal":
        files = [file for file, text in after.texts.items() if text != before.texts[file]]
        return cls(
            things=[(address, before.value_at(address)) for address in addresses],
            before={file.name: before.texts[file] for file in files},
            after={file.name: after.texts[file] for file in files},
        )

    @property
    def addresses(self) -> list[Address]:
        return [address for address, _ in self.things]

    def taken_back(self, draft: PackDraft) -> PackDraft:
        texts = {
            file: merged(self.after[file.name], self.before[file.name], text, str(file)).keeping_theirs
            for file, text in draft.texts.items()
            if file.name in self.before
        }
        return draft.with_texts(texts)

    def renamed(
        self, old: str, new: str, rename: Callable[[Mapping[Path, str]], dict[Path, str]]
    ) -> "Removal":
        """The removal as it would be if the tile had had its new id all along."""
        before, after = (
            {file.name: text for file, text in rename({Path(name): texts[name] for name in texts}).items()}
            for texts in (self.before, self.after)
        )
        things = [(("tiles", new, *at[2:]) if at[:2] == ("tiles", old) else at, it) for at, it in self.things]
        return Removal(things=things, before=before, after=after)


def removed(draft: PackDraft, addresses: Sequence[Address]) -> tuple[PackDraft, Removal]:
    faces = list(dict.fromkeys(face for address in addresses for face in draft.faces_of(address)))
    after = draft
    for address in addresses:
        after = after if after.value_at(address) is None else after.without(address)
    return after, Removal.between(draft, after, faces)


def restored(
    draft: PackDraft, removals: Sequence[Removal], address: Address
) -> tuple[PackDraft, list[Removal]]:
    """The draft with the thing back, and the removals that are left.

    Later removals are taken back too, and then made again, so that neighbours return in their old order.
    """
    removals = [each for each in removals if draft.value_at(each.addresses[0]) is None]
    index = max((index for index, each in enumerate(removals) if address in each.addresses), default=None)
    if index is None:
        return draft.without_its_removal(address), removals
    later, left = removals[index + 1 :], removals[:index]
    for removal in reversed(removals[index:]):
        draft = removal.taken_back(draft)
    for removal in later:
        draft, again = removed(draft, removal.addresses)
        left.append(again if again.before else removal)
    return (draft.without_its_removal(address) if draft.value_at(address) is None else draft), left


def restorable(draft: PackDraft, removals: Sequence[Removal]) -> dict[Address, Any]:
    """The value of each tile, piece, season or the like that the pack had or inherits, and now lacks."""
    found: dict[Address, Any] = {
        (section, name): value
        for mapping in (draft.inherited, *draft.files.maps.values())
        for section in mapping
        for name in mapping.map_at(section)
        if section != "change" and not draft.content.map_at(section).has(name)
        if (value := value_at(mapping, (section, name))) is not None
    }
    found |= {address: value for each in removals for address, value in each.things if len(address) == 2}
    return {address: value for address, value in found.items() if draft.value_at(address) is None}
