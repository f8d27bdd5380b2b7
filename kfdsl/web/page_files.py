"""The files of the page, which a host serves too."""

from pathlib import Path
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import FileResponse

from kfdsl.support.typeface import font_file
from kfdsl.web.pictures import KEPT

STATIC = Path(__file__).parents[1] / "studio" / "static"
# The system's own table may call a module plain text, and a browser then refuses to run it.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def font_routes() -> APIRouter:
    routes = APIRouter()

    @routes.get("/fonts/{weight}.ttf")
    def font(weight: Literal["Regular", "Semibold", "Bold"]) -> Response:
        return FileResponse(font_file(weight), headers=KEPT, media_type="font/ttf")

    return routes
