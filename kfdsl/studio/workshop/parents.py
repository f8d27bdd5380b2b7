"""The packs that a pack can extend, and starting without a pack."""

import os
from itertools import takewhile
from pathlib import Path

from kfdsl.packs.archive import copy_into, unzipped
from kfdsl.packs.editing.draft import value_at
from kfdsl.packs.files import shipped_packs, yaml_files
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.actions import id_for
from kfdsl.studio.workshop.requests import Line, ParentNames
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import PackError
from kfdsl.support.refusals import Refused
from kfdsl.support.spelling import default_name, identifier
from kfdsl.yamlio import limits
from kfdsl.yamlio.atomic_write import rewrite
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.nodes import MapNode
from kfdsl.yamlio.outputs import file_stem
from kfdsl.yamlio.reading import read_file
from kfdsl.yamlio.writing import Value, lines_of


def parent_choices(workshop: Workshop) -> list[Json]:
    """The shipped packs, those beside this one, and any other that it extends."""
    named = [str(name) for name in workshop.draft.value_at(("extends",)) or ()]
    own = workshop.workspace.pack
    above = "../" if own.is_dir() else ""
    beside = {f"{above}{path.name}": path for path in _packs_in(own.parent) if path != own}
    known = {
        name: _about(path)
        for name, path in (shipped_packs() | beside).items()
        if name not in beside or name.removesuffix(path.suffix) not in named
    }
    written = {identifier(name): name for name in named}
    choices = {written.get(identifier(name), name): about for name, about in known.items()}
    choices |= {name: {"title": name, "about": ""} for name in named if name not in choices}
    return [{"name": name, **about} for name, about in choices.items()]


def _packs_in(folder: Path) -> list[Path]:
    """The files and folders there that extend a pack or are a game of their own."""
    try:
        folders = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.is_dir())
    except OSError:
        return []
    return [path for path in (*yaml_files(folder), *folders) if _main_file(path)]


def _main_file(pack: Path) -> tuple[Path, MapNode] | None:
    files = yaml_files(pack) if os.path.isdir(pack) else [pack]
    for file in files[: limits.FILES]:
        try:
            text = file_text(file) if os.path.isfile(file) else ""
            node = read_file(file, Mistakes()) if "extends" in text or "roles" in text else None
        except PackError:
            continue
        if isinstance(node, MapNode) and ("extends" in node or "roles" in node):
            return file, node
    return None


def _about(pack: Path) -> Json:
    """The name of a pack, and its note or else the comment that it starts with."""
    found = _main_file(pack)
    if found is None:
        return {"title": default_name(pack.stem), "about": ""}
    file, node = found
    opening = takewhile(lambda line: line.startswith("#"), file_text(file).splitlines())
    comment = [line.lstrip("# ") for line in opening]
    title, note = (value_at(node, (key,)) for key in ("name", "note"))
    return {"title": str(title or default_name(pack.stem)), "about": str(note or " ".join(comment))}


def start_offer(workshop: Workshop) -> Json | None:
    """What a designer who named no pack can choose from."""
    workspace = workshop.workspace
    if workspace.is_chosen:
        return None
    folder = workspace.pack.parent
    packs = [{"name": path.name, **_about(path)} for path in _packs_in(folder)]
    parents = [{"name": name, **_about(path)} for name, path in shipped_packs().items()]
    return {"folder": str(folder), "packs": packs, "parents": parents, "shipped": workspace.shipped}


def make_pack(workshop: Workshop, name: Line, parents: ParentNames) -> None:
    """Write a new pack into the folder that the studio was started in, and go on with that."""
    title, id = " ".join(name.split()), id_for(name, "pack")
    path = _folder_to_choose_from(workshop) / f"{file_stem(id)}.yaml"
    if os.path.lexists(path):
        raise Refused(f"there is already a file called {path.name}: open it, or choose another name")
    if not parents or any(each not in shipped_packs() for each in parents):
        raise Refused("tick a game to build on")
    extends: Value = parents if len(parents) > 1 else parents[0]
    rewrite(path, lines_of({"format": limits.FORMAT, "extends": extends, "name": title})[1:] + "\n")
    workshop.workspace.choose(path)
    workshop.open()


def open_pack_beside(workshop: Workshop, name: Line | None) -> None:
    """Go on with a pack in the folder that the studio was started in. None stays with the shipped one."""
    found = {path.name: path for path in _packs_in(_folder_to_choose_from(workshop))}
    if name is not None and name not in found:
        raise Refused(f'there is no pack called "{name}" in this folder')
    workshop.workspace.choose(None if name is None else found[name])
    workshop.open()


def open_pack_file(workshop: Workshop, name: str, data: bytes) -> None:
    """Go on with a copy of a pack file, in the folder that the studio was started in."""
    workshop.workspace.choose(copy_into(_folder_to_choose_from(workshop), name, unzipped(data, name)))
    workshop.open()


def _folder_to_choose_from(workshop: Workshop) -> Path:
    if workshop.workspace.is_chosen:
        raise Refused(f"the studio has {workshop.workspace.pack.name} open: start it again for another pack")
    return workshop.workspace.pack.parent
