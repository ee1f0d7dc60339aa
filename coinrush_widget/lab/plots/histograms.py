"""How games spread out. Censored ones are hatched, since their values are not final."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ...core.checks import unknown_name
from ..feel import CHAIN_COLUMNS
from ..results import captions
from ..results.estimates import Floats
from ..results.measures import require_columns
from ..results.tables import Results
from . import frame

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
    """Scores come in steps. Bins that held unequal numbers of steps would show false peaks."""
    lowest, highest = int(values.min()), int(values.max())
    step = max(1, int(np.gcd.reduce(values.to_numpy() - lowest)))
    steps = (highest - lowest) // step + 1
    bins = min(MOST_BINS, max(10, round(math.sqrt(len(values)))))
    steps_per_bin = math.ceil(steps / bins)
    offsets = np.arange(math.ceil(steps / steps_per_bin) + 1, dtype=np.float64) * steps_per_bin
    return lowest + step * (offsets - 0.5)
