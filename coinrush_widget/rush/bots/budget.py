"""How far a bot plays: its moves for each deal, and the deal at which it is stopped.

The lab, Gymnasium, the forecast and autoplay all take these from here, so they play one game.
"""

from ...core.checks import whole_number
from ..config import GameConfig

USUAL_MOVES_PER_DEAL = 4
MAX_MOVES_PER_DEAL = 1_000
USUAL_MAX_DEALS = 100
MAX_DEALS = 1_000_000


def parse_moves_per_deal(value: object) -> int:
    return whole_number("moves_per_deal", value, 0, MAX_MOVES_PER_DEAL, ValueError)


def move_budget(config: GameConfig, moves_per_deal: object = None) -> int:
    """A bot's moves for each deal: `moves_per_deal` within the move limit, or else the limit."""
    if moves_per_deal is None:
        return config.move_limit or USUAL_MOVES_PER_DEAL
    return min(parse_moves_per_deal(moves_per_deal), config.move_limit or MAX_MOVES_PER_DEAL)


def default_cap(*configs: GameConfig) -> int:
    """The default `max_deals`: high enough to stop none of these games before its deal limit."""
    return max(USUAL_MAX_DEALS, *(config.deal_limit or 0 for config in configs))


def stopping_deal(config: GameConfig, max_deals: int) -> int:
    """The deal at which a game is stopped. A cap at the deal limit lets the last turn be played."""
    return max_deals + 1 if max_deals == config.deal_limit else max_deals
