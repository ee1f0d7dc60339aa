"""The numbers that sum up an experiment. Summaries, sweeps and comparisons all use these."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from ...core.checks import unknown_name
from .estimates import CONFIDENCE, Floats, Z, wilson_interval

# With fewer games, the approximations behind the intervals don't hold.
MIN_GAMES_FOR_INTERVAL = 10


class Estimate(NamedTuple):
    """NaN stands for a number that these games can't tell."""

    estimate: float
    low: float = math.nan
    high: float = math.nan


@dataclass(frozen=True)
class Measure:
    statistic: Literal["median", "mean", "share"]
    column: str
    label: str
    capped_label: str
    """The label when some games were censored; `{cap}` stands for `max_deals`."""

    def values(self, games: pd.DataFrame) -> Floats:
        values = games[self.column].to_numpy(dtype=float)
        if (self.statistic, self.column) == ("median", "deals"):
            # A censored game outlasts every finished one, which is all that a median asks.
            return np.where(games["censored"], np.inf, values)
        return values

    def estimate(self, games: pd.DataFrame) -> Estimate:
        found = {"median": median, "mean": mean, "share": share}[self.statistic](self.values(games))
        return found if len(games) >= MIN_GAMES_FOR_INTERVAL else Estimate(found.estimate)


MEASURES = {
    "median_score": Measure("median", "score", "Median score", "Median score by deal {cap}"),
    "mean_score": Measure("mean", "score", "Mean score", "Mean score by deal {cap}"),
    "median_deals": Measure("median", "deals", "Median deals survived", "Median deals survived"),
    "restricted_mean_deals": Measure(
        "mean", "deals", "Mean deals survived", "Mean deals survived of the first {cap}"
    ),
    "mean_level": Measure("mean", "level", "Mean level reached", "Mean level by deal {cap}"),
    "mean_best_chain": Measure(
        "mean", "best_chain", "Mean best chain", "Mean best chain by deal {cap}"
    ),
    "censored": Measure(
        "share", "censored", "Share of games censored", "Share of games censored at deal {cap}"
    ),
}
MEASURE_INDEX = pd.Index(list(MEASURES), name="measure")


def parse_measure(name: object) -> Measure:
    if not isinstance(name, str) or name not in MEASURES:
        raise ValueError(unknown_name("measure", name, MEASURES))
    return MEASURES[name]


def summarise(games: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame([it.estimate(games) for it in MEASURES.values()], MEASURE_INDEX.copy())


def median(values: Floats) -> Estimate:
    """The interval runs between two order statistics, so it assumes no distribution."""
    ordered, count = np.sort(values), len(values)
    outside = max(0, math.floor((count - 1 - Z * math.sqrt(count)) / 2))
    middle = (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    return Estimate(*map(known, (middle, ordered[outside], ordered[-1 - outside])))


def mean(values: Floats) -> Estimate:
    centre, count = float(values.mean()), len(values)
    if count == 1:
        return Estimate(centre)
    reach = student_quantile(count - 1) * float(values.std(ddof=1)) / math.sqrt(count)
    return Estimate(centre, centre - reach, centre + reach)


def share(values: Floats) -> Estimate:
    low, high = wilson_interval(values.sum(), len(values))
    return Estimate(float(values.mean()), float(low), float(high))


def student_quantile(freedom: int) -> float:
    from scipy.special import stdtrit  # It is slow to import, and simulating doesn't need it.

    return float(stdtrit(freedom, (1 + CONFIDENCE) / 2))


def known(value: float) -> float:
    return float(value) if math.isfinite(value) else math.nan
