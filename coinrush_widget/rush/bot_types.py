"""The kinds of bot that the lab and the forecast can run. Users give them as names or functions.

These only say what is to play, so they need no Numba. `lab.running.batches` plays each kind.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..core.checks import short_repr, unknown_name
from .bots import Bot, random, tidy
from .game import Game

BUILT_IN_BOTS: dict[str, Bot] = {"random": random, "tidy": tidy}
"""`coinrush_widget.bots` adds the planner, which depends on the lab."""


@dataclass(frozen=True)
class CompiledBot:
    """A built-in bot, played on the compiled engine."""

    name: str

    def as_function(self, moves_per_deal: int) -> Bot:
        return PythonBot(BUILT_IN_BOTS[self.name]).as_function(moves_per_deal)


@dataclass(frozen=True)
class PythonBot:
    """A function of a game, played on the readable engine."""

    function: Bot

    @property
    def name(self) -> str:
        return name_of(self.function)

    def as_function(self, moves_per_deal: int) -> Bot:
        """The planner searches as far as its budget goes, so it has to be told of it."""
        if self.function is not BUILT_IN_BOTS["planner"]:
            return self.function
        budget: dict[str, Any] = {"moves_per_deal": moves_per_deal}
        return partial(self.function, **budget)


@dataclass(frozen=True)
class BatchBot(ABC):
    """A function of many games' observations and masks, played on the compiled engine.

    `lab.policy` makes one, which can also be called as a function of a game.
    """

    choose: Callable[[Any, Any], Any]
    name: str

    @abstractmethod
    def __call__(self, game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None: ...

    def as_function(self, moves_per_deal: int) -> Bot:
        return partial(self, moves_per_deal=moves_per_deal)


AnyBot = CompiledBot | PythonBot | BatchBot


def name_of(function: Callable[..., Any]) -> str:
    """Only a built-in bot, as it comes, goes by a built-in bot's name."""
    if isinstance(function, partial):
        arguments = [short_repr(value) for value in function.args]
        arguments += [f"{name}={short_repr(value)}" for name, value in function.keywords.items()]
        return name_of(function.func) + (f"({', '.join(arguments)})" if arguments else "")
    name = str(getattr(function, "__name__", type(function).__name__))
    return name if BUILT_IN_BOTS.get(name) is function else own_name(name)


def own_name(name: str) -> str:
    return f"own {name}" if name in BUILT_IN_BOTS else name


def parse_bot(bot: object) -> AnyBot:
    if isinstance(bot, AnyBot):
        return bot
    if isinstance(bot, str):
        if bot not in BUILT_IN_BOTS:
            raise ValueError(unknown_name("bot", bot, BUILT_IN_BOTS))
        return CompiledBot(bot)
    if not callable(bot):
        raise TypeError(
            f"bot must be one of {', '.join(BUILT_IN_BOTS)}, or a function of a game, "
            f"not {short_repr(bot)}"
        )
    return PythonBot(bot)


def compiled_if_built_in(bot: AnyBot) -> AnyBot:
    """The function of a built-in bot plays the same games as its compiled twin, far more slowly."""
    for name, function in BUILT_IN_BOTS.items():
        if isinstance(bot, PythonBot) and bot.function is function:
            return CompiledBot(name)
    return bot
