"""Measures: the statistics of an experiment's games, with their 95% intervals.

A game is censored if the cap, `max_deals`, stopped it. The cap stops every game at the same deal,
so up to the cap plain shares are the Kaplan-Meier estimate, and beyond it nothing is known.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from statistics import NormalDist
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ...core.checks import items, real_number, short_repr, unknown_name
from ...rush.bots.table import name_of
from ..feel import CHAIN_COLUMNS

Floats = NDArray[np.float64]

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def parse_percentiles(percentiles: object) -> tuple[float, float]:
    pair = items("percentiles", percentiles, "a pair such as (10, 90)", 2)
    if len(pair) != 2:
        raise ValueError(
            f"percentiles must be a pair such as (10, 90), not {short_repr(percentiles)}"
        )
    return (
        real_number("the lower percentile", pair[0], 0, 50, ValueError),
        real_number("the upper percentile", pair[1], 50, 100, ValueError),
    )


def score_band(
    games: pd.DataFrame, curves: pd.DataFrame, max_deals: int, percentiles: tuple[float, float]
) -> pd.DataFrame:
    """The low, median and high score at each deal. A finished game keeps its last score."""
    low, high = percentiles
    scores = scores_by_deal(games, curves, max_deals)
    scores.sort()  # Faster than leaving it to `percentile`.
    rows = np.percentile(scores, [low, 50, high], axis=1, overwrite_input=True).T
    return by_deal(rows, max_deals, ["low", "median", "high"])


def median_curve(games: pd.DataFrame, curves: pd.DataFrame, max_deals: int) -> pd.DataFrame:
    """The median score at each deal, with its interval."""
    estimate = MEASURES["median_score"].estimate
    rows = [estimate({"score": scores}) for scores in scores_by_deal(games, curves, max_deals)]
    return by_deal(rows, max_deals, ["median", "low", "high"])


def scores_by_deal(games: pd.DataFrame, curves: pd.DataFrame, max_deals: int) -> NDArray[Any]:
    """A row of every game's score for each deal, up to the one from which nothing changes."""
    changing = min(max_deals, int(games["deals"].max()) + 1)
    scores = np.tile(games["score"].to_numpy(), (changing, 1))
    scores[curves["deal"].to_numpy() - 1, curves["game"].to_numpy()] = curves["score"].to_numpy()
    return scores


def by_deal(rows: ArrayLike, max_deals: int, columns: list[str]) -> pd.DataFrame:
    """A table with a row for each deal. The last of `rows` holds from there to the cap."""
    known = np.asarray(rows)
    padded = np.pad(known, ((0, max_deals - len(known)), (0, 0)), mode="edge")
    return pd.DataFrame(padded, _deals(max_deals), columns)


def survival(games: pd.DataFrame, max_deals: int) -> pd.DataFrame:
    """The share of games that reach each deal, with its interval."""
    reached = _reached(games, max_deals)
    low, high = wilson_interval(reached, len(games))
    alive = reached / len(games)
    return pd.DataFrame({"alive": alive, "low": low, "high": high}, _deals(max_deals))


def hazard(games: pd.DataFrame, max_deals: int) -> pd.DataFrame:
    """Of the games that reach each deal, the share that end there, with its interval.

    That is unknown at a deal that no game reached, and at the cap if it stopped a game.
    """
    reached = _reached(games, max_deals)
    ended = _last_deals(games[~games["censored"]], max_deals)
    is_known = (reached > 0) & (ended == _last_deals(games, max_deals))
    at_risk = np.where(is_known, reached, np.nan)
    low, high = wilson_interval(ended, at_risk)
    columns = {"hazard": ended / at_risk, "low": low, "high": high}
    return pd.DataFrame(columns | {"reached": reached, "ended": ended}, _deals(max_deals))


def _last_deals(games: pd.DataFrame, max_deals: int) -> NDArray[Any]:
    """For each deal, the number of games whose last deal it was."""
    return np.bincount(games["deals"].to_numpy(), minlength=max_deals + 1)[1:]


def _reached(games: pd.DataFrame, max_deals: int) -> NDArray[Any]:
    return _last_deals(games, max_deals)[::-1].cumsum()[::-1]


def wilson_interval(successes: ArrayLike, trials: int | Floats) -> tuple[Floats, Floats]:
    """Wilson's interval for a share. Unlike Wald's, it has a width at a share of 0 or 1."""
    share = np.asarray(successes) / trials
    prior = Z**2 / trials
    centre = (share + prior / 2) / (1 + prior)
    half_width = Z * np.sqrt(share * (1 - share) / trials + prior / (4 * trials)) / (1 + prior)
    return np.clip(centre - half_width, 0, share), np.clip(centre + half_width, share, 1)


def _deals(max_deals: int) -> pd.Index:
    return pd.RangeIndex(1, max_deals + 1, name="deal")


# With fewer games, the approximations behind the intervals don't hold.
MIN_GAMES_FOR_INTERVAL = 10


Games = pd.DataFrame | Mapping[str, Any]
"""A table with a row for each game, or just its columns."""


class Estimate(NamedTuple):
    """A value and its 95% interval. NaN means that the games can't determine the number."""

    estimate: float
    low: float = math.nan
    high: float = math.nan


@dataclass(frozen=True)
class Measure:
    """A built-in measure: a statistic of some columns of the games table."""

    statistic: Literal["median", "mean", "share"]
    columns: Sequence[str]
    """A game's value is the sum of these. For a share, it is whether that is above 0."""
    label: str
    capped_label: str
    """The label when some games were censored; `{cap}` stands for `max_deals`."""
    per_deal: bool = False

    @property
    def counts_deals(self) -> bool:
        """Whether this is a median deal number, so that NaN means "beyond the last deal"."""
        return self.statistic == "median" and "score" not in self.columns

    def values(self, games: Games) -> Floats:
        """The value of each game, to which the statistic is applied."""
        require_columns(games, self.columns)
        values: Floats = np.sum([np.asarray(games[name], float) for name in self.columns], 0)
        if self.statistic == "share":
            return (values > 0).astype(float)
        if self.counts_deals:
            # A median needs only the order, so an event that never happened can be infinitely late.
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
    """A measure that a user wrote: a function of a `Runs`. Its estimate has no interval."""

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
        return Estimate(finite_or_nan(float(value)))


AnyMeasure = Measure | OwnMeasure
MeasureLike = str | Callable[[Any], float]


def _measure(statistic: Any, columns: Sequence[str], label: str, per_deal: bool = False) -> Measure:
    return Measure(statistic, columns, label, label + " by deal {cap}", per_deal)


_FIRST_MERGE = "Median deal of the first merge"
MEASURES = {
    "median_score": _measure("median", ["score"], "Median score"),
    "mean_score": _measure("mean", ["score"], "Mean score"),
    "median_deals": Measure("median", ["deals"], "Median deals survived", "Median deals survived"),
    "restricted_mean_deals": Measure(
        "mean", ["deals"], "Mean deals survived", "Mean deals survived of the first {cap}"
    ),
    "mean_level": Measure("mean", ["level"], "Mean level reached", "Mean level by deal {cap}"),
    "mean_best_chain": _measure("mean", ["best_chain"], "Mean best chain"),
    "censored": Measure(
        "share", ["censored"], "Share of games censored", "Share of games censored at deal {cap}"
    ),
    "chains_per_deal": _measure("mean", CHAIN_COLUMNS[1:], "Chains for each deal", per_deal=True),
    "mean_chains_of_3": _measure("mean", CHAIN_COLUMNS[2:], "Mean chains of three or more"),
    "chain_of_3_share": _measure(
        "share", CHAIN_COLUMNS[2:], "Share of games with a chain of three"
    ),
    "median_first_merge": Measure("median", ["first_merge"], _FIRST_MERGE, _FIRST_MERGE),
    "merge_turn_share": _measure("mean", ["merge_turns"], "Share of turns with a merge", True),
    "crowded_share": _measure("mean", ["crowded_turns"], "Share of turns nearly full", True),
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
    """The measures whose columns all the tables have. Older saved results lack some."""
    columns = set.intersection(*(set(games.columns) for games in tables))
    return {name: it for name, it in MEASURES.items() if columns.issuperset(it.columns)}


def summarise(games: pd.DataFrame) -> pd.DataFrame:
    measures = measures_for(games)
    rows = [it.estimate(games) for it in measures.values()]
    return pd.DataFrame(rows, pd.Index(list(measures), name="measure"))


def median(values: Floats) -> Estimate:
    """The median, with a distribution-free interval between two order statistics."""
    ordered, count = np.sort(values), len(values)
    outside = max(0, math.floor((count - 1 - Z * math.sqrt(count)) / 2))
    middle = (ordered[(count - 1) // 2] + ordered[count // 2]) / 2
    return Estimate(*map(finite_or_nan, (middle, ordered[outside], ordered[-1 - outside])))


def mean(values: Floats) -> Estimate:
    """The mean, with Student's interval."""
    centre, count = float(values.mean()), len(values)
    if count == 1:
        return Estimate(centre)
    half_width = student_quantile(count - 1) * float(values.std(ddof=1)) / math.sqrt(count)
    return Estimate(centre, centre - half_width, centre + half_width)


def share(values: Floats) -> Estimate:
    low, high = wilson_interval(values.sum(), len(values))
    return Estimate(float(values.mean()), float(low), float(high))


def student_quantile(freedom: float) -> float:
    from scipy.special import stdtrit  # It is slow to import, and simulating doesn't need it.

    return float(stdtrit(freedom, (1 + CONFIDENCE) / 2))


def finite_or_nan(value: float) -> float:
    return float(value) if math.isfinite(value) else math.nan
