"""Taking a picture from the designer into the pack's folder."""

from contextlib import suppress
from io import BytesIO
from pathlib import Path

from kfdsl.packs.art import DAMAGE, FORMATS, MOST_PIXELS
from kfdsl.studio.workshop.actions import id_for, set_field
from kfdsl.studio.workshop.workshop import Workshop
from kfdsl.support.refusals import Refused
from kfdsl.support.replaceable import replaceable
from kfdsl.support.spelling import numbered
from kfdsl.yamlio.atomic_write import write_atomically
from kfdsl.yamlio.outputs import file_stem

_FOLDER = "art"


def upload_art(workshop: Workshop, tile: str, data: bytes) -> Path:
    """Copy a picture into the pack, and give its path. None is overwritten, so Undo finds the one before."""
    workshop.need_tile(tile)
    suffix = picture_suffix(data)
    if suffix is None:
        raise Refused(
            f"this cannot be read as a picture: choose a PNG, JPEG, WebP or GIF of at most "
            f"{MOST_PIXELS // 10**6} million pixels"
        )
    folder = workshop.pack.own_files[0].parent / _FOLDER
    if folder.is_symlink():
        raise Refused(f"{folder} is a link, and the studio writes only into the pack's own folder")
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise Refused(f"the folder {folder} cannot be made: {error.strerror}") from None
    paths = (folder / (file_stem(stem) + suffix) for stem in numbered(id_for(tile, "tile")))
    path = next(path for path in paths if _is_free_or_holds(path, data))
    write_atomically(path, data)
    set_field(workshop, ("tiles", tile, "art"), f"{_FOLDER}/{path.name}")
    return path


def _is_free_or_holds(path: Path, data: bytes) -> bool:
    return not path.is_symlink() and (not path.exists() or (path.is_file() and path.read_bytes() == data))


@replaceable
def picture_suffix(data: bytes) -> str | None:
    from PIL import Image

    with (
        suppress(*DAMAGE, Image.DecompressionBombError),
        Image.open(BytesIO(data), formats=FORMATS) as picture,
    ):
        if picture.width * picture.height <= MOST_PIXELS:
            picture.load()
            return ".jpg" if picture.format in ("JPEG", "MPO") else f".{str(picture.format).lower()}"
    return None
