"""The one loop in which a bot plays on the readable engine."""

from collections.abc import Iterator
from typing import Any

from ...core.checks import items, short_repr
from ...core.errors import IllegalMoveError
from ..actions import parse_move
from ..events import Event
from ..game import Game, copy_for_bot, take_action, timeline_of
from .table import AnyBot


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
    return take_action(game, parse_move(source, target))


def play_turn(game: Game, bot: AnyBot, budget: int) -> Iterator[tuple[Event, ...]]:
    """Let `bot` make its moves up to the next deal. Yields the events of each move."""
    choose = bot.as_function(budget)
    while timeline_of(game).position.moves_allowed(budget):
        choice = choose(copy_for_bot(game))
        if choice is None:
            return
        try:
            events = play_choice(game, choice)
        except IllegalMoveError as error:
            fork_seed = timeline_of(game).position.fork_seed
            raise IllegalMoveError(
                f"the bot {bot.name} went wrong in the game with seed "
                f"{game.seed if fork_seed is None else fork_seed}, "
                f"after {timeline_of(game).length} actions: {error}"
            ) from None
        yield events


def play_out(
    game: Game, bot: AnyBot, budget: int, stopping_deal: int | None = None
) -> Iterator[tuple[Event, ...]]:
    """Let `bot` play until the game is over or has that deal. Yields the events of each action."""
    while not (game.over or timeline_of(game).position.deals == stopping_deal):
        yield from play_turn(game, bot, budget)
        yield game.deal()
