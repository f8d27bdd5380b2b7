import random
from collections import Counter
from itertools import product

import pytest

from kfdsl.engine.scoring.allocation import Award, Need, SetLine, TooHard, allocate, problem
from kfdsl.engine.scoring.allocation.branch_and_cut import search
from kfdsl.engine.scoring.allocation.formulas import by_formula
from tests import allocations
from tests.allocations import best_by_highs, score


def per(points, *masks, count=1, cap=None):
    return SetLine(points, tuple(Need(count, (mask,)) for mask in masks), cap)


def pays_for(line, award):
    """Whether the pieces spent are just what the line needs: no set of needs is short (Hall's theorem)."""
    wanted = [need.count * award.times for need in line.needs]

    def enough(masks, among):
        usable = sum(n for stock, n in award.spent if any(masks[i] >> stock & 1 for i in among))
        return usable >= sum(wanted[i] for i in among)

    subsets = [[i for i in range(len(wanted)) if bits >> i & 1] for bits in range(1 << len(wanted))]
    return sum(n for _, n in award.spent) == sum(wanted) and any(
        all(enough(masks, among) for among in subsets)
        for masks in product(*(need.options for need in line.needs))
    )


def assert_allowed(stocks, lines, awards):
    spent = Counter()
    for line, award in zip(lines, awards, strict=True):
        assert award.times >= 0
        assert line.cap is None or award.times <= line.cap
        assert all(pieces > 0 for _, pieces in award.spent)
        assert [stock for stock, _ in award.spent] == sorted(dict(award.spent))
        assert pays_for(line, award)
        spent.update(dict(award.spent))
    assert all(pieces <= stocks[stock] for stock, pieces in spent.items())


def test_nothing_to_score():
    assert allocate([3], []) == []
    assert allocate([], [per(1, 0)]) == [Award(0, ())]
    assert allocate([0, 4], [per(1, 0b01), per(5, 0b10, 0), per(5, 0b10, cap=0)]) == [Award(0, ())] * 3


def test_the_richest_line_first_is_not_always_best():
    awards = allocate([6], [per(11, 1, count=5), per(6, 1, count=3)])
    assert awards == [Award(0, ()), Award(2, ((0, 6),))]


def test_a_cap_leaves_the_rest_to_other_lines():
    awards = allocate([9], [per(7, 1, count=2, cap=3), per(1, 1)])
    assert awards == [Award(3, ((0, 6),)), Award(3, ((0, 3),))]


def test_one_option_serves_the_whole_line():
    same = SetLine(3, (Need(1, (0b101, 0b110)),), None)
    assert allocate([2, 3, 1], [same]) == [Award(4, ((1, 3), (2, 1)))]
    assert allocate([2, 3, 1], [same, per(4, 0b010)]) == [Award(3, ((0, 2), (2, 1))), Award(3, ((1, 3),))]


def test_two_needs_of_a_line_do_not_share_a_piece():
    assert allocate([0, 0, 3], [per(5, 0b101, 0b110)]) == [Award(1, ((2, 2),))]


def test_a_piece_that_any_line_can_use_goes_where_it_gains_most():
    awards = allocate([2, 4, 1], [per(2, 0b101), per(10, 0b110, count=5)])
    assert awards == [Award(2, ((0, 2),)), Award(1, ((1, 4), (2, 1)))]


def test_a_line_gives_up_the_only_stock_that_another_can_use():
    awards = allocate([2, 2], [per(3, 0b11, cap=2), per(1, 0b01)])
    assert awards == [Award(2, ((1, 2),)), Award(2, ((0, 2),))]


def test_earlier_lines_spend_lower_stocks():
    awards = allocate([2, 2, 2], [per(1, 0b111, cap=3), per(1, 0b111, cap=2)])
    assert awards == [Award(3, ((0, 2), (1, 1))), Award(2, ((1, 1), (2, 1)))]


def test_huge_numbers_stay_exact():
    lines = [per(10**9 + 1, 0b11, count=2), per(10**9, 0b01, 0b10)]
    assert score(lines, allocate([10**17 + 1, 10**17], lines)) == 10**17 * (10**9 + 1)


def test_a_formula_gives_what_the_search_does():
    dice = random.Random(1)
    for _ in range(400):
        stocks = [dice.randrange(9) for _ in range(4)]
        masks = [dice.randrange(1, 16) for _ in range(4)]
        size, cap = dice.randint(1, 4), dice.choice([None, 1, 3])
        if dice.random() < 0.3:
            lines = [SetLine(5, tuple(Need(dice.randint(1, 3), (mask,)) for mask in masks[:size]), cap)]
        else:
            lines = [per(dice.randint(1, 4), dice.randrange(1, 16)) for _ in range(dice.randrange(4))]
            lines.append(SetLine(dice.randint(1, 12), (Need(size, tuple(masks[: dice.randint(1, 3)])),), cap))
            dice.shuffle(lines)
        reckoned, searched = by_formula(stocks, lines), search(stocks, lines, problem.Work())
        assert score(lines, reckoned) == score(lines, searched), (stocks, lines)
        assert_allowed(stocks, lines, allocate(stocks, lines))


def test_a_formula_copes_with_huge_stocks():
    awards = allocate([10**17, 10**17], [per(3, 0b01), per(5, 0b11, count=2)])
    assert [award.times for award in awards] == [10**17, 10**17 // 2]


@pytest.mark.parametrize(
    ("make", "problems"),
    [
        (allocations.shapeless_problem, 200),
        (allocations.sparse_village, 50),
        (allocations.ordinary_village, 50),
        (allocations.full_village, 4),
        (allocations.coupled_village, 4),
    ],
)
def test_the_score_is_the_one_that_highs_proves_best(make, problems):
    for seed in range(problems):
        stocks, lines = make(random.Random(seed))
        awards = allocate(stocks, lines)
        assert_allowed(stocks, lines, awards)
        assert score(lines, awards) == best_by_highs(stocks, lines), f"seed {seed}"


@pytest.mark.parametrize("make", [allocations.shapeless_problem, allocations.ordinary_village])
def test_the_solver_and_the_search_agree(monkeypatch, make):
    problems = [make(random.Random(seed)) for seed in range(25)]
    searched = [score(lines, allocate(stocks, lines)) for stocks, lines in problems]
    monkeypatch.setattr(problem, "SEARCH_LIMIT", 0)
    for (stocks, lines), best in zip(problems, searched, strict=True):
        awards = allocate(stocks, lines)
        assert_allowed(stocks, lines, awards)
        assert score(lines, awards) == best


def test_a_village_that_is_too_tangled_for_the_search_is_still_exact():
    stocks, lines = allocations.invented_village(random.Random(0))
    assert score(lines, allocate(stocks, lines)) == best_by_highs(stocks, lines)


def test_past_both_limits_there_is_no_answer(monkeypatch):
    monkeypatch.setattr(problem, "SEARCH_LIMIT", 0)
    monkeypatch.setattr(problem, "NODE_LIMIT", 0)
    with pytest.raises(TooHard, match="cannot be proved"):
        allocate(*allocations.coupled_village(random.Random(0)))
