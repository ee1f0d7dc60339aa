"""A master's learning curve, and a ladder of players."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.axes import Axes

from ...rush.bots.master import CURVE_GAMES, CURVE_WIDTH, Master
from . import frame

MASTER, PLANNER, TIDY = "#0072b2", "#d55e00", "#009e73"
_LADDER_ID = "coinrush-ladder"


def plot_learning(master: Master, ax: Axes | None) -> Axes:
    ax, training = frame.axes_or_new(ax), master.training
    ax.plot(*zip(*training.curve, strict=True), "o-", color=MASTER, markersize=4, label="master")
    ax.axhline(training.planner, color=PLANNER, linestyle="--", label="planner")
    ax.axhline(training.tidy, color=TIDY, linestyle=":", label="tidy")
    caption = f"Each point: {CURVE_GAMES} games at width {CURVE_WIDTH}. It plays at {master.width}"
    frame.label(ax, "A master teaches itself", caption, "Games played", "Median score")
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    ax.set_ylim(0, 1.08 * ax.dataLim.y1 or 1)
    return frame.finish(ax)


def plot_ladder(table: pd.DataFrame, lines: Sequence[str], ax: Axes | None) -> Axes:
    ax, medians = frame.axes_or_new(ax), table["median_score"]
    colors = [MASTER if "master" in player else "0.6" for player in table.index]
    ax.barh(table.index, medians, 0.6, color=colors, gid=_LADDER_ID)
    ax.hlines(table.index, table["low"], table["high"], frame.ink(), linewidth=1)
    for player, median, high in zip(table.index, medians, table["high"], strict=True):
        ax.annotate(
            f"{median:,.0f}", (high, player), (5, 0), textcoords="offset points", va="center"
        )
    frame.label(ax, lines[0], lines[1], "Median score, with its 95% interval", "")
    frame.whole_ticks(ax.xaxis)
    _share_scale(ax)
    return frame.finish(ax, grid="x")


def _share_scale(ax: Axes) -> None:
    """Give all the ladders in a figure one scale, so that their bars can be compared."""
    ladders = [
        other
        for other in ax.figure.axes
        if any(bar.get_gid() == _LADDER_ID for bar in other.patches)
    ]
    longest = max(other.dataLim.x1 for other in ladders)
    for other in ladders:
        other.set_xlim(0, 1.15 * longest or 1)
