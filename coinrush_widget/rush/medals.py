"""Medals, which place a Rush score among the bots' usual scores."""

from typing import Literal, NamedTuple

from . import presets
from .config import GameConfig

MedalName = Literal["bronze", "silver", "gold", "diamond"]

# The medians of tidy, the planner and the shipped master. Silver, at twice tidy's, halves the long
# way to gold.
_RUSH_SCORES: dict[MedalName, int] = {
    "bronze": 15_800,
    "silver": 31_600,
    "gold": 67_000,
    "diamond": 148_000,
}

NOT_COMPARABLE = frozenset({"rules", "slots", "fork"})
"""A game with one of these assists was not Rush from start to end, and wins no medal."""


class Medal(NamedTuple):
    name: MedalName
    score: int
    """The least score that wins the medal."""
    is_won: bool


def medals_for(config: GameConfig, score: int) -> tuple[Medal, ...]:
    """Every medal, lowest first, and whether `score` wins it. Rules other than Rush's have none."""
    rush, multiplier = presets.RUSH, config.score_multiplier
    if config != rush.replace(score_multiplier=multiplier, tier_colors=config.tier_colors):
        return ()
    needed = {name: it * multiplier // rush.score_multiplier for name, it in _RUSH_SCORES.items()}
    return tuple(Medal(name, least, score >= least) for name, least in needed.items())
