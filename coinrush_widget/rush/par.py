"""What the tidy bot scores from the same opening, as a measure for a finished game."""

import functools

from .actions import Deal, Move, apply
from .bots import tidiest_move
from .opening import Opening
from .rules import start

MOST_DEALS = 200


@functools.lru_cache(maxsize=16)
def par(opening: Opening) -> int | None:
    """None if there is no fair measure: the moves are not limited, or the bot doesn't lose."""
    if opening.config.move_limit is None:
        return None
    position, _ = start(opening.config, opening.seed, opening.slots)
    while not position.over and position.deals <= MOST_DEALS:
        move = tidiest_move(position)
        apply(Move(*move) if move else Deal(), position)
    return position.score if position.over else None
