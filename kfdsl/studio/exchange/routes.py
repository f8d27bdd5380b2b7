"""Exports of the pack with its unsaved edits, and imports that become unsaved edits."""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, Query, Response

from kfdsl.packs.files import shipped_packs
from kfdsl.spreadsheets.changed_cells import Preference
from kfdsl.spreadsheets.exporting import Format, all_tiles, changed_tiles, spreadsheet
from kfdsl.spreadsheets.importing import SheetError, planned_import
from kfdsl.studio.exchange.downloads import download
from kfdsl.studio.payloads import Json
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.diagnostics import Diagnostic, PackError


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

    @routes.post("/import", dependencies=[Depends(workshop.need_pack)])
    def import_spreadsheet(
        name: Annotated[str, Query(max_length=255)],
        dry_run: bool = False,
        extends: str = "",
        encoding: Annotated[str | None, Query(max_length=40)] = None,
        prefer: Preference | None = None,
        sheet: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
    ) -> Json:
        """Import a sheet as one step that Undo can take back. If it has an error, there is no summary.

        Repairs are made unasked, as they are shown first. `extends` lists shipped packs, with commas.
        """
        parents = [each for each in extends.split(",") if each in shipped_packs()]
        with workshop.lock:
            workshop.refresh()
            try:
                planned = planned_import(
                    sheet, name, workshop.workspace.pack, workshop.texts, parents, True, encoding, prefer
                )
            except PackError as error:
                return {
                    "summary": None,
                    "changes": [],
                    "diagnostics": list(map(_shown, error.diagnostics)),
                    "missing_parents": error.parents if isinstance(error, SheetError) else [],
                }
            if planned.after and not dry_run:
                workshop.change(planned.after)
            if not dry_run:
                planned.remember()
            return {
                "summary": planned.summary,
                "changes": [edit.english() for edit in planned.edits],
                "repairs": planned.repairs,
                "kept": planned.kept,
                "diagnostics": list(map(_shown, planned.warnings)),
            }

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
