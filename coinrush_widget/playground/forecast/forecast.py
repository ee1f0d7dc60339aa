"""The forecast's widget."""

from ...kit.traits import LiveTrait
from ...kit.widget import GameWidget
from ...rush.bots import Bot
from .session import ForecastSession, parse_bot, parse_moves_per_deal


class Forecast(GameWidget[ForecastSession]):
    """The scores and survival of 1,000 games by `bot`, under the board's config and the default."""

    bot = LiveTrait[str | Bot](parse_bot, '"random", "tidy", "planner", or a function of a game')
    moves_per_deal = LiveTrait[int](parse_moves_per_deal, "The bot's moves before each deal")
