"""The table of built-in bots, and the forms in which the lab and the widgets run any bot.

Adding a bot takes an entry in `BOTS`, and its name in js/src/words. The table names code in the
lab as text, so reading it never imports Numba.
"""

import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ...core.checks import short_repr, unknown_name
from ..config import GameConfig
from ..game import Game
from .master import DEFAULT_WIDTH, EXPERT_WIDTH, Master, expert, master, master_for, name_of_master
from .simple import Bot, random, tidy

_TWINS = "coinrush_widget.lab.compiled.twins"


def planner(game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
    """Search the moves that are left of `moves_per_deal`, and set up chains. It needs the lab.

    By default that is the game's move limit, or else 4. The search is a beam, 4 moves deep and 6
    wide. Like tidy, the planner was made for the standard rules, and ignores a shown deal.
    """
    plan: Callable[..., tuple[int, int] | None] = pkgutil.resolve_name(f"{_TWINS}:planned_move")
    return plan(game, moves_per_deal)


@dataclass(frozen=True)
class BuiltInBot:
    """An entry of the table."""

    function: Bot
    twin: str | None = None
    """The lab's function that plays the same games on the compiled engine, as "module:name"."""
    cost: int = 1
    """Roughly how many times longer than tidy's the twin's games take. It sizes batches."""
    takes_budget: bool = False
    """Whether `function` plans a whole turn, and so has the argument `moves_per_deal`."""
    needs_lab: bool = False


BOTS = {
    "random": BuiltInBot(random, f"{_TWINS}:play_random"),
    "tidy": BuiltInBot(tidy, f"{_TWINS}:play_tidy"),
    "planner": BuiltInBot(
        planner, f"{_TWINS}:play_planner", cost=40, takes_budget=True, needs_lab=True
    ),
    "expert": BuiltInBot(expert, f"{_TWINS}:play_master", takes_budget=True),
    "master": BuiltInBot(master, f"{_TWINS}:play_master", takes_budget=True),
}
_WIDTHS = {"expert": EXPERT_WIDTH, "master": DEFAULT_WIDTH}


@dataclass(frozen=True)
class CompiledBot:
    """A built-in bot whose twin plays on the compiled engine."""

    name: str

    @property
    def entry(self) -> BuiltInBot:
        return BOTS[self.name]

    @property
    def cost(self) -> int:
        return self.entry.cost

    def as_function(self, moves_per_deal: int) -> Bot:
        return PythonBot(self.entry.function).as_function(moves_per_deal)


@dataclass(frozen=True)
class MasterBot(CompiledBot):
    """One particular master, played on the compiled engine."""

    master: Master

    @property
    def entry(self) -> BuiltInBot:
        return BOTS["master"]

    @property
    def cost(self) -> int:
        return 60 * (1 + self.master.width)

    def as_function(self, moves_per_deal: int) -> Bot:
        return partial(self.master, moves_per_deal=moves_per_deal)


@dataclass(frozen=True)
class PythonBot:
    """A function of a game, played on the readable engine."""

    function: Bot

    @property
    def name(self) -> str:
        return name_of(self.function)

    def as_function(self, moves_per_deal: int) -> Bot:
        """The function, which is told its budget if it is a built-in bot that plans."""
        if self.name not in BOTS or not BOTS[self.name].takes_budget:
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
    """A function's name for tables and plots. Only a built-in bot gets a built-in bot's name."""
    if isinstance(function, partial):
        arguments = [short_repr(value) for value in function.args]
        arguments += [f"{name}={short_repr(value)}" for name, value in function.keywords.items()]
        return name_of(function.func) + (f"({', '.join(arguments)})" if arguments else "")
    name = str(getattr(function, "__name__", type(function).__name__))
    return name if name in BOTS and BOTS[name].function is function else own_name(name)


def own_name(name: str) -> str:
    """The name of a user's bot, changed if a built-in bot has it."""
    return f"own {name}" if name in BOTS else name


def parse_bot(bot: object) -> AnyBot:
    """Check a bot's name or function. A name gets the compiled twin, if the bot has one."""
    if isinstance(bot, AnyBot):
        return bot
    for name, width in _WIDTHS.items():  # As a function too, since results record which one played.
        if bot is BOTS[name].function or (isinstance(bot, str) and bot == name):
            bot = Master.general().with_width(width)
    if isinstance(bot, Master):
        return MasterBot(name_of_master(bot), bot)
    if isinstance(bot, str):
        if bot not in BOTS:
            raise ValueError(unknown_name("bot", bot, BOTS))
        return CompiledBot(bot) if BOTS[bot].twin else PythonBot(BOTS[bot].function)
    if not callable(bot):
        raise TypeError(
            f"bot must be one of {', '.join(BOTS)}, or a function of a game, not {short_repr(bot)}"
        )
    return PythonBot(bot)


def is_master(bot: AnyBot) -> bool:
    return isinstance(bot, MasterBot)


def under_rules(bot: AnyBot, config: GameConfig) -> AnyBot:
    """Return `bot`, or raise if it is a master that learned other rules than `config`."""
    if isinstance(bot, MasterBot):
        master_for(config, bot.master)
    return bot


def compiled_if_built_in(bot: AnyBot) -> AnyBot:
    """Swap a built-in bot's function for its twin, which plays the same games far faster."""
    return parse_bot(bot.name) if isinstance(bot, PythonBot) and bot.name in BOTS else bot
