"""Which tiles come with kfdsl."""

from functools import cache

from kfdsl.packs.files import shipped_packs, yaml_files
from kfdsl.yamlio.collector import Mistakes
from kfdsl.yamlio.encoding import file_text
from kfdsl.yamlio.nodes import MapNode
from kfdsl.yamlio.reading import read_text


@cache
def shipped_tiles() -> frozenset[str]:
    """The ids that any shipped pack declares. Nothing is compiled, so this is quick."""
    files = (file for path in shipped_packs().values() for file in yaml_files(path) or [path])
    nodes = (read_text(file_text(file), str(file), Mistakes()) for file in files)
    return frozenset(id for node in nodes if isinstance(node, MapNode) for id in node.map_at("tiles"))
