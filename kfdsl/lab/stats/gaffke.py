"""Gaffke's confidence bound on the mean of observations that cannot exceed a known ceiling.

Add one observation at the ceiling, and give all of them uniformly random weights that sum to 1. The bound is
the value that their weighted mean exceeds with the chance `risk`.
"""

from collections.abc import Mapping
from math import exp, inf, log, pi, sqrt

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincinv, ndtri

_Vector = NDArray[np.float64]

_FINEST = 1e-12
_LONGEST_STEP = 50  # far enough to leave any bracket, and short enough not to overflow
_TOLERANCE = 0.01  # in the logarithm of the chance; one more step of Newton's method then squares it
# Where `_chance_below` looks for the saddle point, as shares of the distance to the nearest pole.
_SHARES = 1 / (1 + np.exp(-np.linspace(-14, 4, 55)))
# The trapezoid rule, with points that spread out as the integrand flattens.
_GRID = np.arange(128) / 16
_HEIGHTS, _WEIGHTS = np.sinh(_GRID), np.cosh(_GRID) / 16 * np.where(_GRID, 1, 0.5)


def upper_bound(counts: Mapping[int, int], ceiling: int, risk: float) -> float:
    """The upper end of the interval for a mean. `counts` says how often each value was seen."""
    below = {ceiling - value: count for value, count in counts.items() if value < ceiling}
    if not below:
        return ceiling
    widest, at_ceiling = max(below), 1 + counts.get(ceiling, 0)
    if len(below) == 1:  # with two values, the weight of either has a beta distribution
        return ceiling - widest * float(betaincinv(below[widest], at_ceiling, risk))
    gaps, times = np.array([(0, at_ceiling), *sorted((gap / widest, n) for gap, n in below.items())]).T
    return ceiling - widest * _quantile(gaps, times, risk)


def _quantile(gaps: _Vector, counts: _Vector, risk: float) -> float:
    """The value below which a weighted mean of the gaps, which lie from 0 to 1, falls with this risk.

    Newton's method finds it, on the logarithms of both, starting from the normal approximation. Where a
    step would leave the bracket that is known to hold the answer, the bracket is halved instead.
    """
    total = counts.sum()
    mean = float(counts @ gaps / total)
    deviation = sqrt(counts @ (gaps - mean) ** 2 / total / (total + 1))
    guess = max(mean + float(ndtri(risk)) * deviation, mean / 4)
    low, high = 0.0, mean
    while high - low > _FINEST * high:
        log_chance, slope = _chance_below(gaps, counts, guess)
        miss = log_chance - log(risk)
        low, high = (guess, high) if miss < 0 else (low, guess)
        step = -miss / slope / guess if slope > 0 else inf
        if abs(miss) < _TOLERANCE and slope > 0:
            return guess * exp(step)
        guess *= exp(min(step, _LONGEST_STEP))
        if not low < guess < high:
            guess = sqrt(low * high) or high / 4
    return low


def _chance_below(gaps: _Vector, counts: _Vector, limit: float) -> tuple[float, float]:
    """The logarithm of the chance that the weighted mean is below the limit, and its slope in the limit.

    That is the chance that the sum of (limit - gap) * G is positive, where each G has the gamma distribution
    of its count. The sum's moment generating function M is known, and the chance is the integral of M(s) / s
    up a vertical line in the complex plane, over 2 pi i. A line through the saddle point keeps it accurate
    for the smallest chances.
    """
    scales = 1 - gaps / limit
    log_moments = -np.log1p(-np.outer(_SHARES, scales)) @ counts
    best = np.argmin(log_moments - np.log(_SHARES))
    saddle = _SHARES[best]
    tilted = scales / (1 - saddle * scales)
    width = 1 / sqrt(counts @ tilted**2 + saddle**-2)
    slopes = np.outer(width * _HEIGHTS, tilted)
    terms = _WEIGHTS * np.exp(-np.log1p(slopes**2) @ counts / 2 + 1j * (np.arctan(slopes) @ counts))
    chance = (terms / (saddle + 1j * width * _HEIGHTS)).sum().real
    if chance <= 0:  # too small to tell from rounding errors
        return -inf, 0
    density = (counts.sum() - 1) * terms.sum().real / limit
    return float(log_moments[best] + log(chance * width / pi)), float(density / chance)
