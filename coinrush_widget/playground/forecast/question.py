"""What the forecast asks of the lab. Nothing here imports the lab, which takes seconds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypedDict

from ...lab_process.questions import Interim
from ...rush.bots.play import USUAL_MAX_DEALS
from ...rush.bots.table import AnyBot, CompiledBot
from ...rush.config import GameConfig

GAMES = 1000

# Games times moves a deal that the tidy bot gets through in about a fifth of a second.
_QUICK_WORK = 16_000
_FEWEST_GAMES = 10


@dataclass(frozen=True)
class Question:
    answered_by: ClassVar[str] = f"{__package__}.answering:answer_on_thread"

    config: GameConfig
    bot: AnyBot
    moves_per_deal: int
    games: int
    max_deals: int = USUAL_MAX_DEALS


class Outlook(TypedDict):
    """The answer. Each list has a number for each deal, from the first to the cap.

    The last of `alive` is the share that is still playing, so after a deal limit it has a 0.
    """

    games: int
    low: list[int]
    median: list[int]
    high: list[int]
    alive: list[float]


@dataclass(frozen=True)
class Wish:
    """For rules near `config` whose games last `deals`, with a chain every `chain_every`."""

    config: GameConfig
    bot: AnyBot
    moves_per_deal: int
    deals: int
    chain_every: int
    answered_by: ClassVar[str] = f"{__package__}.answering:answer_on_thread"


@dataclass(frozen=True)
class Lead(Interim):
    """The best rules for a wish so far. More answers follow."""

    config: GameConfig


class Found(NamedTuple):
    config: GameConfig
    is_met: bool
    deals: float | None
    chains_per_deal: float


OnAnswer = Callable[[Any], None]
"""Gets a question's outlook, or a wish's leads and then what was found, or the text of an error.

It is never called before the asking is over.
"""

Cancel = Callable[[], None]


def sample_sizes(bot: AnyBot, moves_per_deal: int) -> list[int]:
    """A slow bot plays a few games first, so that there is soon something to see."""
    work = _QUICK_WORK // bot.cost if isinstance(bot, CompiledBot) else 0
    affordable = work // max(1, moves_per_deal)
    sizes = [GAMES]
    while sizes[0] > max(affordable, _FEWEST_GAMES):
        sizes.insert(0, sizes[0] // 10)
    return sizes


def last_deal(config: GameConfig) -> int:
    return config.deal_limit or USUAL_MAX_DEALS


def rules_of(config: GameConfig) -> GameConfig:
    """`config` without its colours, which change no game."""
    return GameConfig(**config.rules)
