"""The numbers that sum up an experiment. Summaries, sweeps and comparisons all use these."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from ...core.checks import unknown_name
from ...rush.bots.table import name_of
from ..feel import CHAIN_COLUMNS
from .estimates import CONFIDENCE, Floats, Z, wilson_interval

# With fewer games, the approximations behind the intervals don't hold.
MIN_GAMES_FOR_INTERVAL = 10


Games = pd.DataFrame | Mapping[str, Any]
"""A table with a row for each game, or just its columns."""


class Estimate(NamedTuple):
    """NaN stands for a number that these games can't tell."""

    estimate: float
    low: float = math.nan
    high: float = math.nan


@dataclass(frozen=True)
class Measure:
    statistic: Literal["median", "mean", "share"]
    columns: Sequence[str]
    """A game's value is the sum of these. For a share, it is whether that is above 0."""
    label: str
    capped_label: str
    """The label when some games were censored; `{cap}` stands for `max_deals`."""
    per_deal: bool = False

    @property
    def counts_deals(self) -> bool:
        """Whether a value that is unknown lies beyond the last deal."""
        return self.statistic == "median" and "score" not in self.columns

    def values(self, games: Games) -> Floats:
        require_columns(games, self.columns)
        values: Floats = np.sum([np.asarray(games[name], float) for name in self.columns], 0)
        if self.statistic == "share":
            return (values > 0).astype(float)
        if self.counts_deals:
            # What didn't happen within a game comes after all that did, which is all a median asks.
            is_later = games["censored"] if "deals" in self.columns else np.isnan(values)
            return np.where(is_later, np.inf, values)
        return values / np.asarray(games["deals"]).clip(1) if self.per_deal else values

    def of(self, runs: Any) -> Estimate:
        return self.estimate(runs.games)

    def estimate(self, games: Games) -> Estimate:
        values = self.values(games)
        found = {"median": median, "mean": mean, "share": share}[self.statistic](values)
        return found if len(values) >= MIN_GAMES_FOR_INTERVAL else Estimate(found.estimate)


@dataclass(frozen=True)
class OwnMeasure:
    """A user's function of a `Runs`. One value comes with no interval."""

    function: Callable[[Any], float]
    counts_deals = False

    @property
    def label(self) -> str:
        return name_of(self.function)

    @property
    def capped_label(self) -> str:
        return self.label

    def of(self, runs: Any) -> Estimate:
        value: object = self.function(runs)
        if not isinstance(value, Real | np.bool_):
            raise TypeError(
                f"the measure {self.label} must return one number, not a {type(value).__name__}"
            )
        return Estimate(known(float(value)))


AnyMeasure = Measure | OwnMeasure
MeasureLike = str | Callable[[Any], float]


def _by_cap(statistic: Any, columns: Sequence[str], label: str, per_deal: bool = False) -> Measure:
    return Measure(statistic, columns, label, label + " by deal {cap}", per_deal)


_FIRST_MERGE = "Median deal of the first merge"
MEASURES = {
    "median_score": _by_cap("median", ["score"], "Median score"),
    "mean_score": _by_cap("mean", ["score"], "Mean score"),
    "median_deals": Measure("median", ["deals"], "Median deals survived", "Median deals survived"),
    "restricted_mean_deals": Measure(
        "mean", ["deals"], "Mean deals survived", "Mean deals survived of the first {cap}"
    ),
    "mean_level": Measure("mean", ["level"], "Mean level reached", "Mean level by deal {cap}"),
    "mean_best_chain": _by_cap("mean", ["best_chain"], "Mean best chain"),
    "censored": Measure(
        "share", ["censored"], "Share of games censored", "Share of games censored at deal {cap}"
    ),
    "chains_per_deal": _by_cap("mean", CHAIN_COLUMNS[1:], "Chains for each deal", per_deal=True),
    "mean_chains_of_3": _by_cap("mean", CHAIN_COLUMNS[2:], "Mean chains of three or more"),
    "chain_of_3_share": _by_cap("share", CHAIN_COLUMNS[2:], "Share of games with a chain of three"),
    "median_first_merge": Measure("median", ["first_merge"], _FIRST_MERGE, _FIRST_MERGE),
    "merge_turn_share": _by_cap("mean", ["merge_turns"], "Share of turns with a merge", True),
    "crowded_share": _by_cap("mean", ["crowded_turns"], "Share of turns nearly full", True),
}


def parse_measure(measure: object) -> AnyMeasure:
    if callable(measure):
        return OwnMeasure(measure)
    if not isinstance(measure, str) or measure not in MEASURES:
        raise ValueError(unknown_name("measure", measure, MEASURES))
    return MEASURES[measure]


def require_columns(games: Games, columns: Sequence[str]) -> None:
    for name in columns:
        if name not in games:
            raise ValueError(
                f"these results were made before games had the column {name}; simulate them again"
            )


def measures_for(*tables: pd.DataFrame) -> dict[str, Measure]:
    """Results from an earlier version lack the columns of later measures."""
    columns = set.intersection(*(set(games.columns) for games in tables))
    return {name: it for name, it in MEASURES.items() if columns.issuperset(it.columns)}


def summarise(games: pd.DataFrame) -> pd.DataFrame:
    measures = measures_for(games)
    rows = [it.estimate(games) for it in measures.values()]
    return pd.DataFrame(rows, pd.Index(list(measures), name="measure"))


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
