"""A file for the browser to keep."""

from urllib.parse import quote

from fastapi import Response


def download(data: bytes, media_type: str, name: str, remark: str = "") -> Response:
    """A response that the browser saves under this name. The page shows the remark."""
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, errors='replace')}",
        "Kfdsl-Remark": quote(remark, errors="replace"),
    }
    return Response(data, media_type=media_type, headers=headers)
