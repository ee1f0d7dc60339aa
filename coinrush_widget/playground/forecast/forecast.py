"""The forecast's widget."""

from ...kit.traits import LiveTrait
from ...kit.widget import GameWidget
from ...rush.bots.simple import Bot
from .session import ForecastSession, check_bot, check_budget


class Forecast(GameWidget[ForecastSession]):
    """The scores and survival of 1,000 games by `bot`, under the board's config and the default."""

    bot = LiveTrait[str | Bot](check_bot, '"random", "tidy", "planner", or a function of a game')
    moves_per_deal = LiveTrait[int](
        check_budget, "The bot's moves before each deal, within the move limit. None follows it"
    )
