"""Against a search of every way to give each wanted piece a kind."""

from collections import Counter
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from kfdsl.model.payments import Bill, Heap, Selection, Want, can_meet, counts_of, ways_to_pay
from kfdsl.model.pieces import kinds_in, plus, tally

KINDS = 3
wants = st.lists(st.builds(Want, st.integers(0, 2), st.integers(1, 7)), min_size=1, max_size=3).map(tuple)
stocks = st.tuples(*[st.integers(0, 3)] * KINDS)
quick = settings(max_examples=200, deadline=None, derandomize=True, database=None)


def payments(wants, have, waived=0, waivable=0):
    """As many pieces as can be are waived, which a None stands for."""
    slots = [want.kinds for want in wants for _ in range(want.pieces)]
    waived = min(waived, sum(bool(kinds & waivable) for kinds in slots))
    options = [(*kinds_in(kinds), *[None] * bool(kinds & waivable)) for kinds in slots]
    found = set()
    for paid in map(Counter, product(*options)):
        if paid.pop(None, 0) == waived and all(count <= have[kind] for kind, count in paid.items()):
            found.add(tally(paid.items()))
    return found


@quick
@given(st.lists(wants, min_size=1, max_size=2), stocks, st.integers(0, 2), st.integers(0, 7))
def test_every_way_to_pay_is_listed_once(readings, have, waived, waivable):
    expected = set().union(*(payments(reading, have, waived, waivable) for reading in readings))
    bill = Bill(tuple(readings), have, waived, waivable)
    assert sorted(ways_to_pay(bill, len(expected))) == sorted(expected)
    assert can_meet(readings[0], have) == bool(payments(readings[0], have))


def endings(selection):
    """What can be paid in all by picking one of the open pieces at a time."""
    ranges = selection.ranges()
    open_heaps = [heap for heap, (fewest, most) in enumerate(ranges) if fewest < most]
    if not open_heaps:
        counts = [picked + most for picked, (_, most) in zip(selection.picked, ranges, strict=True)]
        return {tally(zip((heap.kind for heap in selection.heaps), counts, strict=True))}
    return set().union(
        *(endings(selection._replace(picked=plus(selection.picked, heap, 1))) for heap in open_heaps)
    )


@quick
@given(wants, stocks, st.integers(0, 2), st.booleans())
def test_picking_one_piece_at_a_time_reaches_every_payment_and_no_other(fixed, have, elsewhere, with_same):
    heaps = (*(Heap(0, kind, count) for kind, count in enumerate(have)), Heap(1, 0, elsewhere))
    stock = counts_of(heaps, KINDS)
    readings = [(*fixed[1:], Want(2, 1 << kind)) for kind in range(KINDS)] if with_same else [fixed]
    payable = tuple(reading for reading in readings if payments(reading, stock))
    if payable:
        expected = set().union(*(payments(reading, stock) for reading in payable))
        assert endings(Selection(payable, heaps, KINDS, (0,) * len(heaps))) == expected
