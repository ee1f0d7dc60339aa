"""The goals of `tune`: a range for a measure, when a given player plays."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ...core.checks import items, short_repr, unknown_name
from ...rush.bots.budget import parse_moves_per_deal
from ...rush.bots.table import BOTS, AnyBot, MasterBot, parse_bot
from ..results.measures import MEASURES, AnyMeasure, Measure, parse_measure

TOLERANCE = 0.05
_PLAYER_SETTINGS = ("bot", "moves_per_deal")


@dataclass(frozen=True, eq=False)  # A user's bot need not be hashable.
class Player:
    """A bot with its move budget. `is_named` is whether the goals refer to it by name."""

    name: str
    bot: AnyBot
    moves_per_deal: int | None
    is_named: bool


@dataclass(frozen=True)
class MeasureGoal:
    """A range for a measure. `target` is the value or range as the user gave it."""

    player: Player
    name: str
    measure: AnyMeasure
    target: float | tuple[float | None, float | None]
    low: float
    high: float

    def holds(self, value: float) -> bool:
        # Rounded, or 0.95 times a target would miss it by the last digit.
        return round(self.low, 12) <= round(value, 12) <= round(self.high, 12)


def parse_player(bot: object, moves_per_deal: object, name: str | None = None) -> Player:
    parsed = parse_bot(bot)
    if isinstance(parsed, MasterBot) and parsed.master.config:
        raise ValueError(
            "a trained master knows only the rules that it learned, and this tries many rules; "
            'use "expert" or "master", which serve all rules'
        )
    moves = None if moves_per_deal is None else parse_moves_per_deal(moves_per_deal)
    return Player(name or parsed.name, parsed, moves, name is not None)


def parse_goals(goals: object, players: object, usual: Player, cap: int) -> list[MeasureGoal]:
    """Validate the goals. A key is a measure, or a player with a dict of goals of its own."""
    named, found = _parse_players(players, usual), []
    for key, value in _entries("goals", goals):
        if not isinstance(value, Mapping):
            found.append(_parse_goal(usual, key, value, cap))
        elif key in named:
            own = _entries(f"the goals of {key}", value)
            found += [_parse_goal(named[key], measure, target, cap) for measure, target in own]
        else:
            if key in BOTS:
                parse_player(key, None)  # It says why that bot can't be used.
            raise ValueError(
                f"{unknown_name('player', key, named)} "
                f"(describe one with players={{{short_repr(key)}: {{'moves_per_deal': 2}}}})"
            )
    return found


def _entries(name: str, goals: object) -> list[tuple[Any, Any]]:
    if not isinstance(goals, Mapping) or not goals:
        raise ValueError(
            f"{name} must be a dict such as {{'median_deals': 30}}, not {short_repr(goals)}"
        )
    return list(goals.items())


def _parse_players(players: object, usual: Player) -> dict[str, Player]:
    if not isinstance(players, Mapping | None):
        raise TypeError(f"players must be a dict by name, not {short_repr(players)}")
    names = [name for name in BOTS if name != "master"]
    found = {name: parse_player(name, usual.moves_per_deal, name) for name in names}
    for name, given in (players or {}).items():
        settings = given if isinstance(given, Mapping) else {"bot": given}
        for setting in settings.keys() - _PLAYER_SETTINGS:
            raise ValueError(unknown_name("player's setting", setting, _PLAYER_SETTINGS))
        moves = settings.get("moves_per_deal", usual.moves_per_deal)
        found[name] = parse_player(settings.get("bot", usual.bot), moves, str(name))
    return found


def _parse_goal(player: Player, key: object, target: object, cap: int) -> MeasureGoal:
    measure = parse_measure(key)
    name = key if isinstance(key, str) else measure.label
    expected = "a number, or a range such as (25, 45) or (3, None)"
    if isinstance(target, Real):
        value = _finite(name, target, expected)
        reach = TOLERANCE * abs(value)
        goal = MeasureGoal(player, name, measure, value, value - reach, value + reach)
    else:
        ends = items(f"the goal for {name}", target, expected, 2)
        if len(ends) != 2 or all(end is None for end in ends):
            raise ValueError(f"the goal for {name} must be {expected}, not {short_repr(target)}")
        low, high = (_end(name, end, expected) for end in ends)
        edges = -math.inf if low is None else low, math.inf if high is None else high
        goal = MeasureGoal(player, name, measure, (low, high), *edges)
    if goal.low > goal.high:
        raise ValueError(f"the range for {name} runs backwards: {short_repr(target)}")
    if _is_in_deals(measure) and goal.low > cap:
        raise ValueError(
            f"the goal for {name} lies beyond deal {cap:,}, where games are stopped; "
            "raise max_deals"
        )
    return goal


def _is_in_deals(measure: AnyMeasure) -> bool:
    return isinstance(measure, Measure) and (
        measure.counts_deals or measure is MEASURES["restricted_mean_deals"]
    )


def _end(name: str, end: object, expected: str) -> float | None:
    return None if end is None or end in (math.inf, -math.inf) else _finite(name, end, expected)


def _finite(name: str, value: object, expected: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"the goal for {name} must be {expected}, not {short_repr(value)}")
    number = float(value)
    return int(number) if number.is_integer() else number
