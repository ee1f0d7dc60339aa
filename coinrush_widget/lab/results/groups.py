"""Differences between two designs that people played, with 95% intervals.

Each side is an array with a place for every person, and NaN where a person has no value. So one
method for each statistic serves pairs, separate groups, and any mixture of the two.
"""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .differences import BOOTSTRAP_SEED, COLUMNS, RESAMPLES, percentile_interval
from .measures import (
    Estimate,
    Floats,
    by_deal,
    finite_or_nan,
    measures_for,
    scores_by_deal,
    share,
    student_quantile,
)
from .tables import Results, with_curves

FEWEST_PEOPLE = 5
"""With fewer on a side, there is no interval."""
OF_PEOPLE = ("mean", "rating"), ("median", "seconds")
"""The statistics and columns that only people's games have."""

Places = Sequence[Sequence[int]]
"""For each side, the number of the person behind each of its games."""


def spread(a: ArrayLike, b: ArrayLike, places: Places) -> tuple[Floats, Floats]:
    """Put each side's values in their people's places."""
    sides = np.full((2, 1 + max(map(max, places))), np.nan)
    sides[0, places[0]], sides[1, places[1]] = a, b
    return sides[0], sides[1]


def differences(a: pd.DataFrame, b: pd.DataFrame, places: Places) -> pd.DataFrame:
    """For each measure, the rating and the time: both values, and b minus a with its interval."""
    rows = {
        name: _row(measure.statistic, *spread(measure.values(a), measure.values(b), places))
        for name, measure in measures_for(a, b).items()
    }
    for statistic, column in OF_PEOPLE:
        rows[f"{statistic}_{column}"] = _row(statistic, *spread(a[column], b[column], places))
    return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="measure"), COLUMNS)


def curve_difference(a: Results, b: Results, places: Places) -> pd.DataFrame:
    """For each deal: both median scores, and b minus a with its interval."""
    sides = [scores_by_deal(*with_curves(runs.games, runs.curves), a.max_deals) for runs in (a, b)]
    rows = []
    for deal in range(max(map(len, sides))):
        first, second = (scores[min(deal, len(scores) - 1)] for scores in sides)
        rows.append(_row("median", *spread(first, second, places)))
    return by_deal(rows, a.max_deals, COLUMNS)


def _row(statistic: str, a: Floats, b: Floats) -> tuple[float, ...]:
    return _centre(statistic, a), _centre(statistic, b), *difference(statistic, a, b)


def _known(values: Floats) -> Floats:
    return values[~np.isnan(values)]


def _centre(statistic: str, values: Floats) -> float:
    """The median, mean or share of the known values."""
    if not len(_known(values)):
        return math.nan
    return finite_or_nan(float((np.median if statistic == "median" else np.mean)(_known(values))))


def difference(statistic: str, a: Floats, b: Floats) -> Estimate:
    """The statistic of `b` minus that of `a`."""
    estimate = _centre(statistic, b) - _centre(statistic, a)
    if math.isnan(estimate) or min(len(_known(a)), len(_known(b))) < FEWEST_PEOPLE:
        return Estimate(estimate)
    method = {"median": _of_medians, "mean": _of_means, "share": _of_shares}[statistic]
    low, high = method(estimate, a, b)
    # That a few people all gave one value doesn't show that everybody would.
    return Estimate(estimate, low, high) if low != high else Estimate(estimate)


def _correlation(a: Floats, b: Floats) -> float:
    """The correlation of the two sides' means, which comes from those who are on both."""
    both = ~np.isnan(a + b)
    if both.sum() < 3 or not (a[both].std() and b[both].std()):
        return 0
    overlap = both.sum() / math.sqrt(len(_known(a)) * len(_known(b)))
    return float(np.corrcoef(a[both], b[both])[0, 1] * overlap)


def _combined(one: float, other: float, correlation: float) -> float:
    """The error of a difference, from the errors of its two terms."""
    return math.sqrt(max(0, one**2 + other**2 - 2 * correlation * one * other))


def _of_means(estimate: float, a: Floats, b: Floats) -> tuple[float, float]:
    """Student's interval for pairs, Welch's for separate groups, and between them for a mixture."""
    counts = np.array([len(_known(a)), len(_known(b))])
    variances = np.array([_known(a).var(ddof=1), _known(b).var(ddof=1)]) / counts
    if not variances.any():
        return estimate, estimate
    welch = variances.sum() ** 2 / (variances**2 / (counts - 1)).sum()
    pairs = int((~np.isnan(a + b)).sum())
    freedom = pairs - 1 + (welch - pairs + 1) * (1 - 2 * pairs / counts.sum())
    error = _combined(math.sqrt(variances[0]), math.sqrt(variances[1]), _correlation(a, b))
    half_width = student_quantile(freedom) * error
    return estimate - half_width, estimate + half_width


def _of_shares(estimate: float, a: Floats, b: Floats) -> tuple[float, float]:
    """Newcombe's interval, which combines the two sides' Wilson intervals."""
    first, second, pairs = share(_known(a)), share(_known(b)), (~np.isnan(a + b)).sum()
    # A few pairs often agree by chance, which would make the interval too narrow.
    correlation = _correlation(a, b) * pairs / (pairs + 4)
    below = _combined(first.high - first.estimate, second.estimate - second.low, correlation)
    above = _combined(first.estimate - first.low, second.high - second.estimate, correlation)
    return estimate - below, estimate + above


def _of_medians(_estimate: float, a: Floats, b: Floats) -> tuple[float, float]:
    """A percentile bootstrap of people, which keeps the number who played a, b and both."""
    generator = np.random.default_rng(BOOTSTRAP_SEED)
    has_a, has_b = ~np.isnan(a), ~np.isnan(b)
    both, only_a, only_b = (
        generator.choice(np.flatnonzero(group), (RESAMPLES, group.sum()))
        for group in (has_a & has_b, has_a & ~has_b, has_b & ~has_a)
    )
    of_a, of_b = a[np.hstack([both, only_a])], b[np.hstack([both, only_b])]
    with np.errstate(invalid="ignore"):  # Both medians may be "never", which is infinite.
        return percentile_interval(np.median(of_b, axis=1) - np.median(of_a, axis=1))
