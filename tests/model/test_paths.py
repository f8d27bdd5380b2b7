import random

import pytest

from kfdsl.model.fitting import SHAPES
from kfdsl.model.hexes import Way, edge_mask
from kfdsl.model.trails import longest_path
from kfdsl.model.village import Village
from tests import road_maps


def longest_by_walking(links, start):
    leaving = {start: []}
    for index, (one, other) in enumerate(links):
        leaving.setdefault(one, []).append((1 << index, other))
        leaving.setdefault(other, []).append((1 << index, one))
    longest, walks = 0, {(start, 0, 1 << start)}
    while walks:
        longest = max(longest, *(visited.bit_count() for _, _, visited in walks))
        walks = {
            (onward, taken | link, visited | 1 << onward)
            for tile, taken, visited in walks
            for link, onward in leaving[tile]
            if not taken & link
        }
    return longest


@pytest.mark.parametrize(
    ("links", "tiles"),
    [
        pytest.param([], 1, id="no links"),
        pytest.param([(1, 2), (2, 3), (3, 4), (4, 1)], 1, id="links elsewhere"),
        pytest.param([(0, 1), (0, 2), (2, 3)], 3, id="the longer of two dead ends"),
        pytest.param([(0, 1), (1, 2), (2, 3), (3, 4), (4, 1), (1, 5)], 6, id="through a tile twice"),
        pytest.param([(0, 1), (1, 2), (2, 3), (3, 0), (0, 4)], 5, id="through the start again"),
        pytest.param([(0, 1), (2, 3), (3, 4), (4, 2)], 2, id="a larger part out of reach"),
        pytest.param(road_maps.square_grid(7, 10), 70, id="seventy tiles and no triangle"),
        pytest.param(road_maps.links_between(road_maps.rhombus(7, 10)), 70, id="seventy with six roads"),
    ],
)
def test_known_villages(links, tiles):
    assert longest_path(links, 0) == tiles


@pytest.mark.parametrize("seed", range(4))
def test_it_agrees_with_walking_every_trail(seed):
    rng = random.Random(seed)
    for _ in range(40):
        for links in (
            road_maps.some_roads(rng, rng.randint(6, 8), 0.9),
            road_maps.some_roads(rng, rng.randint(10, 18), 0.5),
            road_maps.without_triangles(rng, rng.randint(6, 15)),
            road_maps.dice_lattice(road_maps.grown(rng, rng.randint(6, 16))),
        ):
            start = rng.randrange(6)
            assert longest_path(links, start) == longest_by_walking(links, start), (links, start)


def test_a_village_answers_for_each_tile_and_way():
    village = Village({}, {}, {})
    for tile, roads in enumerate([[4], [1, 4], [1], [1]]):
        village = village.with_tile(tile, (0, tile), 0, SHAPES[edge_mask(roads), 0])
    assert [village.longest_path(tile, Way.ROAD) for tile in range(4)] == [3, 2, 3, 1]
    assert [village.longest_path(tile, Way.ANY) for tile in range(4)] == [4, 3, 3, 4]
    assert village.longest_path(0, Way.WATER) == 1
