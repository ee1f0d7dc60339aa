"""Games that people played, drawn over a bot's band."""

import math
from collections.abc import Mapping, Sequence

import pandas as pd
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ...core.checks import short_repr
from ...rush.game import Game
from ..results import captions
from ..results.tables import Results
from . import frame
from .fonts import Lettering

# Okabe and Ito's colours, without the blue of the band.
COLORS = ("#d55e00", "#009e73", "#cc79a7", "#e69f00", "#7b4fc9", "#8c564b")
STYLES = ("-", "--", ":")
BAND = "#0072b2"
MOST_NAMED = len(COLORS) * len(STYLES)


def parse_histories(history: object) -> dict[str, pd.DataFrame]:
    """By the name that each has in the legend."""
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
    lettering = Lettering(named)
    colors = [rcParams["text.color"]] if len(named) == 1 else COLORS
    _draw_named(ax, named, colors, lettering)
    _finish(ax, lettering)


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
    ax.fill_between(band.index, band["low"], band["high"], color=BAND, alpha=0.2, lw=0)
    ax.plot(band.index, band["median"], color=BAND, lw=2, label=frame.literal(name), zorder=3)
    _draw_crowd(ax, games, "a player; the dot is where the game ended")
    lettering = Lettering([title, *chosen])
    _draw_named(ax, {name: games[number] for name, number in chosen.items()}, COLORS, lettering)
    frame.label(ax, frame.wrapped(lettering.drawable(title), 60), caption, "Deal", "Score")
    ax.title.set_fontfamily(lettering.families)
    if len(lettering.families) > 1:
        ax.title.set_fontweight("normal")  # Few fonts for other scripts have a bold face.
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    return _finish(ax, lettering)


def _draw_crowd(ax: Axes, games: Sequence[pd.DataFrame], label: str) -> None:
    """The more there are, the fainter each is, so that the crowd shows as a density."""
    ink, alpha = rcParams["text.color"], min(0.6, 2 / math.sqrt(len(games)))
    lines = [it[["deal", "score"]].to_numpy() for it in games]
    ax.add_collection(LineCollection(lines, colors=ink, linewidths=0.7, alpha=alpha))
    ends = zip(*(line[-1] for line in lines), strict=True)
    ax.plot(*ends, ".", color=ink, markersize=5, alpha=min(1, 2 * alpha), markeredgewidth=0)
    ax.plot([], [], ".-", color=frame.MUTED, linewidth=0.7, label=label)


def _draw_named(
    ax: Axes, named: Mapping[str, pd.DataFrame], colors: Sequence[str], lettering: Lettering
) -> None:
    for number, (name, game) in enumerate(named.items()):
        style, color = divmod(number, len(colors))
        ax.plot(
            game["deal"],
            game["score"],
            color=colors[color],
            linestyle=STYLES[style % len(STYLES)],
            marker=".",
            markersize=4,
            label=frame.wrapped(lettering.drawable(name)),
            zorder=4,
        )


def _finish(ax: Axes, lettering: Lettering) -> Axes:
    if lettering.complaint:
        ax.plot([], [], " ", label=frame.wrapped(lettering.complaint))
    frame.finish(ax, loc="upper left")
    if legend := ax.get_legend():
        for text in legend.get_texts():
            text.set_fontfamily(lettering.families)
    return ax
