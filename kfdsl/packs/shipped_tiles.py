"""What the packs that come with kfdsl declare. Nothing is compiled, so this is quick."""

from functools import cache

from kfdsl.packs.files import shipped_packs, yaml_files
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.nodes import MapNode
from kfdsl.yamlio.reading import read_file


@cache
def shipped_files() -> list[tuple[str, MapNode]]:
    """What each file says, after the name of its pack."""
    files = ((pack, file) for pack, path in shipped_packs().items() for file in yaml_files(path) or [path])
    return [(pack, node) for pack, file in files if isinstance(node := read_file(file, Mistakes()), MapNode)]
