"""Differences between two experiments that were played on the same seeds."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .estimates import CONFIDENCE, Floats, Z
from .measures import (
    MIN_GAMES_FOR_INTERVAL,
    Estimate,
    Measure,
    known,
    mean,
    measures_for,
    median,
)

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
    return pd.DataFrame(rows, index, ["a", "b", "difference", "low", "high"])


def difference(measure: Measure, a: pd.DataFrame, b: pd.DataFrame) -> Estimate:
    method = {"median": _of_medians, "mean": _of_means, "share": _of_shares}[measure.statistic]
    found = method(measure.values(a), measure.values(b))
    return found if len(a) >= MIN_GAMES_FOR_INTERVAL else Estimate(found.estimate)


def _of_means(a: Floats, b: Floats) -> Estimate:
    return mean(b - a)


def _of_shares(a: Floats, b: Floats) -> Estimate:
    """Wald's interval with a made-up pair added each way, so that it never shrinks to nothing."""
    pairs = len(a) + 2
    rose, fell = (float(np.sum(b > a)) + 1) / pairs, (float(np.sum(b < a)) + 1) / pairs
    centre = rose - fell
    reach = Z * math.sqrt((rose + fell - centre**2) / pairs)
    return Estimate(float((b - a).mean()), max(-1, centre - reach), min(1, centre + reach))


def _of_medians(a: Floats, b: Floats) -> Estimate:
    """A percentile bootstrap that resamples whole pairs."""
    estimate = median(b).estimate - median(a).estimate
    if math.isnan(estimate):
        return Estimate(estimate)
    resampled = _resample_difference(a, b)
    # A resample whose median lies beyond the cap could be anywhere, so it counts against both ends.
    tail, is_known = (1 - CONFIDENCE) / 2, np.isfinite(resampled)
    low = np.quantile(np.where(is_known, resampled, -np.inf), tail, method="lower")
    high = np.quantile(np.where(is_known, resampled, np.inf), 1 - tail, method="higher")
    return Estimate(estimate, known(low), known(high))


def _resample_difference(a: Floats, b: Floats) -> Floats:
    """Draws how often each distinct pair recurs, which stays quick for a million games."""
    counts = pd.DataFrame({"a": _near_median(a), "b": _near_median(b)}).value_counts(sort=False)
    distinct_a, distinct_b = (counts.index.get_level_values(side).to_numpy() for side in "ab")
    generator, found = np.random.default_rng(BOOTSTRAP_SEED), []
    for _ in range(RESAMPLES // RESAMPLES_AT_ONCE):
        repeats = generator.multinomial(len(a), counts.to_numpy() / len(a), RESAMPLES_AT_ONCE)
        with np.errstate(invalid="ignore"):  # Both medians may lie beyond the cap.
            found.append(_medians(distinct_b, repeats) - _medians(distinct_a, repeats))
    return np.concatenate(found)


def _near_median(values: Floats) -> Floats:
    """To a median, all values far out on one side are alike."""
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
