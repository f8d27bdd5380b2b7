"""The longest round trip in a village."""

from collections.abc import Sequence

from kfdsl.model.trails import Neighbours, longest_trail, merge_triangles, neighbours_from


def longest_loop(links: Sequence[tuple[int, int]]) -> int:
    """The most different tiles on a round trip that takes no link twice; 0 if there is none."""
    neighbours = neighbours_from(links)
    _drop_dead_ends(neighbours)
    if not neighbours:
        return 0
    tiles_of = merge_triangles(neighbours)
    largest = max(tiles.bit_count() for tiles in tiles_of.values())
    within_one_place = largest if largest > 1 else 0
    _drop_dead_ends(neighbours)
    return max(within_one_place, longest_trail(neighbours, tiles_of)) if neighbours else within_one_place


def _drop_dead_ends(neighbours: Neighbours) -> None:
    for place in list(neighbours):
        while place in neighbours and neighbours[place].bit_count() < 2:
            only = neighbours.pop(place)
            if only:
                dropped, place = place, only.bit_length() - 1
                neighbours[place] ^= 1 << dropped
