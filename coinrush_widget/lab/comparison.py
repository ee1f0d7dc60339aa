"""`compare`: two experiments on the same seeds, and the paired differences between them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from concurrent.futures import Executor
from copy import deepcopy
from itertools import islice
from typing import TYPE_CHECKING

import pandas as pd

from ..core.checks import short_repr
from ..rush.bots.budget import default_cap
from ..rush.bots.simple import Bot
from ..rush.config import GameConfig
from ..rush.opening import parse_config
from .results import captions
from .results.differences import curve_difference, differences
from .results.measures import parse_percentiles
from .running.experiment import is_collection, parse_experiment
from .running.workers import parse_workers
from .simulation import BandKind, Runs, run_all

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

    def curve_difference(self) -> pd.DataFrame:
        """For each deal: the median scores `a` and `b`, and their `difference`, b minus a.

        `low` and `high` are that deal's 95% interval. The last row is `table`'s `median_score`.
        """
        table = curve_difference(self.a, self.b)
        table.attrs.update(deepcopy(self.table.attrs))
        return table

    def plot(
        self,
        *,
        band: BandKind = "percentiles",
        percentiles: tuple[float, float] = (10, 90),
        ax: Axes | None = None,
    ) -> Axes:
        """Plot both median score curves, each with its `band` as in `Runs.plot`."""
        from .plots.runs import plot_scores

        return plot_scores(self._sides(), band, parse_percentiles(percentiles), ax, self._caption())

    def plot_curve_difference(self, *, ax: Axes | None = None) -> Axes:
        """Plot `curve_difference()`: at which deals b's median score is ahead of a's."""
        from .plots.runs import plot_curve_difference

        caption = "\n".join(self._heading())
        return plot_curve_difference(self.curve_difference(), [self.a, self.b], caption, ax)

    def plot_hazard(self, *, ax: Axes | None = None) -> Axes:
        """Plot both hazard curves."""
        from .plots.runs import plot_hazard

        return plot_hazard(self._sides(), ax, self._caption())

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
