"""Seeded maps of the links between tiles on a hex grid."""

EDGES = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def grown(rng, tiles):
    """The places of a village built at random. A place beside many tiles is the likelier to be next."""
    places = [(0, 0)]
    while len(places) < tiles:
        (q, r), (dq, dr) = rng.choice(places), rng.choice(EDGES)
        if (q + dq, r + dr) not in places:
            places.append((q + dq, r + dr))
    return places


def rhombus(columns, rows):
    return [(q, r) for q in range(columns) for r in range(rows)]


def links_between(places, edges=EDGES[:3]):
    ids = {place: index for index, place in enumerate(places)}
    return [
        (ids[q, r], ids[q + dq, r + dr]) for q, r in places for dq, dr in edges if (q + dq, r + dr) in ids
    ]


def some_roads(rng, tiles, share):
    return [link for link in links_between(grown(rng, tiles)) if rng.random() < share]


def without_triangles(rng, tiles):
    """As many links as a random order allows without closing a triangle, so that nothing can be merged."""
    links = links_between(grown(rng, tiles))
    rng.shuffle(links)
    neighbours = [set() for _ in range(tiles)]
    kept = []
    for one, other in links:
        if not neighbours[one] & neighbours[other]:
            neighbours[one].add(other)
            neighbours[other].add(one)
            kept.append((one, other))
    return kept


def square_grid(columns, rows):
    return links_between(rhombus(columns, rows), [(1, 0), (0, 1)])


def dice_lattice(places):
    """Every third tile has six roads, and the others link only to those."""
    hubs = {index for index, (q, r) in enumerate(places) if (q - r) % 3 == 0}
    return [link for link in links_between(places) if hubs & {*link}]
