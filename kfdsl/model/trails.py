"""The longest trail in a village: a round trip or an open walk that takes no link twice.

The links of a round trip are those of a connected set that meets every tile an even number of times.
An open walk meets its two ends an odd number of times. Merging triangles settles most villages, the
densest included. What is left is searched link by link, remembering only the tiles on the frontier.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush

# A place is a tile, or several that were merged. Sets of places and of tiles are bit masks.
Neighbours = dict[int, int]
TilesOfPlace = dict[int, int]


def _neighbours_from(links: Sequence[tuple[int, int]]) -> Neighbours:
    """Each tile's neighbours, from links that each join two tiles, numbered from 0, and come once."""
    neighbours: Neighbours = {}
    for one, other in links:
        neighbours[one] = neighbours.get(one, 0) | 1 << other
        neighbours[other] = neighbours.get(other, 0) | 1 << one
    return neighbours


def _members(places: int) -> Iterator[int]:
    while places:
        lowest = places & -places
        yield lowest.bit_length() - 1
        places ^= lowest


def _merge_triangles(neighbours: Neighbours) -> TilesOfPlace:
    """Merge each triangle into one place, with every place that then has two links to it.

    A trail that enters such a place can be led through all of its tiles, by whichever links it comes
    and goes (Catlin's collapsible graphs), so the answer does not change.
    """
    tiles_of = {place: 1 << place for place in neighbours}
    for place in list(neighbours):
        while place in neighbours and (merged := _triangle(neighbours, place)):
            around, joining = 0, merged
            while joining:
                linked_twice = 0
                for member in _members(joining):
                    linked_twice |= around & neighbours[member]
                    around |= neighbours.pop(member)
                joining = linked_twice & ~merged
                merged |= joining
            tiles_of[place] = sum(tiles_of.pop(member) for member in _members(merged))
            neighbours[place] = around & ~merged
            for other in _members(neighbours[place]):
                neighbours[other] = neighbours[other] & ~merged | 1 << place
    return tiles_of


def _triangle(neighbours: Neighbours, place: int) -> int:
    for second in _members(neighbours[place]):
        if thirds := neighbours[place] & neighbours[second]:
            return 1 << place | 1 << second | thirds
    return 0


def _sweep_from(start: int, neighbours: Neighbours) -> tuple[int, list[int]]:
    """An order of the places that keeps the frontier short, after an estimate of the search's cost."""
    order: list[int] = []
    ahead = sum(1 << place for place in neighbours)
    frontier: list[int] = []
    cost = 0
    place = start
    while True:
        order.append(place)
        ahead ^= 1 << place
        frontier = [behind for behind in (*frontier, place) if neighbours[behind] & ahead]
        cost += 3 ** len(frontier)
        if not ahead:
            return cost, order
        growth: dict[int, int] = {}
        for behind in frontier:
            onward = neighbours[behind] & ahead
            for candidate in _members(onward):
                growth.setdefault(candidate, 1 if neighbours[candidate] & ahead else 0)
                if onward == 1 << candidate:
                    growth[candidate] -= 1
        place = min(growth, key=growth.__getitem__) if growth else next(_members(ahead))


def _sweep(neighbours: Neighbours) -> list[tuple[int, int]]:
    """The links in the order of the search: the mask of each one's ends, and of those it is the last for."""
    best: tuple[int, list[int]] | None = None
    for start in neighbours:
        sweep = _sweep_from(start, neighbours)
        best = min(best or sweep, sweep)
        if best[0] < 100 * len(neighbours):  # searching is now cheaper than looking for a better order
            break
    assert best is not None
    links = []
    behind = 0
    for place in best[1]:
        links += [1 << place | 1 << other for other in _members(neighbours[place] & behind)]
        behind |= 1 << place
    steps = []
    later = 0
    for ends in reversed(links):
        steps.append((ends, ends & ~later))
        later |= ends
    return steps[::-1]


def _longest_trail(neighbours: Neighbours, tiles_of: TilesOfPlace, start: int | None = None) -> int:
    """The most tiles on a round trip or, given a start, on a walk from there to any other place.

    Take or leave each link in turn, always going on with the trail that has missed the fewest tiles.
    Two part-built trails have the same future if they agree on the frontier: which of its places they
    join (`stretches`), and which they have met an odd number of times.
    """
    sizes = {place: tiles_of[place].bit_count() for place in neighbours}

    def tiles(places: int) -> int:
        return sum(sizes[place] for place in _members(places)) if places else 0

    steps = _sweep(neighbours)
    in_all = unfinished = sum(sizes.values())
    unfinished_after = [unfinished := unfinished - tiles(finished) for _, finished in steps]
    # A walk is searched as a round trip that owes two more links: one at the start, and one at a place
    # of its choice. A bit beyond all the places stays odd until that end is chosen.
    start_bit = 0 if start is None else 1 << start
    end_bit = 0 if start is None else 2 << max(neighbours)
    longest = 0
    seen: set[tuple[int, int, tuple[int, ...]]] = set()
    # The number of links decided is negated, so that among equals the furthest trail comes first.
    queue: list[tuple[int, int, int, tuple[int, ...]]] = [(0, 0, start_bit | end_bit, ())]
    while queue:
        entry = heappop(queue)
        missed, progress, odd_before, before = entry
        if in_all - missed <= longest:
            break
        if entry[1:] in seen:
            continue
        seen.add(entry[1:])
        ends, finished = steps[-progress]
        taken = [stretch for stretch in before if not stretch & ends]
        taken.append(ends | sum(stretch for stretch in before if stretch & ends))
        for odd, stretches in ((odd_before, before), (odd_before ^ ends, taken)):
            if loose := odd & finished:
                if not odd & end_bit or loose == start_bit or loose & loose - 1:
                    continue
                odd ^= loose | end_bit
            now_missed = missed + tiles(finished & ~sum(stretches))
            after = tuple(sorted([stretch & ~finished for stretch in stretches]))
            if after == (0,) and not odd:
                longest = max(longest, in_all - now_missed - unfinished_after[-progress])
            elif 0 not in after and now_missed < in_all:
                heappush(queue, (now_missed, progress - 1, odd, after))
    return longest


def longest_loop(links: Sequence[tuple[int, int]]) -> int:
    """The most different tiles on a round trip that takes no link twice; 0 if there is none."""
    neighbours = _neighbours_from(links)
    _drop_dead_ends(neighbours)
    if not neighbours:
        return 0
    tiles_of = _merge_triangles(neighbours)
    largest = max(tiles.bit_count() for tiles in tiles_of.values())
    within_one_place = largest if largest > 1 else 0
    _drop_dead_ends(neighbours)
    return max(within_one_place, _longest_trail(neighbours, tiles_of)) if neighbours else within_one_place


def _drop_dead_ends(neighbours: Neighbours) -> None:
    for place in list(neighbours):
        while place in neighbours and neighbours[place].bit_count() < 2:
            only = neighbours.pop(place)
            if only:
                dropped, place = place, only.bit_length() - 1
                neighbours[place] ^= 1 << dropped


def longest_path(links: Sequence[tuple[int, int]], start: int) -> int:
    """The most different tiles on a walk from `start`, itself included, that takes no link twice."""
    neighbours = _neighbours_from(links)
    if start not in neighbours:
        return 1
    tiles_of = _merge_triangles(neighbours)
    first = next(place for place, tiles in tiles_of.items() if tiles >> start & 1)
    # A walk that comes back to its first place meets no fewer tiles if it stops one link short.
    return _longest_trail(neighbours, tiles_of, first) if neighbours[first] else tiles_of[first].bit_count()
