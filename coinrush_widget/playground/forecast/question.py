"""What the forecast asks of the lab. Nothing here imports the lab, which takes seconds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from ... import bots
from ...rush.config import GameConfig

GAMES = 1000
MAX_DEALS = 100
MAX_MOVES_PER_DEAL = 1000
BUILT_IN_BOTS: dict[str, bots.Bot] = {
    "random": bots.random,
    "tidy": bots.tidy,
    "planner": bots.planner,
}

# Games times moves a deal that each bot gets through in about a fifth of a second.
_QUICK_WORK = {"random": 16_000, "tidy": 16_000, "planner": 400}
_FEWEST_GAMES = 10


@dataclass(frozen=True)
class Question:
    config: GameConfig
    bot: str | bots.Bot
    moves_per_deal: int
    games: int


class Outlook(TypedDict):
    """The answer. Each list has a number for each deal, from the first to the cap."""

    games: int
    low: list[int]
    median: list[int]
    high: list[int]
    alive: list[float]


OnAnswer = Callable[[Outlook | str], None]
"""Gets an outlook, or the text of an error. It is always called on another thread."""

Cancel = Callable[[], None]


def sample_sizes(bot: str | bots.Bot, moves_per_deal: int) -> list[int]:
    """A slow bot plays a few games first, so that there is soon something to see."""
    work = _QUICK_WORK[bot] if isinstance(bot, str) else 0
    affordable = work // max(1, moves_per_deal)
    sizes = [GAMES]
    while sizes[0] > max(affordable, _FEWEST_GAMES):
        sizes.insert(0, sizes[0] // 10)
    return sizes


def rules_of(config: GameConfig) -> GameConfig:
    """`config` without its colours, which change no game."""
    return GameConfig(**config.rules)
