"""A bot is any function from a `Game` to `(source, target)`, or to `None` for a deal."""

from .rush.bot_types import BUILT_IN_BOTS
from .rush.bots import Bot, random, tidy
from .rush.game import Game

__all__ = ["Bot", "planner", "random", "tidy"]


def planner(game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
    """Search the moves that are left of `moves_per_deal`, and set up chains. It needs the lab.

    By default that is the game's move limit, or else 4. It sees the tray and the config, and
    nothing of the deals ahead.
    """
    from .lab.running.planning import plan

    return plan(game, moves_per_deal)


BUILT_IN_BOTS["planner"] = planner
