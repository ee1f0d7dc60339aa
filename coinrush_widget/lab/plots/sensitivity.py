"""The plot of a sensitivity analysis: Sobol's indices as bars, labelled in plain words."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from . import frame

BARS = {
    "total": (-0.19, "#7FB0DC", "Alone and together with other sliders (total)"),
    "first": (0.19, "#2A72B8", "Alone (first)"),
}


def plot_sensitivity(table: pd.DataFrame, title: str, caption: str, ax: Axes | None) -> Axes:
    ax = frame.axes_or_new(ax)
    rows = np.arange(len(table))
    for column, (offset, color, label) in BARS.items():
        # Noise can make an estimate negative, which a share can't be.
        share, low, high = (table[column + end].clip(lower=0) for end in ("", "_low", "_high"))
        ax.barh(rows + offset, share, 0.36, color=color, label=label)
        ax.hlines(rows + offset, low, high, frame.ink(), linewidth=1)
        for row, value, end in zip(rows, share, high, strict=True):
            place = max(value, end), row + offset
            ax.annotate(
                f"{value:.0%}", place, (4, 0), textcoords="offset points", va="center", size=8.5
            )
    ax.set_yticks(rows, list(table.index))
    ax.set(ylim=(len(table) - 0.4, -0.6), xlim=(0, 1.12 * table.to_numpy().max()))
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    across = "Share of the differences between configs that the slider explains"
    frame.label(ax, frame.literal(title), f"{caption}\nLines: 95% intervals", across, "")
    return frame.finish(ax, grid=None)
