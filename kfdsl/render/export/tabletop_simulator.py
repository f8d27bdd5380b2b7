"""A saved object for Tabletop Simulator: a bag for each deck and each pool of pieces, with their pictures.

The format is described at https://kb.tabletopsimulator.com/custom-content/save-file-format/, and the
numbers of the shapes at https://api.tabletopsimulator.com/custom-game-objects/.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote

from PIL import ImageColor

from kfdsl.language.ruleset import Deck, Ruleset
from kfdsl.model.pieces import Kind
from kfdsl.model.sorts import Sort
from kfdsl.packs.files import real_path
from kfdsl.render.drawing.palette import PAPER, WHITE
from kfdsl.render.drawing.png import Picture, Progress, as_pngs
from kfdsl.render.drawing.shapes import Drawing, VectorPath, placed, rounded
from kfdsl.render.export.images import pictured_as
from kfdsl.render.measures import CannotExport
from kfdsl.render.selection import Components
from kfdsl.render.tile.art import Art
from kfdsl.render.tile.cutouts import COUNTER_SIDE, Cutout, counter_sides, cutout_of, cutouts_of
from kfdsl.render.tile.looks import looks_of
from kfdsl.render.tile.outlines import HEXAGON, OUTLINES, Outline
from kfdsl.support.spelling import default_name
from kfdsl.support.typeface import printable
from kfdsl.text.tiles import describe
from kfdsl.yamlio.outputs import file_stem

State = dict[str, Any]

ART_WIDTH = 768
_PIXELS_TO_A_UNIT = ART_WIDTH / HEXAGON.width
_BLEED = 16  # fills the square picture of a tile up to its top and bottom
_SQUARE_TILE, _HEX_TILE, _ROUND_TILE = 0, 1, 2
_RANDOM_ORDER = 2  # in which things come out of a bag
_TILE_SCALE, _PIECE_SCALE = 2.0, 0.4
_PIECE_BOX = Outline(COUNTER_SIDE * 1.1, COUNTER_SIDE * 1.1)
_BAGS_IN_A_ROW, _BAG_SPACING = 8, 4.0


def object_name(rules: Ruleset) -> str:
    """The name of the saved object's file, by which Tabletop Simulator lists it."""
    return file_stem(re.sub(r"[^\w-]+", "_", printable(rules.name)).strip("_")[:60] or "pack")


def address_of(folder: Path, url: str | None) -> str:
    """The URL of the pictures' folder. Tabletop Simulator escapes nothing in that of a local file."""
    if not url:
        return "file:///" + real_path(folder).as_posix().removeprefix("/")
    if not re.fullmatch(r"(?i)https?://[^\s?#/][^\s?#]*", url):
        raise CannotExport(
            f'"{url}" is not the address of a folder on the web, such as https://example.org/tiles'
        )
    return url


def tts_files(
    rules: Ruleset, selection: Components, art: Art, address: str, progress: Progress | None = None
) -> dict[str, bytes]:
    """The files by name, for a selection that is not empty. `address` comes from `address_of`."""
    saved = _BagFiller(rules, art)
    bags = [*saved.deck_bags(selection), *saved.piece_bags(selection)]
    for index, bag in enumerate(bags):
        row, column = divmod(index, _BAGS_IN_A_ROW)
        bag["Transform"] |= {"posX": column * _BAG_SPACING, "posZ": -row * _BAG_SPACING}
    unused = dict.fromkeys(("GameMode", "Date", "Table", "Sky", "Note", "Rules"), "")
    state = {"SaveName": _text(rules.name), **unused, "ObjectStates": bags}
    files, urls = {}, {}
    for picture, data in as_pngs(saved.pictures, progress).items():
        # The name changes with the content, as Tabletop Simulator keeps what it has loaded.
        path = f"pictures/{saved.pictures[picture]}-{sha256(data).hexdigest()[:8]}.png"
        files[path] = data
        urls[picture] = f"{address.rstrip('/')}/{path if address.startswith('file:') else quote(path)}"
    name, text = object_name(rules), json.dumps(state, indent=2, default=urls.__getitem__)
    return files | {f"{name}.png": next(iter(files.values())), f"{name}.json": text.encode()}


def _text(text: str) -> str:
    """A text without the square brackets that Tabletop Simulator would read as markup."""
    return printable(text).replace("[", "(").replace("]", ")")


def _held(state: State, face_down: bool) -> State:
    """A thing that players can hide in their hands. One that is drawn blind lies face down in its bag."""
    turned = state["Transform"] | {"rotZ": 180.0 if face_down else 0.0}
    return state | {"Transform": turned, "Hands": True, "HideWhenFaceDown": face_down}


class _BagFiller:
    """Makes the states of bags, with a Picture in place of each URL. `pictures` has the name of each."""

    def __init__(self, rules: Ruleset, art: Art) -> None:
        self._rules, self._art = rules, art
        self._guids, self._sheets = count(0x100001), count(1)
        self.pictures: dict[Picture, str] = {}

    def deck_bags(self, selection: Components) -> Iterator[State]:
        cutouts = cutouts_of(self._rules, selection.tiles)
        for deck in self._rules.decks:
            if held := [self._tile(deck, cutout) for cutout in cutouts if cutout.front.deck == deck.index]:
                yield self._bag(default_name(deck.id), looks_of(self._rules).decks[deck.id].colour, held)

    def piece_bags(self, selection: Components) -> Iterator[State]:
        """A bag for each kind of piece. The kinds that are drawn blind share that of their family."""
        pools: dict[str, list[Kind]] = defaultdict(list)
        for kind in selection.pieces:
            pools[kind.family.id if kind.blind and kind.family else kind.id].append(kind)
        for id, kinds in pools.items():
            name, colour = self._rules.pieces.names[id].nouns, looks_of(self._rules).pieces[id].colour
            yield self._bag(name[:1].upper() + name[1:], colour, [self._piece(kind) for kind in kinds])

    def _bag(self, name: str, colour: str, held: list[State]) -> State:
        return self._object("Bag", name, 1, colour) | {
            "Bag": {"Order": _RANDOM_ORDER},
            "ContainedObjects": held,
        }

    def _tile(self, deck: Deck, cutout: Cutout) -> State:
        rules, outline = self._rules, OUTLINES[deck.sort]
        shown = cutout_of(rules, pictured_as(rules, cutout.front))
        box = Outline(outline.width, outline.width) if outline.is_hexagon else outline
        back_name = f"{deck.id if shown.has_common_back else shown.front.id}_back"
        front = self._picture(shown.front.id, shown.front_drawing(rules, self._art, _BLEED), box)
        back = self._picture(back_name, shown.back_drawing(rules, self._art, _BLEED), box)
        name = " / ".join(face.name for face in cutout.faces)
        if deck.sort is Sort.CARD:
            state = self._card(name, front, back)
        else:
            shape = _HEX_TILE if outline.is_hexagon else _SQUARE_TILE
            state = self._custom_tile(name, shape, _TILE_SCALE * outline.width / HEXAGON.width, front, back)
        lines = [_text(str(line)) for face in cutout.faces for line in describe(rules, face)]
        return _held(state, face_down=cutout.has_common_back) | {"Description": "\n".join(lines)}

    def _card(self, name: str, front: Picture, back: Picture) -> State:
        """A card on a sheet of its own. Its id is a hundred times the sheet's number."""
        number = next(self._sheets)
        sheet = {"FaceURL": front, "BackURL": back, "NumWidth": 1, "NumHeight": 1, "BackIsHidden": True}
        return self._object("CardCustom", name, 1) | {
            "CardID": 100 * number,
            "CustomDeck": {str(number): sheet | {"UniqueBack": False, "Type": 0}},
        }

    def _piece(self, kind: Kind) -> State:
        face, reverse = counter_sides(self._rules, kind, self._art)
        front = self._picture(kind.id, face, _PIECE_BOX)
        back = self._picture(f"{kind.id}_back", reverse, _PIECE_BOX)
        name = self._rules.pieces.names[kind.id].noun
        return _held(self._custom_tile(name, _ROUND_TILE, _PIECE_SCALE, front, back), face_down=kind.blind)

    def _custom_tile(self, name: str, shape: int, scale: float, front: Picture, back: Picture) -> State:
        tile = {"Type": shape, "Thickness": 0.1, "Stackable": False, "Stretch": True}
        image = {"ImageURL": front, "ImageSecondaryURL": back, "WidthScale": 0.0, "CustomTile": tile}
        return self._object("Custom_Tile", name, scale) | {"CustomImage": image}

    def _object(self, sort: str, name: str, scale: float, colour: str = WHITE) -> State:
        place = {"posX": 0.0, "posY": 1.0, "posZ": 0.0, "rotX": 0.0, "rotY": 180.0, "rotZ": 0.0}
        channels = zip("rgb", ImageColor.getrgb(colour), strict=True)
        return {
            "GUID": f"{next(self._guids):06x}",
            "Name": sort,
            "Transform": place | {"scaleX": scale, "scaleY": 1.0, "scaleZ": scale},
            "Nickname": _text(name),
            "Description": "",
            "ColorDiffuse": {channel: round(value / 255, 3) for channel, value in channels},
            "Locked": False,
            "Grid": True,
            "Snap": True,
            "Tooltip": True,
        }

    def _picture(self, name: str, drawing: Drawing, box: Outline) -> Picture:
        ground = VectorPath(rounded(box.width + 2, box.height + 2, 0), PAPER)
        picture = Picture(placed(ground, drawing), box.width, box.height, _PIXELS_TO_A_UNIT)
        self.pictures.setdefault(picture, name)
        return picture
