"""What is to be simulated, checked before any game is played."""

from dataclasses import dataclass
from typing import Any

from ..core.checks import true_or_false, whole_number
from ..core.rng import MAX_SEED
from ..rush.bot_types import AnyBot, parse_bot
from ..rush.budget import default_cap, move_budget, stopping_deal
from ..rush.config import GameConfig
from ..rush.opening import parse_config
from ..rush.rules import RULES_VERSION

MAX_GAMES = 10**10
MAX_DEALS = 1_000_000


@dataclass(frozen=True)
class Experiment:
    config: GameConfig
    bot: AnyBot
    games: int
    seed: int
    moves_per_deal: int
    max_deals: int
    curves: bool

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles from version 0.1.0 hold the bot as a name or a function.
        vars(self).update(state, bot=parse_bot(state["bot"]))

    @property
    def stopping_deal(self) -> int:
        return stopping_deal(self.config, self.max_deals)

    def provenance(self) -> dict[str, Any]:
        """All that it takes to get the same results again, as plain data."""
        return {
            "config": self.config.to_dict(),
            "bot": self.bot.name,
            "games": self.games,
            "seed": self.seed,
            "moves_per_deal": self.moves_per_deal,
            "max_deals": self.max_deals,
            "rules_version": RULES_VERSION,
        }


def parse_experiment(
    config: object,
    *,
    bot: object,
    games: object,
    seed: object,
    moves_per_deal: object,
    max_deals: object,
    curves: object,
) -> Experiment:
    checked = parse_config(config)
    count = whole_number("games", games, 1, MAX_GAMES, ValueError)
    return Experiment(
        checked,
        parse_bot(bot),
        count,
        whole_number("seed", seed, 0, MAX_SEED - count + 1, ValueError),
        move_budget(checked, moves_per_deal),
        default_cap(checked) if max_deals is None else parse_max_deals(max_deals),
        true_or_false("curves", curves),
    )


def parse_max_deals(value: object) -> int:
    return whole_number("max_deals", value, 1, MAX_DEALS, ValueError)
