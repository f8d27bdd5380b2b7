import math
import pickle
import random
from itertools import combinations

import pytest

from kfdsl.model.fields import arcs
from kfdsl.model.fitting import SHAPES
from kfdsl.model.hexes import edge_mask
from kfdsl.model.places import NOWHERE, POOL, SCREEN, field_place, is_field, tile_and_corner
from kfdsl.model.village import Village
from tests import road_maps

CORNERS = range(1, 7)


def village_of(tiles):
    village = Village({}, {}, {})
    for tile, cell, turn, roads, water in tiles:
        village = village.with_tile(tile, cell, turn, SHAPES[edge_mask(roads), edge_mask(water)])
    return village


def fields_by_drawing(tiles):
    """Draw each tile on the plane, and join the corners that lie at the same end of a side that matches."""
    groups = {(tile, corner): {(tile, corner)} for tile, *_ in tiles for corner in CORNERS}

    def join(one, other):
        both = groups[one] | groups[other]
        groups.update(dict.fromkeys(both, both))

    sides = {}
    for tile, (q, r), turn, roads, water in tiles:
        points = {}
        for corner in CORNERS:
            angle = math.radians(60 * (corner + turn) - 30)
            x, y = 1.5 * q + math.sin(angle), math.sqrt(3) * (r + q / 2) - math.cos(angle)
            points[corner] = round(x, 3), round(y, 3)
        for edge in CORNERS:
            ends = edge, edge - 1 or 6
            shown = "road" if edge in roads else "water" if edge in water else "grass"
            if shown == "grass" or (shown == "water" and len(water) == 1):
                join((tile, ends[0]), (tile, ends[1]))
            if shown != "water":
                side = frozenset(points[end] for end in ends)
                for end in ends:
                    join((tile, end), sides.setdefault((side, shown, points[end]), (tile, end)))
    in_order = [tuple(corner for corner in groups if corner in group) for group in groups.values()]
    return list(dict.fromkeys(in_order))


def random_tiles(rng):
    cells = road_maps.grown(rng, rng.randint(1, 14))
    rng.shuffle(cells)
    weights = rng.choice([(1, 1, 1), (6, 1, 1), (1, 6, 1), (3, 3, 0)])
    tiles = []
    for tile, cell in zip(rng.sample(range(90), len(cells)), cells, strict=True):
        shown = rng.choices(["road", "grass", "water"], weights, k=6)
        roads, water = ([edge for edge in CORNERS if shown[edge - 1] == way] for way in ("road", "water"))
        tiles.append((tile, cell, rng.randrange(6), roads, water))
    return tiles


@pytest.mark.parametrize(
    ("roads", "water", "expected"),
    [
        pytest.param([1, 2, 3, 5, 6], [4], [(1,), (2,), (3, 4), (5,), (6,)], id="a home has five"),
        pytest.param([], [1, 4], [(1, 2, 3), (4, 5, 6)], id="a boat has two"),
        pytest.param([5], [], [tuple(CORNERS)], id="a winter tile has one"),
        pytest.param([], [], [tuple(CORNERS)], id="no edges"),
        pytest.param([2], [5], [tuple(CORNERS)], id="a road to a shore"),
        pytest.param([3], [1, 4], [(1, 2), (3,), (4, 5, 6)], id="a road to a river"),
        pytest.param([3, 4], [], [(4, 5, 6, 1, 2), (3,)], id="an arc past the top"),
    ],
)
def test_the_arcs_of_a_tile(roads, water, expected):
    assert list(arcs(edge_mask(roads), edge_mask(water))) == expected
    for turn in range(6):
        fields = village_of([(7, (0, 0), turn, roads, water)]).fields()
        assert fields.all == tuple(field_place(7, min(arc)) for arc in expected)


def test_the_end_of_a_road_joins_its_two_verges():
    street = village_of([(5, (0, 0), 0, [1, 4], []), (3, (0, 1), 0, [1, 4], [])])
    left, right = field_place(5, 4), field_place(5, 1)
    assert street.fields().of_tile(3) == (right, left)
    ended = street.with_tile(9, (0, 2), 0, SHAPES[edge_mask([1]), 0]).fields()
    assert ended.all == (right,)
    assert ended.containing(left) == right


@pytest.mark.parametrize("seed", range(4))
def test_fields_agree_with_a_drawing(seed):
    rng = random.Random(seed)
    for _ in range(50):
        tiles = random_tiles(rng)
        fields = village_of(tiles).fields()
        drawn = {field_place(*corners[0]): corners for corners in fields_by_drawing(tiles)}
        field_at = {corner: field for field, corners in drawn.items() for corner in corners}
        assert fields.all == tuple(drawn)
        assert {corner: fields.at(*corner) for corner in field_at} == field_at
        touching = set()
        for tile, *_ in tiles:
            on_tile = tuple(dict.fromkeys(field_at[tile, corner] for corner in CORNERS))
            assert fields.of_tile(tile) == on_tile
            touching |= {frozenset(pair) for pair in combinations(on_tile, 2)}
        for field, corners in drawn.items():
            assert fields.tiles_of(field) == tuple(dict.fromkeys(tile for tile, _ in corners))
            assert fields.adjacent(field) == tuple(other for other in drawn if {field, other} in touching)


def test_fields_are_the_same_however_often_they_were_asked_for_as_the_village_grew():
    rng = random.Random(1)
    for _ in range(30):
        tiles, village = random_tiles(rng), Village({}, {}, {})
        for tile, cell, turn, roads, water in tiles:
            village = village.with_tile(tile, cell, turn, SHAPES[edge_mask(roads), edge_mask(water)])
            if rng.random() < 0.5:
                village.fields()
        corners = [(tile, corner) for tile, *_ in tiles for corner in CORNERS]
        grown, whole = village.fields(), village_of(tiles).fields()
        assert grown.all == whole.all
        assert [grown.at(*corner) for corner in corners] == [whole.at(*corner) for corner in corners]


def test_a_village_that_knows_its_fields_can_be_pickled():
    village = village_of(random_tiles(random.Random(0)))
    fields = village.fields()
    assert village.fields() is fields
    assert pickle.loads(pickle.dumps(village)).fields().all == fields.all


def test_the_place_of_a_corner_is_no_other_place():
    corners = [(tile, corner) for tile in (0, 1, 9_999) for corner in CORNERS]
    places = [field_place(*corner) for corner in corners]
    assert [tile_and_corner(place) for place in places] == corners
    assert all(map(is_field, places))
    assert not any(map(is_field, (NOWHERE, SCREEN, POOL, 0, 9_999, 100_000)))
