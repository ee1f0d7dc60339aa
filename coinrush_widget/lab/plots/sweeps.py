"""Plots of a sweep: score curves, a measure against a setting, and heat maps."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.patches import Rectangle
from numpy.typing import NDArray

from ..results import captions
from ..results.measures import AnyMeasure, Estimate
from ..results.tables import Results
from ..running.experiment import Combination
from . import frame
from .runs import DOT_KEY, draw_median, label_scores, last_deal

SweptValues = Mapping[str, Sequence[Any]]
"""The values of each swept setting."""

DASHES = ("-", "--", ":", "-.", (0, (5, 1, 1, 1, 1, 1)))
MOST_LEGEND_ENTRIES = 16
_LONGEST_TICK = 24
_LETTERS_ALONG_X = 36
_SLANTED: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"}
_BESIDE: dict[str, Any] = {"loc": "upper left", "bbox_to_anchor": (1.01, 1)}


def plot_curves(
    settings: SweptValues, played: Mapping[Combination, Results], caption: str, ax: Axes | None
) -> Axes:
    """Plot the median scores. The first setting picks the colour, and the others the dashes."""
    group = list(played.values())
    last = last_deal(group)
    bands = {key: runs.band().iloc[:last] for key, runs in played.items()}
    ax = frame.axes_or_new(ax)
    first, *others = settings
    colors = _colors(list(dict.fromkeys(key[0] for key in played)))
    rests = list(dict.fromkeys(key[1:] for key in played))
    dashes = dict(zip(rests, DASHES, strict=False)) if 1 < len(rests) <= len(DASHES) else {}
    for key, runs in played.items():
        draw_median(ax, runs, bands[key], color=colors[key[0]], ls=dashes.get(key[1:], "-"))

    for value in _some_of(list(colors)):
        alike = [runs for key, runs in played.items() if key[0] == value]
        ax.plot([], [], color=colors[value], linewidth=2, label=_name([first], [value], alike))
    for rest, dash in dashes.items():
        alike = [runs for key, runs in played.items() if key[1:] == rest]
        ax.plot([], [], color=frame.muted(), linestyle=dash, label=_name(others, rest, alike))
    label_scores(ax, group, f"{caption}\nLines: medians; {DOT_KEY}")
    return frame.finish(ax, **_BESIDE)


def plot_measure(
    settings: SweptValues,
    played: Mapping[Combination, Results],
    measure: AnyMeasure,
    caption: str,
    ax: Axes | None,
) -> Axes:
    """Plot a measure against the first setting, with a line for each combination of the others."""
    ax = frame.axes_or_new(ax)
    first, *others = settings
    values, places = _along_x(first, settings[first])
    rests = list(dict.fromkeys(key[1:] for key in played))
    colors, listed = _colors(rests), _some_of(rests)
    cap = next(iter(played.values())).max_deals
    key_parts: dict[str, None] = {}  # An ordered set.
    are_names = first == "config"
    for rest in rests:
        line = [played.get((value, *rest)) for value in values]
        found = [measure.of(it) if it else Estimate(math.nan) for it in line]
        estimates, lows, highs = np.array(found).T
        name = _name(others, rest, [it for it in line if it]) if others and rest in listed else None
        color = colors[rest]
        ax.plot(
            places, estimates, "o" if are_names else "o-", color=color, markersize=5, label=name
        )
        if np.isfinite(lows).any():
            tops = np.nan_to_num(highs, nan=cap) if measure.counts_deals else highs
            ax.vlines(places, lows, tops, colors=[color])
            key_parts["Bars: 95% intervals"] = None
        censored = np.array([bool(it and captions.censored_share([it])) for it in line])
        if censored.any():
            ax.plot(
                places[censored], estimates[censored], "o", color=color, mfc=frame.paper(), ms=6
            )
            key_parts["hollow: some games censored"] = None
        beyond = censored & np.isnan(estimates) & measure.counts_deals
        if beyond.any():
            ax.plot(places[beyond], np.full(beyond.sum(), cap), "^", color=color, mfc=frame.paper())
            key_parts["triangle: beyond the cap"] = None

    if are_names:
        names = [frame.literal(str(it)[:_LONGEST_TICK]) for it in values]
        is_crowded = len(names) * max(map(len, names)) > _LETTERS_ALONG_X
        ax.set_xticks(places, names, **(_SLANTED if is_crowded else {}))
        ax.set_xlim(-0.5, len(names) - 0.5)
    elif len(values) <= MOST_LEGEND_ENTRIES or None in values:
        shown = _some_of(range(len(values))[::-1])[::-1]  # From the end, where "off" stands.
        ax.set_xticks(
            places[shown], [frame.literal(captions.value_text(values[it])) for it in shown]
        )
    ax.yaxis.set_major_formatter(lambda value, _: captions.number(value))
    height = frame.literal(captions.measure_label(measure, list(played.values())))
    frame.label(ax, height, caption + "\n" + "; ".join(key_parts), first, height)
    return frame.finish(ax, **_BESIDE)


def _along_x(name: str, values: Sequence[Any]) -> tuple[Sequence[Any], NDArray[Any]]:
    """The values in order, and their x positions. A limit that is off comes after the highest."""
    if name in ("bot", "config") or isinstance(values[0], bool):
        return values, np.arange(len(values))
    numbers = sorted(it for it in values if it is not None)
    if None not in values:
        return numbers, np.array(numbers)
    step = np.diff(numbers).max(initial=1)
    return [*numbers, None], np.array([*numbers, max(numbers, default=0) + step])


def _colors(keys: Sequence[Any]) -> dict[Any, Any]:
    return dict(zip(keys, frame.shades(len(keys)), strict=True))


def _some_of(keys: Sequence[Any]) -> list[Any]:
    """An evenly spaced selection of the keys that fits in a legend."""
    return list(itertools.islice(keys, 0, None, math.ceil(len(keys) / MOST_LEGEND_ENTRIES)))


def _name(names: Sequence[str], values: Sequence[Any], group: Sequence[Results]) -> str:
    text = ", ".join(itertools.starmap(captions.setting, zip(names, values, strict=True)))
    return frame.wrapped(captions.flagged(text, group))


# Beyond these, text would not fit in the cells.
MOST_WRITTEN_ROWS = 12
MOST_WRITTEN_COLUMNS = 10
MOST_TICKS = 16


def plot_heatmap(
    settings: SweptValues,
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
            ink = frame.muted()
        if written:
            text = _cell_text(value, runs, measure)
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
    frame.label(ax, name, caption, column_name, "".join(row_names))
    return frame.finish(ax, grid=None)


def _cell_text(value: float, runs: Results | None, measure: AnyMeasure) -> str:
    if runs is None:
        return "illegal"
    is_beyond = math.isnan(value) and measure.counts_deals
    text = f"≥ {runs.max_deals:,}" if is_beyond else captions.number(value)
    share = captions.censored_share([runs])
    if math.isnan(value) and share == 0.5:  # The median is halfway between a game and the unknown.
        text = "unknown"
    return f"{text}\n{captions.percent(share)} cens." if share else text
