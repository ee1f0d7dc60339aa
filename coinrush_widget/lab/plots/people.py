"""Plots of people's games over the bots' scores, and fonts for names in any script."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

import pandas as pd
from matplotlib import font_manager, rcParams
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ...core.checks import short_repr
from ...rush.game import Game
from ..results import captions
from ..results.tables import Results
from . import frame


def _add_new_fonts() -> None:
    """Register the fonts that were installed after Matplotlib cached its font list."""
    listed = {font.fname for font in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - listed):
        with suppress(OSError, RuntimeError):
            font_manager.fontManager.addfont(path)


class FontChoice:
    """The font `families` needed to draw some texts, and the characters `missing` from all."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.families: list[str] = list(rcParams["font.family"])
        self.missing = set("".join(texts)) - set("\n")
        self._cover_with(font_manager.findfont(font_manager.FontProperties()))
        self._search()
        if self.missing:
            _add_new_fonts()
            self._search()

    def drawable(self, text: str) -> str:
        """Replace the missing characters with question marks."""
        return "".join("?" if it in self.missing else it for it in text)

    @property
    def warning(self) -> str:
        if not self.missing:
            return ""
        example = f"U+{ord(min(self.missing)):04X}"
        return f"? marks what no font here has ({example}); for Chinese, install Noto Sans CJK"

    def _search(self) -> None:
        for font in sorted(font_manager.fontManager.ttflist, key=lambda it: "Sans" not in it.name):
            # Matplotlib's last resort has a box for every character.
            if self.missing and "Last Resort" not in font.name and self._cover_with(font.fname):
                self.families.append(font.name)

    def _cover_with(self, path: str) -> bool:
        """Remove a font's characters from `missing`, and return whether it had any."""
        known: set[str] = set()
        with suppress(OSError, RuntimeError):  # The file was removed, or is a bitmap font.
            font = font_manager.get_font(path)
            known = {it for it in self.missing if font.get_char_index(ord(it))}
        self.missing -= known
        return bool(known)


# Okabe and Ito's colours, without the blue of the band.
COLORS = ("#d55e00", "#009e73", "#cc79a7", "#e69f00", "#7b4fc9", "#8c564b")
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
    fonts = FontChoice(named)
    colors = [rcParams["text.color"]] if len(named) == 1 else COLORS
    _draw_named(ax, named, colors, fonts)
    _finish(ax, fonts)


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
    fonts = FontChoice([title, *chosen])
    _draw_named(ax, {name: games[number] for name, number in chosen.items()}, COLORS, fonts)
    frame.label(ax, frame.wrapped(fonts.drawable(title), 60), caption, "Deal", "Score")
    ax.title.set_fontfamily(fonts.families)
    if len(fonts.families) > 1:
        ax.title.set_fontweight("normal")  # Few fonts for other scripts have a bold face.
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    return _finish(ax, fonts)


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
        ax.plot(medians, color=rcParams["text.color"], linewidth=2.5, label=label, zorder=3)
    fonts = FontChoice(named)
    _draw_named(ax, named, COLORS, fonts, "game")
    caption = (
        f"{captions.counted(len(games), 'finished, unaided game')} of "
        f"{captions.counted(len(series), 'student')}; a dashed line is a bot's median"
    )
    frame.label(ax, "Scores game by game", caption, "Game, in the order handed in", "Score")
    frame.whole_ticks(ax.xaxis, ax.yaxis)
    ax.set_ylim(0, ax.get_ylim()[1] * 1.25)  # Room for the legend, above the lines.
    return _finish(ax, fonts, ncols=3)


def _draw_crowd(ax: Axes, games: Sequence[pd.DataFrame], label: str, x: str = "deal") -> None:
    """Draw games as unnamed thin lines, fainter the more there are, to show their density."""
    ink, alpha = rcParams["text.color"], min(0.6, 2 / math.sqrt(len(games)))
    lines = [it[[x, "score"]].to_numpy() for it in games]
    ax.add_collection(LineCollection(lines, colors=ink, linewidths=0.7, alpha=alpha))
    ends = zip(*(line[-1] for line in lines), strict=True)
    ax.plot(*ends, ".", color=ink, markersize=5, alpha=min(1, 2 * alpha), markeredgewidth=0)
    ax.plot([], [], ".-", color=frame.MUTED, linewidth=0.7, label=label)


def _draw_named(
    ax: Axes,
    named: Mapping[str, pd.DataFrame],
    colors: Sequence[str],
    fonts: FontChoice,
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
            label=frame.wrapped(fonts.drawable(name)),
            zorder=4,
        )


def _finish(ax: Axes, fonts: FontChoice, ncols: int = 1) -> Axes:
    if fonts.warning:
        ax.plot([], [], " ", label=frame.wrapped(fonts.warning))
    frame.finish(ax, loc="upper left", ncols=ncols)
    if legend := ax.get_legend():
        for text in legend.get_texts():
            text.set_fontfamily(fonts.families)
    return ax
