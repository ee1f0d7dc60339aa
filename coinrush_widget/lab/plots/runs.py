"""Plots of simulated games: score curves, survival curves and histograms."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from ...core.checks import unknown_name
from ..feel import CHAIN_COLUMNS
from ..results import captions
from ..results.measures import Floats, require_columns
from ..results.tables import Results
from . import frame

DOT_KEY = "dot: half the games are over"


def plot_scores(
    named: Mapping[str, Results],
    percentiles: tuple[float, float],
    ax: Axes | None,
    caption: str = "",
) -> Axes:
    group = list(named.values())
    bands = [runs.band(percentiles).iloc[: last_deal(group)] for runs in group]
    ax = frame.axes_or_new(ax)
    for (name, runs), band in zip(named.items(), bands, strict=True):
        line = draw_median(ax, runs, band, label=frame.wrapped(name))
        _fill(ax, band, line)
    key = "Line: median; band: percentiles {:g} to {:g}; ".format(*percentiles) + DOT_KEY
    label_scores(ax, group, f"{caption}\n{key}".strip())
    return frame.finish(ax, loc="upper left")


def plot_survival(named: Mapping[str, Results], ax: Axes | None, caption: str = "") -> Axes:
    group = list(named.values())
    ax = frame.axes_or_new(ax)
    for name, runs in named.items():
        survival = runs.survival().iloc[: last_deal(group)]
        text = frame.wrapped(name)
        (line,) = ax.step(survival.index, survival["alive"], where="post", linewidth=2, label=text)
        _fill(ax, survival, line, step="post")
    _mark_cap(ax, group)
    caption = f"{caption}\nBand: 95% interval at each deal".strip()
    frame.label(ax, "Survival", caption, "Deal", "Games that reach the deal")
    frame.whole_ticks(ax.xaxis)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_ylim(-0.02, 1.04)
    return frame.finish(ax, loc="best")


def draw_median(ax: Axes, runs: Results, band: pd.DataFrame, **style: Any) -> Line2D:
    """Draw the median score curve, with a dot where half the games are over."""
    half_over = (runs.survival()["alive"].to_numpy() <= 0.5).nonzero()[0][:1]
    (line,) = ax.plot(band.index, band["median"], linewidth=2, **style)
    ax.plot(half_over + 1, band["median"].to_numpy()[half_over], "o", color=line.get_color())
    return line


def label_scores(ax: Axes, group: Sequence[Results], caption: str) -> None:
    _mark_cap(ax, group)
    frame.label(ax, "Score by deal", caption, "Deal", "Score (finished games keep theirs)")
    frame.whole_ticks(ax.xaxis, ax.yaxis)


def last_deal(group: Sequence[Results]) -> int:
    """The last deal worth plotting: one after the longest game, or the cap."""
    longest = max(int(runs.games["deals"].max()) for runs in group)
    return min(group[0].max_deals, longest + 1)


def _fill(ax: Axes, table: pd.DataFrame, line: Line2D, **style: Any) -> None:
    low, high = table["low"], table["high"]
    ax.fill_between(table.index, low, high, color=line.get_color(), alpha=0.2, lw=0, **style)


def _mark_cap(ax: Axes, group: Sequence[Results]) -> None:
    text = f"cap at deal {group[0].max_deals:,}"
    if captions.censored_share(group) and text not in ax.get_legend_handles_labels()[1]:
        ax.axvline(group[0].max_deals, color=frame.MUTED, linestyle=":", linewidth=1.2, label=text)


COLUMNS = {
    "score": "Score",
    "deals": "Deals survived",
    "level": "Level reached",
    "merges": "Merges",
    "best_chain": "Best chain",
    "moves": "Moves",
    "merge_turns": "Turns with a merge",
    "crowded_turns": "Turns with a nearly full tray",
    **{name: name.replace("_", " ").capitalize() for name in CHAIN_COLUMNS},
}
MOST_BINS = 40


def plot_distribution(runs: Results, column: object, name: str, ax: Axes | None) -> Axes:
    if not isinstance(column, str) or column not in COLUMNS:
        raise ValueError(unknown_name("column", column, COLUMNS))
    require_columns(runs.games, [column])
    ax = frame.axes_or_new(ax)
    labels = frame.wrapped(name), "censored: at least this much"
    _histogram(ax, runs.games[column], runs.games["censored"], labels)
    frame.label(ax, f"{COLUMNS[column]}, game by game", "", COLUMNS[column], "Games")
    return frame.finish(ax, loc="upper right")


def plot_differences(a: Results, b: Results, caption: str, ax: Axes | None) -> Axes:
    ax = frame.axes_or_new(ax)
    gains = b.games["score"] - a.games["score"]
    censored = a.games["censored"] | b.games["censored"]
    _histogram(ax, gains, censored, ("both games over", "either censored: difference at the cap"))
    ax.axvline(0, color=frame.MUTED, linewidth=1.2)
    ahead, behind = (captions.percent(float(it.mean())) for it in (gains > 0, gains < 0))
    title = f"b is ahead on {ahead} of seeds, a on {behind}"
    frame.label(ax, title, caption, "Score of b minus score of a, on the same seed", "Seeds")
    return frame.finish(ax, loc="upper right")


def _histogram(ax: Axes, values: pd.Series, censored: pd.Series, labels: tuple[str, str]) -> None:
    """Draw the bars. Censored games are hatched, because their values are not final."""
    edges = _edges(values)
    finished, stopped = (np.histogram(values[it], edges)[0] for it in (~censored, censored))
    centres, width = (edges[:-1] + edges[1:]) / 2, 0.92 * (edges[1] - edges[0])
    color = ax.bar(centres, finished, width, alpha=0.8, label=labels[0])[0].get_facecolor()
    if stopped.any():
        some = stopped > 0
        hatched = {"facecolor": "none", "edgecolor": color, "hatch": "////", "label": labels[1]}
        ax.bar(centres[some], stopped[some], width, finished[some], **hatched)
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    ax.margins(y=0.25)  # Room for the legend.


def _edges(values: pd.Series) -> Floats:
    """Bin edges that give each bin equally many possible values, to avoid false peaks."""
    lowest, highest = int(values.min()), int(values.max())
    step = max(1, int(np.gcd.reduce(values.to_numpy() - lowest)))
    steps = (highest - lowest) // step + 1
    bins = min(MOST_BINS, max(10, round(math.sqrt(len(values)))))
    steps_per_bin = math.ceil(steps / bins)
    offsets = np.arange(math.ceil(steps / steps_per_bin) + 1, dtype=np.float64) * steps_per_bin
    return lowest + step * (offsets - 0.5)
