"""Score and survival, deal by deal."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from ..results import captions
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
    half_over = (runs.survival()["alive"].to_numpy() <= 0.5).nonzero()[0][:1]
    (line,) = ax.plot(band.index, band["median"], linewidth=2, **style)
    ax.plot(half_over + 1, band["median"].to_numpy()[half_over], "o", color=line.get_color())
    return line


def label_scores(ax: Axes, group: Sequence[Results], caption: str) -> None:
    _mark_cap(ax, group)
    frame.label(ax, "Score by deal", caption, "Deal", "Score (finished games keep theirs)")
    frame.whole_ticks(ax.xaxis, ax.yaxis)


def last_deal(group: Sequence[Results]) -> int:
    """Soon after the longest game has ended, there is nothing more to see."""
    longest = max(int(runs.games["deals"].max()) for runs in group)
    return min(group[0].max_deals, longest + 1)


def _fill(ax: Axes, table: pd.DataFrame, line: Line2D, **style: Any) -> None:
    low, high = table["low"], table["high"]
    ax.fill_between(table.index, low, high, color=line.get_color(), alpha=0.2, lw=0, **style)


def _mark_cap(ax: Axes, group: Sequence[Results]) -> None:
    text = f"cap at deal {group[0].max_deals:,}"
    if captions.censored_share(group) and text not in ax.get_legend_handles_labels()[1]:
        ax.axvline(group[0].max_deals, color=frame.MUTED, linestyle=":", linewidth=1.2, label=text)
