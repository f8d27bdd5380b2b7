"""The printed sheets and the exports of pictures, made from the pack with its unsaved edits."""

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from typing import Annotated, Literal
from zipfile import ZipFile

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from kfdsl.language.ruleset import Ruleset
from kfdsl.render import Art, measures, read_art
from kfdsl.render.selection import Components, changed_since, for_owners_of_the_box, whole_game
from kfdsl.render.sheets.pages import PAPERS, BackPrinting, SheetLayout
from kfdsl.render.tile.cutouts import faces_shown
from kfdsl.studio.exchange.downloads import download
from kfdsl.studio.workshop.changes import extended_game
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import PackError
from kfdsl.support.refusals import Refused
from kfdsl.yamlio.outputs import write_outputs

_TABLETOP_SIMULATOR = "tabletop_simulator"

Offset = Annotated[float, Field(ge=-measures.LARGEST_OFFSET, le=measures.LARGEST_OFFSET)]


class Wanted(BaseModel):
    changed: bool = False


class Sized(Wanted):
    size: float = Field(measures.USUAL_SIZE, ge=measures.SMALLEST_SIZE, le=measures.LARGEST_SIZE)
    bleed: float = Field(0, ge=0, le=measures.WIDEST_BLEED)


class Sheets(Sized):
    paper: Literal["a4", "letter"] = "a4"
    backs: BackPrinting = BackPrinting.DUPLEX
    right: Offset = 0
    down: Offset = 0
    little_ink: bool = False


class Images(Sized):
    dpi: int = Field(measures.USUAL_DPI, ge=measures.FEWEST_DPI, le=measures.MOST_DPI)


class SavedObject(Wanted):
    url: str = Field("", max_length=1000)


def picture_routes(workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/pictures")
    workspace = workshop.workspace

    def taken(
        request: Wanted, usual: Callable[[Ruleset], Components], art_width: int
    ) -> tuple[Ruleset, Components, Art]:
        with workshop.lock:
            rules, pack = workshop.playable_rules(), workshop.pack
            before = extended_game(workshop) if request.changed or isinstance(request, Sheets) else None
        if request.changed and before is None:
            raise Refused("the pack extends no whole game, so it changes nothing")
        selection = (
            changed_since(before, rules)
            if before and request.changed
            else replace(usual(rules), parent=before)
        )
        if not (selection.tiles or selection.pieces or isinstance(request, Sheets)):
            raise Refused("the pack adds no tile or piece, and changes no tile")
        art, mistakes = read_art(pack, art_width, faces_shown(rules, selection.tiles))
        if mistakes:
            raise PackError(mistakes)
        return rules, selection, art

    @routes.post("/pdf")
    def pdf(request: Sheets) -> Response:
        from kfdsl.render.sheets.printing import printout

        offset = request.right, request.down
        layout = SheetLayout(
            *PAPERS[request.paper], request.size, request.bleed, request.backs, offset, request.little_ink
        )
        rules, selection, art = taken(request, for_owners_of_the_box, measures.art_width(request.size))
        printed = printout(rules, selection, layout, art)
        return download(printed.pdf, "application/pdf", "tiles.pdf", f"it has {printed.contents}")

    @routes.post("/png")
    def png(request: Images) -> Response:
        from kfdsl.render.export.images import ImageSize, png_files

        size = ImageSize(request.size, request.dpi, request.bleed)
        rules, selection, art = taken(request, whole_game, measures.art_width(size.size, size.dpi))
        files, archive = png_files(rules, selection, art, size), BytesIO()
        with ZipFile(archive, "w") as zipped:
            for name, picture in files.items():
                zipped.writestr(name, picture)
        return download(
            archive.getvalue(), "application/zip", "pictures.zip", f"it has {len(files)} pictures"
        )

    @routes.post("/tts")
    def tts(request: SavedObject) -> Response:
        """The saved object. Its pictures stay among the saves, as a download's place is not known."""
        from kfdsl.render.export.tabletop_simulator import ART_WIDTH, address_of, object_name, tts_files

        folder = workspace.save_file(_TABLETOP_SIMULATOR)
        address = address_of(folder, request.url.strip())
        rules, selection, art = taken(request, whole_game, ART_WIDTH)
        files = tts_files(rules, selection, art, address)
        pictures = workspace.save_file(f"{_TABLETOP_SIMULATOR}/pictures")
        paths = {workspace.save_file(f"{_TABLETOP_SIMULATOR}/{name}"): data for name, data in files.items()}
        workspace.make_saves()
        write_outputs({path: data for path, data in paths.items() if path.parent == pictures})
        name = f"{object_name(rules)}.json"
        return download(files[name], "application/json", name, f"its pictures are in {folder}")

    return routes
