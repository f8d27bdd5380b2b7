"""The arithmetic that gives the same bits on every Python and every machine."""

PACKAGES = ("kfdsl.bots.", "kfdsl.lab.", "kfdsl.training.")
EXACT_MATH = {"ceil", "comb", "floor", "fsum", "inf", "isfinite", "isqrt", "prod", "sqrt"}


def sum_of_integers(numbers, start=0):
    total = sum(numbers, start)
    assert not isinstance(total, float), "sum rounds floats differently from Python 3.12 on: use math.fsum"
    return total
