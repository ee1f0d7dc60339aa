"""A sweep of one or two settings as a grid of coloured cells."""

import itertools
import math
from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle

from ..results import captions
from ..results.measures import AnyMeasure
from ..results.tables import Results
from ..running.grid import Combination
from . import frame
from .sweeps import Settings

# Beyond these, text would not fit in the cells.
MOST_WRITTEN_ROWS = 12
MOST_WRITTEN_COLUMNS = 10
MOST_TICKS = 16


def plot_heatmap(
    settings: Settings,
    played: Mapping[Combination, Results],
    measure: AnyMeasure,
    caption: str,
    ax: Axes | None,
) -> Axes:
    ax = frame.axes_or_new(ax)
    *row_names, column_name = settings
    cells = [played.get(key) for key in itertools.product(*settings.values())]
    found = [measure.of(runs).estimate if runs else math.nan for runs in cells]
    values = np.reshape(found, (-1, len(settings[column_name])))
    known = values[np.isfinite(values)]
    scale = Normalize(known.min(), known.max()) if known.size else Normalize(0, 1)
    image = ax.imshow(values, "viridis", scale, origin="lower", aspect="auto")
    name = frame.literal(captions.measure_label(measure, list(played.values())))
    if known.size:
        bar = ax.figure.colorbar(image, ax=ax, label=name)
        bar.ax.yaxis.set_major_formatter(lambda value, _: captions.number(value))

    written = values.shape[0] <= MOST_WRITTEN_ROWS and values.shape[1] <= MOST_WRITTEN_COLUMNS
    for ((row, column), value), runs in zip(np.ndenumerate(values), cells, strict=True):
        ink = "white" if scale(value) < 0.55 else "black"
        if math.isnan(value):
            ink = frame.MUTED
        if written:
            text = _text(value, runs, measure)
            ax.text(column, row, text, ha="center", va="center", c=ink, size=8.5)
        elif runs and captions.censored_share([runs]):
            corner = column - 0.5, row - 0.5
            ax.add_patch(Rectangle(corner, 1, 1, fill=False, hatch="//", ec=ink, linewidth=0))
    if not written:
        caption += "\nHatched: some games censored; blank: left out, or beyond the cap"

    ax.set_yticks([])
    for axis, setting in zip((ax.xaxis, ax.yaxis), (column_name, *row_names), strict=False):
        ticks = [frame.literal(captions.value_text(it)) for it in settings[setting]]
        every = math.ceil(len(ticks) / MOST_TICKS)
        axis.set_ticks(range(0, len(ticks), every), ticks[::every])
    ax.grid(visible=False)
    frame.label(ax, name, caption, column_name, "".join(row_names))
    return ax


def _text(value: float, runs: Results | None, measure: AnyMeasure) -> str:
    if runs is None:
        return "illegal"
    is_beyond = math.isnan(value) and measure.counts_deals
    text = f"≥ {runs.max_deals:,}" if is_beyond else captions.number(value)
    share = captions.censored_share([runs])
    if math.isnan(value) and share == 0.5:  # The median is halfway between a game and the unknown.
        text = "unknown"
    return f"{text}\n{captions.percent(share)} cens." if share else text
