"""An experiment: the validated settings of one simulation."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ...core.checks import short_repr, true_or_false, whole_number
from ...core.rng import MAX_SEED
from ...core.version import __version__
from ...rush.bots.budget import MAX_DEALS, USUAL_MAX_DEALS, default_cap, move_budget, stopping_deal
from ...rush.bots.table import AnyBot, MasterBot, parse_bot, under_rules
from ...rush.config import GameConfig, differ_in_mechanics
from ...rush.formats import record
from ...rush.game import Game, timeline_of
from ...rush.opening import parse_config
from ...rush.rules import RULES_VERSION

MAX_GAMES = 10**10
UNSTATED_VERSION = "0.1.0"
"""The version that made any result which names none."""

Combination = tuple[Any, ...]
"""A value for each swept setting. A bot is given by its name."""


@dataclass(frozen=True)
class Experiment:
    """A bot, a config and a range of seeds to play."""

    config: GameConfig
    bot: AnyBot
    games: int
    seed: int
    moves_per_deal: int
    max_deals: int
    curves: bool
    start: Game | None = None
    """The game that each simulated game is forked from, or `None` for new games."""
    version: str = __version__
    """The version of the package that plays the games."""

    def __post_init__(self) -> None:
        under_rules(self.bot, self.config)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Older pickles hold the bot as a name or a function.
        vars(self).update({"version": UNSTATED_VERSION} | state, bot=parse_bot(state["bot"]))

    @property
    def stopping_deal(self) -> int:
        return stopping_deal(self.config, self.max_deals)

    def provenance(self) -> dict[str, Any]:
        """The settings that reproduce the results, as plain data for a table's `attrs`."""
        settings = {
            "config": self.config.to_dict(),
            "bot": self.bot.name,
            "games": self.games,
            "seed": self.seed,
            "moves_per_deal": self.moves_per_deal,
            "max_deals": self.max_deals,
            "rules_version": RULES_VERSION,
            "version": self.version,
        }
        if isinstance(self.bot, MasterBot):
            settings["master"] = {"id": self.bot.master.id, "width": self.bot.master.width}
        return settings | ({"start": record.encode(timeline_of(self.start))} if self.start else {})


def parse_experiment(
    config: object,
    *,
    bot: object,
    games: object,
    seed: object,
    moves_per_deal: object,
    max_deals: object,
    curves: object,
    start: object = None,
) -> Experiment:
    """Validate the arguments of `simulate`, and fill in their defaults."""
    origin = _parse_start(start, config)
    checked = origin.config if origin else parse_config(config)
    count = whole_number("games", games, 1, MAX_GAMES, ValueError)
    return Experiment(
        checked,
        parse_bot(bot),
        count,
        whole_number("seed", seed, 0, MAX_SEED - count + 1, ValueError),
        move_budget(checked, moves_per_deal),
        _parse_cap(max_deals, checked, origin),
        true_or_false("curves", curves),
        origin,
    )


def _parse_start(start: object, config: object) -> Game | None:
    if start is None:
        return None
    if not isinstance(start, Game):
        raise TypeError(f"start must be a Game, such as board.game, not {short_repr(start)}")
    if config is not None:
        raise ValueError("give a config or a start, not both: a game has its config")
    return start.copy()


def _parse_cap(max_deals: object, config: GameConfig, start: Game | None) -> int:
    """Validate `max_deals`, which counts from the opening deal even if play starts later."""
    dealt = timeline_of(start).position.deals if start else 0
    if max_deals is None:
        is_limited = config.deal_limit is not None and dealt <= config.deal_limit
        return default_cap(config) if is_limited else dealt + USUAL_MAX_DEALS
    cap = parse_max_deals(max_deals)
    if cap < dealt:
        raise ValueError(f"max_deals counts from the opening deal, and the game has had {dealt}")
    return cap


def parse_max_deals(value: object) -> int:
    return whole_number("max_deals", value, 1, MAX_DEALS, ValueError)


def default_bot(configs: Iterable[GameConfig]) -> str:
    """Who plays `configs` against each other. Tidy can't tell what a mechanic is worth."""
    return "expert" if differ_in_mechanics(configs) else "tidy"


def is_collection(value: object) -> bool:
    """Whether an argument lists several values. A string or a bot is one value."""
    return isinstance(value, Iterable) and not isinstance(value, str) and not callable(value)
