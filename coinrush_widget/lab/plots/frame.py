"""What all plots share: axes, colours, titles, legends and ticks."""

import textwrap
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from matplotlib import colormaps, rcParams
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_hex, to_rgb
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from matplotlib.transforms import Bbox, ScaledTranslation

from ...core.checks import short_repr
from .fonts import FontChoice

FIGURE_INCHES = (8, 4.8)
_LEGEND_LETTERS = 48
_CAPTION_ID = "coinrush-caption"
_CAPTION_POINTS = 8.5
_CAPTION_LETTERS_PER_INCH = 15
_CORNERS = "upper left", "upper right", "lower right", "lower left"
_LEGEND_MARGIN = 1.12  # The axes may still shrink a little when the figure is laid out.
_BELOW_LABEL_INCHES = 0.47


def ink() -> str:
    """The colour of text in the present Matplotlib style."""
    return to_hex(rcParams["text.color"])


def paper() -> str:
    """Black if the style's text is light, and otherwise white."""
    return "black" if np.mean(to_rgb(ink())) > 0.5 else "white"


def muted() -> str:
    """A grey for captions and guides that stands out from a light or a dark background."""
    return "0.7" if paper() == "black" else "0.42"


def band_alpha() -> float:
    return 0.32 if paper() == "black" else 0.2


def shades(count: int) -> list[str]:
    """Ordered colours from viridis, without the end that is close to the background."""
    low, high = (0.42, 1) if paper() == "black" else (0.05, 0.75)
    return [to_hex(color) for color in colormaps["viridis"](np.linspace(low, high, count))]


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
        color=muted(),
        gid=_CAPTION_ID,
    )
    ax.set_title(
        title, fontweight="bold", pad=11 + 1.25 * _CAPTION_POINTS * len(caption.split("\n"))
    )
    ax.set(xlabel=x, ylabel=y)
    ax.spines[["top", "right"]].set_visible(False)


def finish(ax: Axes, *, grid: Literal["x", "y"] | None = "y", **legend: Any) -> Axes:
    """Add the grid and the legend, and choose the fonts. Every plot ends with this.

    Unless `loc` is given, the legend takes a corner that is free of data, or else goes below.
    """
    if grid:
        ax.grid(axis=grid, alpha=0.25)
    else:
        ax.grid(visible=False)
    ax.set_axisbelow(True)
    labels = ax.get_legend_handles_labels()[1]
    ticks = [tick.get_text() for tick in (*ax.get_xticklabels(), *ax.get_yticklabels())]
    fonts = FontChoice([*labels, *ticks, *(text.get_text() for text in _texts(ax))])
    _apply_fonts(ax, fonts)
    if labels or fonts.warning:
        _place_legend(ax, fonts, legend)
    return ax


def _texts(ax: Axes) -> list[Text]:
    """The title, labels and notes of the axes, and the labels of their colour bars."""
    bars = [image.colorbar.ax.yaxis.label for image in ax.images if image.colorbar]
    return [ax.title, ax.xaxis.label, ax.yaxis.label, *ax.texts, *bars]


def _apply_fonts(ax: Axes, fonts: FontChoice) -> None:
    if fonts.is_default:
        return
    for text in _texts(ax):
        if not text.get_text().isascii():
            # Few fonts for other scripts have a bold face.
            text.set(text=fonts.drawable(text.get_text()), family=fonts.families, weight="normal")
    for axis in ax.xaxis, ax.yaxis:
        ticks = [tick.get_text() for tick in axis.get_ticklabels()]
        if fonts.missing.intersection("".join(ticks)):
            axis.set_ticklabels([fonts.drawable(tick) for tick in ticks])
    ax.tick_params(labelfontfamily=fonts.families)


def _place_legend(ax: Axes, fonts: FontChoice, options: dict[str, Any]) -> None:
    handles, labels = ax.get_legend_handles_labels()
    labels = [fonts.drawable(text) for text in labels]
    if fonts.warning:
        handles, labels = [*handles, Line2D([], [], ls="")], [*labels, wrapped(fonts.warning)]

    def draw(**place: Any) -> Legend:
        font = {"family": fonts.families, "size": _CAPTION_POINTS}
        return ax.legend(handles, labels, prop=font, edgecolor="none", **options | place)

    if "loc" in options:
        draw()
        return
    for corner in _CORNERS:
        box = draw(loc=corner).get_window_extent().expanded(_LEGEND_MARGIN, _LEGEND_MARGIN)
        if not any(_touches(ax, box)):
            return
    below = ax.transAxes + ScaledTranslation(0, -_BELOW_LABEL_INCHES, ax.figure.dpi_scale_trans)
    columns = options.get("ncols", 2 if ax.bbox.width > 2.2 * box.width else 1)
    draw(loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, ncols=columns)


def _touches(ax: Axes, box: Bbox) -> Iterator[bool]:
    """For each line, band and bar, yield whether it reaches into `box`, which is in pixels."""
    ax.autoscale_view()
    for line in ax.lines:
        path = line.get_transform().transform_path(line.get_path())
        yield bool(box.count_contains(path.vertices)) or _crosses(path, box, is_filled=False)
    for collection in ax.collections:
        for path in map(collection.get_transform().transform_path, collection.get_paths()):
            yield _crosses(path, box, is_filled=isinstance(collection, PolyCollection))
    for bar in ax.patches:
        yield bar.get_window_extent().overlaps(box)


def _crosses(path: Path, box: Bbox, *, is_filled: bool) -> bool:
    return len(path) > 1 and path.intersects_bbox(box, filled=is_filled)


def whole_ticks(*axes: Axis) -> None:
    for axis in axes:
        axis.set_major_locator(
            MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1)
        )
        axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
