"""`compare`: two experiments on the same seeds, and the paired differences between them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from concurrent.futures import Executor
from copy import deepcopy
from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.checks import short_repr
from ..rush.bots.budget import default_cap
from ..rush.bots.simple import Bot
from ..rush.config import GameConfig
from ..rush.opening import parse_config
from .results import captions
from .results.measures import (
    CONFIDENCE,
    MIN_GAMES_FOR_INTERVAL,
    Estimate,
    Floats,
    Measure,
    Z,
    finite_or_nan,
    mean,
    measures_for,
    median,
    parse_percentiles,
)
from .running.experiment import is_collection, parse_experiment
from .running.workers import parse_workers
from .simulation import Runs, run_all

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Comparison:
    """Two experiments on the same seeds, as `compare` returns them.

    `a` and `b` are the two `Runs`. For each measure, `table` has both values and the `difference`,
    b minus a, with a 95% interval from `low` to `high`.
    """

    def __init__(self, a: Runs, b: Runs) -> None:
        self.a: Runs = a
        self.b: Runs = b
        self.table: pd.DataFrame = differences(a.games, b.games)
        self.table.attrs.update(deepcopy({"a": a.games.attrs, "b": b.games.attrs}))

    def plot(self, *, percentiles: tuple[float, float] = (10, 90), ax: Axes | None = None) -> Axes:
        """Plot both median score curves, each with its band."""
        from .plots.runs import plot_scores

        return plot_scores(self._sides(), parse_percentiles(percentiles), ax, self._caption())

    def plot_survival(self, *, ax: Axes | None = None) -> Axes:
        """Plot both survival curves."""
        from .plots.runs import plot_survival

        return plot_survival(self._sides(), ax, self._caption())

    def plot_differences(self, *, ax: Axes | None = None) -> Axes:
        """Plot a histogram of b's score minus a's on the same seed."""
        from .plots.runs import plot_differences

        return plot_differences(self.a, self.b, "\n".join(self._heading()), ax)

    def _sides(self) -> dict[str, Runs]:
        differing = captions.varying([self.a, self.b]) or ["bot"]
        sides = {}
        for letter, runs in (("a", self.a), ("b", self.b)):
            settings = captions.settings_of(runs)
            name = ", ".join(captions.setting(it, settings[it]) for it in differing)
            sides[captions.flagged(f"{letter}: {name}", [runs])] = runs
        return sides

    def _caption(self) -> str:
        return captions.describe([self.a, self.b])

    def _heading(self) -> list[str]:
        return [*self._sides(), self._caption()]

    def __repr__(self) -> str:
        return captions.as_text([*self._heading(), _KEY], self.table)

    def _repr_html_(self) -> str:
        return captions.as_html([*self._heading(), _KEY], self.table)


_KEY = "The difference is b minus a, with a 95% interval from low to high."


def compare(
    config_a: GameConfig | None = None,
    config_b: GameConfig | None = None,
    *,
    bot: str | Bot | Sequence[str | Bot] = "tidy",
    games: int = 1000,
    seed: int = 0,
    moves_per_deal: int | Sequence[int | None] | None = None,
    max_deals: int | None = None,
    curves: bool = True,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Comparison:
    """`simulate` two sides on the same seeds, and estimate how they differ.

    Give two configs, a pair for `bot`, a pair for `moves_per_deal`, or several of these. What is
    given once holds for both sides.
    """
    if config_b is None and not is_collection(bot) and not is_collection(moves_per_deal):
        raise ValueError(
            "nothing to compare; give a second config, or a pair such as "
            "bot=('tidy', 'planner') or moves_per_deal=(4, 6)"
        )
    configs = parse_config(config_a), parse_config(config_a if config_b is None else config_b)
    bots, budgets = _pair("bot", bot), _pair("moves_per_deal", moves_per_deal)
    experiments = [
        parse_experiment(
            configs[side],
            bot=bots[side],
            games=games,
            seed=seed,
            moves_per_deal=budgets[side],
            max_deals=default_cap(*configs) if max_deals is None else max_deals,
            curves=curves,
        )
        for side in (0, 1)
    ]
    return Comparison(*run_all(experiments, parse_workers(threads, executor, progress)))


def _pair(name: str, value: object) -> list[object]:
    """An argument's value for each side. A single value applies to both."""
    if not (isinstance(value, Iterable) and is_collection(value)):
        return [value, value]
    pair = list(islice(value, 3))
    if len(pair) != 2 or isinstance(value, Set | Mapping):
        raise ValueError(
            f"{name} must be one value or an ordered pair, not {short_repr(value)}; "
            "sweep() takes any number"
        )
    return pair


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
    resampled = _resample_difference(a, b)
    # A resample whose median lies beyond the cap could be anywhere, so it counts against both ends.
    tail, is_known = (1 - CONFIDENCE) / 2, np.isfinite(resampled)
    low = np.quantile(np.where(is_known, resampled, -np.inf), tail, method="lower")
    high = np.quantile(np.where(is_known, resampled, np.inf), 1 - tail, method="higher")
    return Estimate(estimate, finite_or_nan(low), finite_or_nan(high))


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
