"""What all plots share: axes, titles, legends and ticks."""

import textwrap
from typing import Any

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from ...core.checks import short_repr

FIGURE_INCHES = (8, 4.8)
MUTED = "0.42"
_LEGEND_LETTERS = 48
_CAPTION_ID = "coinrush-caption"
_CAPTION_POINTS = 8.5
_CAPTION_LETTERS_PER_INCH = 15


def axes_or_new(ax: object) -> Axes:
    if ax is None:
        from matplotlib import pyplot  # Only here: a caller with axes may be avoiding pyplot.

        return pyplot.subplots(figsize=FIGURE_INCHES, layout="constrained")[1]
    if not isinstance(ax, Axes):
        raise TypeError(f"ax must be one Matplotlib Axes, not {short_repr(ax)}")
    return ax


def literal(text: str) -> str:
    """Escape text for Matplotlib, which reads `$` as maths and hides labels starting with `_`."""
    return (" " if text.startswith("_") else "") + text.replace("$", r"\$")


def wrapped(text: str, width: int = _LEGEND_LETTERS) -> str:
    """Wrap and escape text. A long line breaks at its semicolons first."""
    parts = (it if len(it) <= width else it.replace("; ", ";\n") for it in text.splitlines())
    lines = "\n".join(parts).splitlines()
    return literal("\n".join(textwrap.fill(it, width, break_long_words=False) for it in lines))


def label(ax: Axes, title: str, caption: str, x: str, y: str) -> None:
    """Set the title, the axis labels and a caption, which replaces any earlier caption."""
    for earlier in [text for text in ax.texts if text.get_gid() == _CAPTION_ID]:
        earlier.remove()
    inches = ax.bbox.width / ax.figure.dpi
    caption = wrapped(caption, max(30, int(inches * _CAPTION_LETTERS_PER_INCH)))
    ax.annotate(
        caption,
        (0.5, 1),
        (0, 5),
        xycoords="axes fraction",
        textcoords="offset points",
        ha="center",
        va="bottom",
        fontsize=_CAPTION_POINTS,
        color=MUTED,
        gid=_CAPTION_ID,
    )
    ax.set_title(
        title, fontweight="bold", pad=11 + 1.25 * _CAPTION_POINTS * len(caption.split("\n"))
    )
    ax.set(xlabel=x, ylabel=y)
    ax.spines[["top", "right"]].set_visible(False)


def finish(ax: Axes, **legend: Any) -> Axes:
    """Add the grid and the legend."""
    ax.grid(axis="y", alpha=0.25)
    ax.set_axisbelow(True)
    if ax.get_legend_handles_labels()[0]:
        ax.legend(fontsize=_CAPTION_POINTS, edgecolor="none", **legend)
    return ax


def whole_ticks(*axes: Axis) -> None:
    for axis in axes:
        axis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
