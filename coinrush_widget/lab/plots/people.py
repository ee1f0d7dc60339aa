"""Plots of people's games over the bots' scores."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ...core.checks import short_repr
from ...rush.game import Game
from ..results import captions
from ..results.measures import Floats
from ..results.tables import Results
from . import frame

# Okabe and Ito's colours, without the blue of the band.
COLORS = ("#d55e00", "#009e73", "#cc79a7", "#e69f00", "#8a63d2", "#a06a5c")
STYLES = ("-", "--", ":")
BAND = "#0072b2"
MOST_NAMED = len(COLORS) * len(STYLES)


def parse_histories(history: object) -> dict[str, pd.DataFrame]:
    """Validate the `history` argument, and return each score table by its legend label."""
    if isinstance(history, Mapping):
        return {str(name): _parse_history(it) for name, it in history.items()}
    if not isinstance(history, list | tuple):
        return {"this game": _parse_history(history)}
    named: dict[str, pd.DataFrame] = {}
    for number, it in enumerate(history, 1):
        name = (it.player if isinstance(it, Game) else None) or f"game {number}"
        named[f"{name} ({number})" if name in named else name] = _parse_history(it)
    return named


def _parse_history(history: object) -> pd.DataFrame:
    if isinstance(history, Game):
        return history.history()
    if not isinstance(history, pd.DataFrame) or not {"deal", "score"} <= set(history.columns):
        raise TypeError(
            "history must be a table with the columns deal and score, as game.history() gives, "
            f"or a game, or a list or dict of those, not {short_repr(history)}"
        )
    return history


def draw_histories(ax: Axes, named: Mapping[str, pd.DataFrame]) -> None:
    if len(named) > MOST_NAMED:
        _draw_crowd(ax, list(named.values()), captions.counted(len(named), "game"))
        named = {}
    colors = [frame.ink()] if len(named) == 1 else COLORS
    _draw_named(ax, named, colors)
    frame.finish(ax)


def plot_class(
    curves: pd.DataFrame,
    chosen: Mapping[str, int],
    bot: Results,
    title: str,
    caption: str,
    ax: Axes | None,
) -> Axes:
    ax = frame.axes_or_new(ax)
    games = [own for _, own in curves.groupby("game")]
    band = bot.band()
    name = f"{bot.bot} bot on other seeds: median, percentiles 10 to 90"
    ax.fill_between(
        band.index, band["low"], band["high"], color=BAND, alpha=frame.band_alpha(), lw=0
    )
    ax.plot(band.index, band["median"], color=BAND, lw=2, label=frame.literal(name), zorder=3)
    _draw_crowd(ax, games, "a player; the dot is where the game ended")
    _draw_named(ax, {name: games[number] for name, number in chosen.items()}, COLORS)
    frame.label(ax, frame.wrapped(title, 60), caption, "Deal", "Score")
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    return frame.finish(ax)


def plot_progress(
    games: pd.DataFrame, chosen: Sequence[str], levels: Sequence[Results], ax: Axes | None
) -> Axes:
    """Draw each student's scores in the order of `games`, over each bot's median."""
    ax = frame.axes_or_new(ax)
    games = games[["student", "score"]].reset_index(drop=True)
    games = games.assign(game=games.groupby("student").cumcount() + 1)
    series = {str(name): own for name, own in games.groupby("student", sort=False)}
    is_small = len(series) <= len(COLORS) and not chosen
    named = series if is_small else {name: series[name] for name in chosen}
    for level in levels:
        median = level.games["score"].median()
        ax.axhline(median, color=BAND, linewidth=1, linestyle="--")
        ax.annotate(
            frame.literal(f"{level.bot} bot"),
            (1, median),
            (4, 0),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            va="center",
            color=BAND,
            fontsize="small",
        )
    if not is_small:
        _draw_crowd(ax, list(series.values()), "a student; the dot is the last game", "game")
        by_game = games.groupby("game")["score"]
        medians = by_game.median()[by_game.size() >= len(series) / 2]
        label = "median, while half the class has played"
        ax.plot(medians, color=frame.ink(), linewidth=2.5, label=label, zorder=3)
    _draw_named(ax, named, COLORS, "game")
    caption = (
        f"{captions.counted(len(games), 'finished, unaided game')} of "
        f"{captions.counted(len(series), 'student')}; a dashed line is a bot's median"
    )
    frame.label(ax, "Scores game by game", caption, "Game, in the order handed in", "Score")
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    ax.set_ylim(0, ax.get_ylim()[1] * 1.25)  # Room for the legend, above the lines.
    return frame.finish(ax, ncols=3)


def plot_designs(a: Floats, b: Floats, names: Sequence[str], caption: str, ax: Axes | None) -> Axes:
    """Draw each person's score under two designs. A score is NaN where they didn't play."""
    ax = frame.axes_or_new(ax)
    sideways = np.linspace(-0.06, 0.06, len(a))  # So that equal scores don't hide each other.
    ax.plot([sideways, 1 + sideways], [a, b], color=frame.muted(), linewidth=0.7, alpha=0.6)
    for side, (name, scores) in enumerate(zip(names, (a, b), strict=True)):
        (dots,) = ax.plot(side + sideways, scores, "o", alpha=0.7, label=frame.wrapped(name))
        ax.hlines(np.nanmedian(scores), side - 0.15, side + 0.15, dots.get_color(), linewidth=2.5)
    title, key = "Each person's score", "Bar: median"
    if pairs := np.count_nonzero(~np.isnan(a + b)):
        title = f"Of {pairs:,} who played both, {np.sum(b > a):,} scored more in b"
        key += "; line: one person"
    frame.label(ax, title, f"{caption}\n{key}", "Design", "Score")
    ax.set_xticks([0, 1], ["a", "b"])
    ax.set_xlim(-0.5, 1.5)
    frame.whole_ticks(ax.yaxis)
    return frame.finish(ax)


def _draw_crowd(ax: Axes, games: Sequence[pd.DataFrame], label: str, x: str = "deal") -> None:
    """Draw games as unnamed thin lines, fainter the more there are, to show their density."""
    ink, alpha = frame.ink(), min(0.6, 2 / math.sqrt(len(games)))
    lines = [it[[x, "score"]].to_numpy() for it in games]
    ax.add_collection(LineCollection(lines, colors=ink, linewidths=0.7, alpha=alpha))
    ends = zip(*(line[-1] for line in lines), strict=True)
    ax.plot(*ends, ".", color=ink, markersize=5, alpha=min(1, 2 * alpha), markeredgewidth=0)
    ax.plot([], [], ".-", color=frame.muted(), linewidth=0.7, label=label)


def _draw_named(
    ax: Axes,
    named: Mapping[str, pd.DataFrame],
    colors: Sequence[str],
    x: str = "deal",
) -> None:
    for number, (name, game) in enumerate(named.items()):
        style, color = divmod(number, len(colors))
        ax.plot(
            game[x],
            game["score"],
            color=colors[color],
            linestyle=STYLES[style % len(STYLES)],
            marker=".",
            markersize=4,
            label=frame.wrapped(name),
            zorder=4,
        )
