"""`sweep`: an experiment for each combination of some settings."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..rush.bots.simple import Bot
from ..rush.config import JSON_NAMES, GameConfig
from .experiment import parse_experiment
from .results import captions
from .results.measures import MEASURES, MeasureLike, parse_measure
from .running.grid import (
    PLAY_SETTINGS,
    Grid,
    is_collection,
    parse_entries,
    parse_grid,
    setting_index,
)
from .running.workers import parse_workers
from .runs import Runs
from .simulation import run_all

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pythreejs import Renderer


class Sweep:
    """What `sweep` returns.

    `table` has a row of measures for each combination that was played, and `runs` has its `Runs`
    under the same key. `left_out` has a row for each illegal combination, with the `reason`.
    """

    def __init__(self, grid: Grid, played: list[Runs]) -> None:
        self._axes = grid.axes
        self._played = dict(zip(grid.legal, played, strict=True))
        index = grid.index(grid.legal)
        self.runs: dict[Any, Runs] = {
            key if len(key) > 1 else key[0]: runs for key, runs in self._played.items()
        }
        rows = [[it.estimate(runs.games).estimate for it in MEASURES.values()] for runs in played]
        self.table: pd.DataFrame = pd.DataFrame(rows, index, list(MEASURES))
        self.left_out: pd.DataFrame = pd.DataFrame(
            {"reason": list(grid.illegal.values())}, grid.index(grid.illegal)
        )
        for table in (self.table, self.left_out):
            table.attrs.update(_provenance(grid))

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Every combination's median score curve, coloured by the first setting."""
        from .plots.sweeps import plot_curves

        return plot_curves(self._axes, self._played, self._caption(), ax)

    def plot_measure(
        self, measure: MeasureLike = "median_score", *, ax: Axes | None = None
    ) -> Axes:
        """A measure against the first setting, with 95% intervals."""
        from .plots.sweeps import plot_measure

        return plot_measure(self._axes, self._played, parse_measure(measure), self._caption(), ax)

    def plot_heatmap(
        self, measure: MeasureLike = "median_score", *, ax: Axes | None = None
    ) -> Axes:
        """A measure over one or two settings."""
        from .plots.heatmap import plot_heatmap

        if len(self._axes) > 2:
            raise self._wrong_shape("a heat map shows one or two settings")
        return plot_heatmap(self._axes, self._played, parse_measure(measure), self._caption(), ax)

    def surface(self) -> Renderer:
        """The median score over two settings, as a pythreejs scene."""
        from .scenes.surface import surface

        if len(self._axes) != 2:
            raise self._wrong_shape("a surface shows two settings")
        rows, columns = (setting_index(name, values) for name, values in self._axes.items())
        scores = dict(zip(self._played, self.table["median_score"], strict=True))
        cells = [[scores.get((row, column)) for column in columns] for row in rows]
        grid = pd.DataFrame(cells, rows, columns, dtype=float)
        played = list(self.runs.values())
        label = captions.measure_label(MEASURES["median_score"], played)
        return surface(grid, captions.flagged(label, played))

    def _wrong_shape(self, need: str) -> ValueError:
        return ValueError(f"{need}, and this sweep has {len(self._axes)}: {', '.join(self._axes)}")

    def _caption(self) -> str:
        parts = [captions.describe(list(self.runs.values()))]
        unlimited = [runs for runs in self.runs.values() if runs.config.move_limit is None]
        if unlimited and "move_limit" in self._axes and "moves_per_deal" not in self._axes:
            # Or it would seem that having no limit does worse than having a high one.
            budget = captions.setting("moves_per_deal", unlimited[0].moves_per_deal)
            parts.append(f"with move_limit off, {budget}")
        if len(self.left_out):
            parts.append(f"{captions.counted(len(self.left_out), 'illegal combination')} left out")
        return "; ".join(parts)

    def _heading(self) -> list[str]:
        reasons = self.left_out["reason"].unique()
        listed = [f"Left out: {reason}" for reason in reasons[:3]]
        more = ["See left_out for the rest."] if len(reasons) > len(listed) else []
        return [f"Sweep: {self._caption()}", *listed, *more]

    def _shown_table(self) -> pd.DataFrame:
        """A limit that is off reads "off", and not as a number that is missing."""
        if not any(None in values for values in self._axes.values()):
            return self.table
        labels = [tuple(map(captions.value_text, key)) for key in self._played]
        return self.table.set_axis(pd.MultiIndex.from_tuples(labels, names=list(self._axes)))

    def __repr__(self) -> str:
        return captions.as_text(self._heading(), self._shown_table())

    def _repr_html_(self) -> str:
        return captions.as_html(self._heading(), self._shown_table())


def _provenance(grid: Grid) -> dict[str, Any]:
    """As for one experiment, with a list of values in place of each swept setting."""
    found = next(iter(grid.legal.values())).provenance()
    if (
        "move_limit" in grid.axes or grid.entries
    ):  # Each combination has made its own budget of this.
        found["moves_per_deal"] = grid.held.get("moves_per_deal")
    swept = {JSON_NAMES[name]: list(it) for name, it in grid.axes.items() if name in JSON_NAMES}
    found["config"] |= swept
    found |= {name: list(grid.axes[name]) for name in PLAY_SETTINGS if name in grid.axes}
    if grid.entries:
        held = {JSON_NAMES[name]: it for name, it in grid.held.items() if name in JSON_NAMES}
        found["config"] = {key: it.to_dict() | held | swept for key, it in grid.entries.items()}
    return found


def sweep(
    config: GameConfig | Iterable[GameConfig] | Mapping[Any, GameConfig] | None = None,
    *,
    games: int = 1000,
    seed: int = 0,
    max_deals: int | None = None,
    curves: bool = True,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **settings: float | str | Bot | Iterable[float | str | Bot | None] | None,
) -> Sweep:
    """`simulate` every combination of the settings that are given as lists, on the same seeds.

    The settings are the config's fields, `moves_per_deal` and `bot`. Tables and plots take them
    in the order of the call. Combinations that the rules forbid are left out, and reported.
    `config` may be a list or dict of whole configs, which is then the first setting.
    """
    entries = parse_entries(config) if is_collection(config) else {}
    base = parse_experiment(
        None if entries else config,
        bot="tidy",
        games=games,
        seed=seed,
        moves_per_deal=None,
        max_deals=max_deals,
        curves=curves,
    )
    workers = parse_workers(threads, executor, progress)
    grid = parse_grid(base, entries, settings)
    if max_deals is None:
        grid = grid.with_default_cap()
    return Sweep(grid, run_all(list(grid.legal.values()), workers))
