"""Exports of the pack with its unsaved edits, and imports that become unsaved edits."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Response

from kfdsl.packs.archive import SUFFIX
from kfdsl.packs.files import shipped_packs
from kfdsl.packs.tools.packing import packed
from kfdsl.spreadsheets.changed_cells import Preference
from kfdsl.spreadsheets.exporting import Format, all_tiles, changed_tiles, spreadsheet
from kfdsl.spreadsheets.importing import planned_import
from kfdsl.spreadsheets.sheet_file import SheetFile
from kfdsl.studio.exchange.downloads import download
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import Diagnostic


def exchange_routes(workshop: Workshop) -> APIRouter:
    routes = APIRouter(prefix="/api/pack")

    @routes.get("/export/spreadsheet")
    def export_spreadsheet(format: Format, changed: bool = False) -> Response:
        with workshop.lock:
            workshop.playable_rules()
            pack = workshop.pack
            ids = changed_tiles(pack, workshop.texts) if changed else all_tiles(pack)
            name = f"{workshop.workspace.pack.stem}.{format}"
            return download(spreadsheet(pack, ids, format), "application/octet-stream", name)

    @routes.get("/export/pack")
    def export_pack() -> Response:
        with workshop.lock:
            workshop.playable_rules()
            name = f"{workshop.workspace.pack.stem}{SUFFIX}"
            return download(packed(workshop.pack, workshop.texts), "application/octet-stream", name)

    @routes.post("/import", dependencies=[Depends(workshop.need_pack)])
    def import_spreadsheet(
        name: Annotated[str, Query(max_length=255)],
        dry_run: bool = False,
        extends: str = "",
        encoding: Annotated[str | None, Query(max_length=40)] = None,
        prefer: Preference | None = None,
        sheet: Annotated[tuple[str, ...], Query()] = (),
        column: Annotated[tuple[str, ...], Query()] = (),
        data: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
    ) -> Json:
        """Import a sheet as one step that Undo can take back. If it has an error, there is no summary.

        `extends` lists shipped packs, with commas. The others are as the options of `kfdsl import`.
        """
        parents = [each for each in extends.split(",") if each in shipped_packs()]
        file = SheetFile(data, name, encoding, sheet, column)
        with workshop.lock:
            workshop.refresh()
            planned = planned_import(file, workshop.workspace.pack, workshop.texts, parents, prefer)
            if planned.after and not dry_run:
                workshop.change(planned.after)
            if not dry_run:
                planned.remember()
        return planned.data() | {"keys": file.keys, "diagnostics": list(map(_shown, planned.diagnostics))}

    return routes


def _shown(diagnostic: Diagnostic) -> Json:
    span = diagnostic.span
    return {
        "severity": diagnostic.severity,
        "code": diagnostic.code,
        "message": diagnostic.message,
        "help_lines": diagnostic.help.splitlines(),
        "place": span.file if span.line == 1 else f"{span.file}, line {span.line}",
    }
