"""Captions that say how results were made, for plots and printed tables."""

import html
from collections.abc import Sequence

import pandas as pd

from ...rush.config import RULES, TABLES, GameConfig, differ_in_mechanics, overridden
from .measures import AnyMeasure
from .tables import Results


def counted(count: int, noun: str) -> str:
    """A number with its noun, such as "1,000 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def value_text(value: object) -> str:
    if value is None:
        return "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def setting(name: str, value: object) -> str:
    """One setting in words, such as "tidy bot" or "merge_threshold=8"."""
    if name == "bot":
        return f"{value} bot"
    if name == "config":
        return value if isinstance(value, str) else f"config {value}"
    if name == "moves_per_deal":
        return f"{value} {'move' if value == 1 else 'moves'} a deal"
    if name in TABLES and not isinstance(value, str):  # A sweep gives its label as text.
        return f"{'own' if value else 'standard'} {name}"
    return f"{name}={value_text(value)}"


def settings_of(runs: Results) -> dict[str, object]:
    fields = {name: getattr(runs.config, name) for name in RULES}
    return {"bot": runs.bot, "moves_per_deal": runs.moves_per_deal} | fields


def varying(group: Sequence[Results]) -> list[str]:
    """The settings in which the experiments differ."""
    first, *others = map(settings_of, group)
    return [name for name in first if any(other[name] != first[name] for other in others)]


def common_settings(group: Sequence[Results]) -> str:
    """List the settings that the experiments share, except config fields at their defaults."""
    ignored = {*varying(group), *overridden(group[0].config)}
    parts = [
        setting(name, value)
        for name, value in settings_of(group[0]).items()
        if name not in ignored and value != getattr(GameConfig, name, None)
    ]
    return ", ".join(parts)


def sample(group: Sequence[Results]) -> str:
    """Say how many games were played, and how many of them were censored."""
    games = counted(len(group[0].games), "game") + (" each" if len(group) > 1 else "")
    if "start" in group[0].games.attrs:
        games += " from a given position"
    return f"{games}, {censoring(group)}"


def describe(group: Sequence[Results]) -> str:
    return "; ".join(filter(None, [common_settings(group), sample(group)]))


def why_the_expert(group: Sequence[Results]) -> list[str]:
    """A line that explains the default bot, if the group is one in which that is the expert."""
    if {it.bot for it in group} == {"expert"} and differ_in_mechanics(it.config for it in group):
        return ['The expert played, since the mechanics differ. For a beginner, give bot="tidy".']
    return []


def of_people(games: pd.DataFrame) -> str:
    """Say which of the collected games are counted."""
    players = int(games["counted"].sum())
    return (
        f"the best finished, unaided game of {counted(players, 'player')}; "
        f"{counted(len(games) - players, 'other game')} left out"
    )


def censored_share(group: Sequence[Results]) -> float:
    return sum(float(runs.games["censored"].mean()) for runs in group) / len(group)


def percent(share: float) -> str:
    """Format a share as a percentage, without ever rounding to 0% or 100%."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def censoring(group: Sequence[Results]) -> str:
    share, cap = censored_share(group), group[0].max_deals
    if not share:
        return f"none censored (cap: {counted(cap, 'deal')})"
    return f"{percent(share)}{' of all' if len(group) > 1 else ''} censored at deal {cap:,}"


def flagged(name: str, group: Sequence[Results]) -> str:
    """Add the share of censored games to a name, if there are any."""
    share = censored_share(group)
    return f"{name} ({percent(share)} censored)" if share else name


def measure_label(measure: AnyMeasure, group: Sequence[Results]) -> str:
    if censored_share(group):
        return measure.capped_label.replace("{cap}", f"{group[0].max_deals:,}")
    return measure.label


def number(value: float) -> str:
    if pd.isna(value):
        return "unknown"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def as_text(lines: Sequence[str], table: pd.DataFrame) -> str:
    return "\n".join([*lines, table.to_string(float_format=number, na_rep="unknown", max_rows=60)])


def as_html(lines: Sequence[str], table: pd.DataFrame) -> str:
    caption = "<br>".join(map(html.escape, lines))
    body = table.to_html(float_format=number, na_rep="unknown", max_rows=60)
    # These classes keep MathJax away from a name with dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore"><p>{caption}</p>{body}</div>'
