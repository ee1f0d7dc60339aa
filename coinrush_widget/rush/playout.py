"""A bot's game on the readable engine, as the lab and the forecast both play it."""

from collections.abc import Iterator

from ..core.errors import IllegalMoveError
from .bot_types import AnyBot
from .bots import play_choice
from .game import Game
from .history import CurvePoint, point_at


def play_out(
    game: Game,
    seed: int,
    bot: AnyBot,
    moves_per_deal: int,
    stopping_deal: int,
    points: list[CurvePoint],
) -> Iterator[None]:
    """It pauses before each action, and adds the curve to `points`. Errors name `seed`."""
    choose = bot.as_function(moves_per_deal)
    points.append(point_at(game.timeline.position))
    while not (game.over or game.timeline.position.deals == stopping_deal):
        for _ in range(moves_per_deal - game.timeline.position.turn_moves):
            yield
            choice = choose(game.copy())  # A copy, so that the bot may try moves out.
            if choice is None:
                break
            try:
                play_choice(game, choice)
            except IllegalMoveError as error:
                raise IllegalMoveError(
                    f"the bot {bot.name} went wrong in the game with seed {seed}, "
                    f"after {len(game.actions)} actions: {error}"
                ) from None
        yield
        game.deal()
        if game.over:  # The deal that ends a game isn't counted, but the last turn's points are.
            points.pop()
        points.append(point_at(game.timeline.position))
