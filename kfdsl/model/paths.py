"""The longest open walk from one tile of a village."""

from collections.abc import Sequence

from kfdsl.model.trails import longest_trail, merge_triangles, neighbours_from


def longest_path(links: Sequence[tuple[int, int]], start: int) -> int:
    """The most different tiles on a walk from `start`, itself included, that takes no link twice."""
    neighbours = neighbours_from(links)
    if start not in neighbours:
        return 1
    tiles_of = merge_triangles(neighbours)
    first = next(place for place, tiles in tiles_of.items() if tiles >> start & 1)
    # A walk that comes back to its first place meets no fewer tiles if it stops one link short.
    return longest_trail(neighbours, tiles_of, first) if neighbours[first] else tiles_of[first].bit_count()
