import random

import pytest

from kfdsl.model.trails import longest_loop
from tests import road_maps


def ring(*tiles):
    return list(zip(tiles, (*tiles[1:], tiles[0]), strict=True))


def longest_by_walking(links):
    """Walk every trail from every tile."""
    leaving = {}
    for index, (one, other) in enumerate(links):
        leaving.setdefault(one, []).append((1 << index, other))
        leaving.setdefault(other, []).append((1 << index, one))
    longest = 0
    for start in leaving:
        walks = {(start, 0, 0)}
        while walks:
            walks = {
                (onward, taken | link, visited | 1 << onward)
                for tile, taken, visited in walks
                for link, onward in leaving[tile]
                if onward >= start and not taken & link
            }
            longest = max([longest, *(visited.bit_count() for tile, _, visited in walks if tile == start)])
    return longest


@pytest.mark.parametrize(
    ("links", "tiles"),
    [
        pytest.param([], 0, id="no links"),
        pytest.param([(0, 1), (1, 2), (1, 3)], 0, id="no loop"),
        pytest.param([*ring(0, 1, 2), (2, 3)], 3, id="a dead end"),
        pytest.param(ring(0, 1, 2, 3) + ring(0, 4, 5, 6), 7, id="through a tile twice"),
        pytest.param([*ring(0, 1, 2), (2, 3), *ring(3, 4, 5, 6)], 4, id="no way back over a bridge"),
        pytest.param(ring(0, 1, 2, 3, 4) + ring(5, 6, 7, 8), 5, id="two loops apart"),
        pytest.param([*ring(0, 1, 2, 3), (0, 4), (4, 2)], 4, id="three ways between two tiles"),
        pytest.param([*ring(0, 1, 2), *ring(3, 4, 5), (0, 3), (1, 4)], 6, id="two triangles linked twice"),
        pytest.param(road_maps.square_grid(3, 3), 8, id="three by three"),
        pytest.param(road_maps.square_grid(7, 10), 70, id="seventy tiles and no triangle"),
        pytest.param(
            road_maps.links_between(road_maps.rhombus(7, 10)), 70, id="seventy tiles with six roads"
        ),
    ],
)
def test_known_villages(links, tiles):
    assert longest_loop(links) == tiles


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_walking_every_trail(seed):
    rng = random.Random(seed)
    for _ in range(40):
        for links in (
            road_maps.some_roads(rng, rng.randint(3, 9), 0.9),
            road_maps.some_roads(rng, rng.randint(10, 18), 0.55),
            road_maps.without_triangles(rng, rng.randint(6, 15)),
            road_maps.dice_lattice(road_maps.grown(rng, rng.randint(6, 16))),
        ):
            assert longest_loop(links) == longest_by_walking(links), links


@pytest.mark.parametrize("seed", range(10))
def test_the_numbering_of_a_large_village_does_not_matter(seed):
    rng = random.Random(seed)
    links = road_maps.some_roads(rng, 70, 0.55) if seed % 2 else road_maps.without_triangles(rng, 50)
    ids = rng.sample(range(100), 70)
    renumbered = [(ids[other], ids[one]) for one, other in reversed(links)]
    assert longest_loop(renumbered) == longest_loop(links) > 0
