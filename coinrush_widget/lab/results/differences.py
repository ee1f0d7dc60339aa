"""Differences between two experiments on the same seeds, with their 95% intervals."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .measures import (
    CONFIDENCE,
    MEASURES,
    MIN_GAMES_FOR_INTERVAL,
    Estimate,
    Floats,
    Games,
    Measure,
    Z,
    by_deal,
    finite_or_nan,
    mean,
    measures_for,
    median,
    scores_by_deal,
)
from .tables import Results, with_curves

COLUMNS = ["a", "b", "difference", "low", "high"]
RESAMPLES = 2_000
RESAMPLES_AT_ONCE = 100
BOOTSTRAP_SEED = 0
# A resample's median strays this many standard errors less than once in 10^8 times.
FURTHEST_STRAY = 6


def differences(a: pd.DataFrame, b: pd.DataFrame) -> pd.DataFrame:
    """For each measure: both values, and b minus a with its interval."""
    measures = measures_for(a, b)
    rows = [
        (it.estimate(a).estimate, it.estimate(b).estimate, *difference(it, a, b))
        for it in measures.values()
    ]
    index = pd.Index(list(measures), name="measure")
    return pd.DataFrame(rows, index, COLUMNS)


def curve_difference(a: Results, b: Results) -> pd.DataFrame:
    """For each deal: both median scores, and b minus a with its interval."""
    sides = [scores_by_deal(*with_curves(runs.games, runs.curves), a.max_deals) for runs in (a, b)]
    measure, rows = MEASURES["median_score"], []
    for deal in range(max(map(len, sides))):
        first, second = ({"score": scores[min(deal, len(scores) - 1)]} for scores in sides)
        medians = (measure.estimate(games).estimate for games in (first, second))
        rows.append((*medians, *difference(measure, first, second)))
    return by_deal(rows, a.max_deals, COLUMNS)


def difference(measure: Measure, a: Games, b: Games) -> Estimate:
    method = {"median": _of_medians, "mean": _of_means, "share": _of_shares}[measure.statistic]
    first, second = measure.values(a), measure.values(b)
    found = method(first, second)
    return found if len(first) >= MIN_GAMES_FOR_INTERVAL else Estimate(found.estimate)


def _of_means(a: Floats, b: Floats) -> Estimate:
    return mean(b - a)


def _of_shares(a: Floats, b: Floats) -> Estimate:
    """Wald's paired interval, with one pair added each way so that its width is never zero."""
    pairs = len(a) + 2
    rose, fell = (float(np.sum(b > a)) + 1) / pairs, (float(np.sum(b < a)) + 1) / pairs
    centre = rose - fell
    half_width = Z * math.sqrt((rose + fell - centre**2) / pairs)
    return Estimate(
        float((b - a).mean()), max(-1, centre - half_width), min(1, centre + half_width)
    )


def _of_medians(a: Floats, b: Floats) -> Estimate:
    """A percentile bootstrap that resamples whole pairs."""
    estimate = median(b).estimate - median(a).estimate
    if math.isnan(estimate):
        return Estimate(estimate)
    return Estimate(estimate, *percentile_interval(_resample_difference(a, b)))


def percentile_interval(resampled: Floats) -> tuple[float, float]:
    """A median beyond the cap could be anywhere, so its resample counts against both ends."""
    tail, is_known = (1 - CONFIDENCE) / 2, np.isfinite(resampled)
    low = np.quantile(np.where(is_known, resampled, -np.inf), tail, method="lower")
    high = np.quantile(np.where(is_known, resampled, np.inf), 1 - tail, method="higher")
    return finite_or_nan(low), finite_or_nan(high)


def _resample_difference(a: Floats, b: Floats) -> Floats:
    """Bootstrap the difference of medians.

    Drawing a count for each distinct pair, and not the pairs themselves, is quick for a million
    games.
    """
    counts = pd.DataFrame({"a": _near_median(a), "b": _near_median(b)}).value_counts(sort=False)
    distinct_a, distinct_b = (counts.index.get_level_values(side).to_numpy() for side in "ab")
    generator, found = np.random.default_rng(BOOTSTRAP_SEED), []
    for _ in range(RESAMPLES // RESAMPLES_AT_ONCE):
        repeats = generator.multinomial(len(a), counts.to_numpy() / len(a), RESAMPLES_AT_ONCE)
        with np.errstate(invalid="ignore"):  # Both medians may lie beyond the cap.
            found.append(_medians(distinct_b, repeats) - _medians(distinct_a, repeats))
    return np.concatenate(found)


def _near_median(values: Floats) -> Floats:
    """Clip the values far from the median, which leaves fewer distinct pairs to resample."""
    ordered, count = np.sort(values), len(values)
    outside = max(0, math.floor((count - FURTHEST_STRAY * math.sqrt(count)) / 2))
    return np.clip(values, ordered[outside], ordered[-1 - outside])


def _medians(values: Floats, repeats: NDArray[np.int64]) -> Floats:
    """A median for each row of `repeats`, which says how often each value occurs."""
    order = np.argsort(values)
    seen = repeats[:, order].cumsum(axis=1)
    count = seen[0, -1]
    lower, upper = (order[(seen > rank).argmax(axis=1)] for rank in ((count - 1) // 2, count // 2))
    medians: Floats = (values[lower] + values[upper]) / 2
    return medians
