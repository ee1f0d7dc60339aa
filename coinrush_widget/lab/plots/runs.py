"""Plots of simulated games: score curves, survival and hazard curves, and histograms."""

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
from ..results.measures import MIN_GAMES_FOR_INTERVAL, Floats, require_columns
from ..results.tables import Results
from . import frame

DOT_KEY = "dot: half the games are over"
INTERVAL_KEY = "Band: 95% interval at each deal"


def plot_scores(
    named: Mapping[str, Results],
    band: object,
    percentiles: tuple[float, float],
    ax: Axes | None,
    caption: str = "",
) -> Axes:
    group = list(named.values())
    if band == "percentiles":
        tables = [runs.band(percentiles) for runs in group]
        meaning = "percentiles {:g} to {:g}".format(*percentiles)
    elif band == "confidence":
        tables, meaning = [runs.median_curve() for runs in group], "its 95% interval at each deal"
    else:
        raise ValueError(unknown_name("band", band, ["percentiles", "confidence"]))
    ax = frame.axes_or_new(ax)
    for (name, runs), table in zip(named.items(), tables, strict=True):
        shown = table.iloc[: last_deal(group)]
        _fill(ax, shown, draw_median(ax, runs, shown, label=frame.wrapped(name)))
    label_scores(ax, group, f"{caption}\nLine: median; band: {meaning}; {DOT_KEY}".strip())
    return frame.finish(ax)


def plot_curve_difference(
    table: pd.DataFrame, group: Sequence[Results], caption: str, ax: Axes | None
) -> Axes:
    ax, shown = frame.axes_or_new(ax), table.iloc[: last_deal(group)]
    (line,) = ax.plot(shown.index, shown["difference"], linewidth=2)
    _fill(ax, shown, line)
    ax.axhline(0, color=frame.muted(), linewidth=1.2)
    _mark_cap(ax, group)
    caption = f"{caption}\n{INTERVAL_KEY}"
    frame.label(ax, "How far b is ahead", caption, "Deal", "Median score of b minus that of a")
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    return frame.finish(ax)


def plot_survival(named: Mapping[str, Results], ax: Axes | None, caption: str = "") -> Axes:
    group = list(named.values())
    ax = frame.axes_or_new(ax)
    for name, runs in named.items():
        survival = runs.survival().iloc[: last_deal(group)]
        text = frame.wrapped(name)
        (line,) = ax.step(survival.index, survival["alive"], where="post", linewidth=2, label=text)
        _fill(ax, survival, line, step="post")
    _mark_cap(ax, group)
    caption = f"{caption}\n{INTERVAL_KEY}".strip()
    frame.label(ax, "Survival", caption, "Deal", "Games that reach the deal")
    frame.whole_ticks(ax.xaxis)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.set_ylim(-0.02, 1.04)
    return frame.finish(ax)


def plot_hazard(named: Mapping[str, Results], ax: Axes | None, caption: str = "") -> Axes:
    group = list(named.values())
    # The last few games would end the curve in a meaningless spike.
    fewest = min(MIN_GAMES_FOR_INTERVAL, *(math.ceil(len(runs.games) / 4) for runs in group))
    ax = frame.axes_or_new(ax)
    for name, runs in named.items():
        hazard = runs.hazard()
        hazard = hazard[hazard["reached"] >= fewest]
        text = frame.wrapped(name)
        (line,) = ax.step(hazard.index, hazard["hazard"], where="mid", linewidth=2, label=text)
        _fill(ax, hazard, line, step="mid")
    _mark_cap(ax, group)
    key = f"{INTERVAL_KEY}; deals reached by {fewest} or more games"
    height = "Risk that a game ends here"
    frame.label(ax, "Hazard by deal", f"{caption}\n{key}".strip(), "Deal", height)
    frame.whole_ticks(ax.xaxis)
    ax.yaxis.set_major_formatter(lambda share, _: f"{100 * share:.4g}%")
    return frame.finish(ax)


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
    style |= {"color": line.get_color(), "alpha": frame.band_alpha(), "linewidth": 0}
    ax.fill_between(table.index, table["low"], table["high"], **style)


def _mark_cap(ax: Axes, group: Sequence[Results]) -> None:
    text = f"cap at deal {group[0].max_deals:,}"
    if captions.censored_share(group) and text not in ax.get_legend_handles_labels()[1]:
        ax.axvline(
            group[0].max_deals, color=frame.muted(), linestyle=":", linewidth=1.2, label=text
        )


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
    return frame.finish(ax)


def plot_differences(a: Results, b: Results, caption: str, ax: Axes | None) -> Axes:
    ax = frame.axes_or_new(ax)
    gains = b.games["score"] - a.games["score"]
    censored = a.games["censored"] | b.games["censored"]
    _histogram(ax, gains, censored, ("both games over", "either censored: difference at the cap"))
    ax.axvline(0, color=frame.muted(), linewidth=1.2)
    ahead, behind = (captions.percent(float(it.mean())) for it in (gains > 0, gains < 0))
    title = f"b is ahead on {ahead} of seeds, a on {behind}"
    frame.label(ax, title, caption, "Score of b minus score of a, on the same seed", "Seeds")
    return frame.finish(ax)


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
