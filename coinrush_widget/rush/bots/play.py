"""The play loop, and how far a bot plays: its moves for each deal, and its last deal.

The lab, Gymnasium, the forecast and autoplay all take these from here, so they play one game.
"""

import functools
from collections.abc import Iterator
from typing import Any

from ...core.checks import items, short_repr, whole_number
from ...core.errors import IllegalMoveError
from ..actions import Line, moves_among, parse_move
from ..config import GameConfig
from ..events import Event
from ..game import Game
from ..history import LAST_DEAL
from ..opening import Opening
from ..timeline import Timeline
from .table import AnyBot, parse_bot

USUAL_MOVES_PER_DEAL = 4
MAX_MOVES_PER_DEAL = 1_000
USUAL_MAX_DEALS = 100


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


def play_choice(game: Game, choice: Any) -> tuple[Event, ...]:
    """Carry out what a bot returned: a move, or a deal for `None`."""
    if choice is None:
        return game.deal()
    try:
        source, target = items("a choice", choice, "a pair", 2)
    except ValueError:
        raise IllegalMoveError(
            f"a bot must return (source, target), or None to deal, not {short_repr(choice)}"
        ) from None
    return game.play(parse_move(source, target))


def play_turn(game: Game, bot: AnyBot, budget: int) -> Iterator[tuple[Event, ...]]:
    """Let `bot` make its moves up to the next deal. Yields the events of each move."""
    choose = bot.as_function(budget)
    while game.timeline.position.moves_allowed(budget):
        choice = choose(game.copy())  # A copy, so that the bot may try moves out.
        if choice is None:
            return
        try:
            events = play_choice(game, choice)
        except IllegalMoveError as error:
            fork_seed = game.timeline.position.fork_seed
            raise IllegalMoveError(
                f"the bot {bot.name} went wrong in the game with seed "
                f"{game.seed if fork_seed is None else fork_seed}, "
                f"after {game.timeline.length} actions: {error}"
            ) from None
        yield events


def play_out(
    game: Game, bot: AnyBot, budget: int, stopping_deal: int | None = None
) -> Iterator[tuple[Event, ...]]:
    """Let `bot` play until the game is over or has that deal. Yields the events of each action."""
    while not (game.over or game.timeline.position.deals == stopping_deal):
        yield from play_turn(game, bot, budget)
        yield game.deal()


def line_of(bot: AnyBot, start: Timeline) -> Line:
    """The moves with which `bot` would complete the turn, on its usual budget."""
    game = Game.from_timeline(start)
    for _ in play_turn(game, bot, move_budget(game.config)):
        pass
    return moves_among(map(game.timeline.action, range(start.length, game.timeline.length)))


@functools.lru_cache(maxsize=16)
def par(opening: Opening, bot: str = "tidy") -> int | None:
    """What `bot` scores from this opening. None if moves are unlimited, or the bot never loses."""
    if opening.config.move_limit is None:
        return None
    game = Game.from_timeline(Timeline.start(opening).with_assists("bot"))
    for _ in play_out(game, parse_bot(bot), move_budget(game.config), LAST_DEAL + 1):
        pass
    return game.score if game.over else None
