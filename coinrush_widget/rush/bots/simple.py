"""The random bot and the tidy bot. Each looks at one move at a time."""

from collections.abc import Callable
from typing import NamedTuple

from ...core.rng import SplitMix64
from .. import rules
from ..game import Game, note_assist, timeline_of
from ..position import Position

Bot = Callable[[Game], tuple[int, int] | None]
"""A function from a `Game` to `(source, target)`, or to `None` for a deal."""

MERGE_VALUE = 100
GATHER_VALUE = 20
PURE_TARGET_BONUS = 20
RANDOM_SALT = 0xB07B07B07B07B07B


def random(game: Game) -> tuple[int, int] | None:
    """Any legal move, or a deal if there is none. The choice follows from the game's seed."""
    note_assist(game, "bot")
    position = timeline_of(game).position
    moves = rules.legal_moves(position)
    # A generator of its own for each turn: the bot keeps no state, and leaves the deals alone.
    seed = game.seed if position.fork_seed is None else position.fork_seed
    stream = SplitMix64(seed ^ RANDOM_SALT).next()
    generator = SplitMix64(stream + position.moves + position.deals)
    return moves[generator.below(len(moves))] if moves else None


def tidy(game: Game) -> tuple[int, int] | None:
    """Merge if possible, else gather equal coins, else uncover a mixed slot, else deal.

    A game that this bot has advised on no longer sets a best score.
    """
    note_assist(game, "bot")
    return tidiest_move(timeline_of(game).position)


class _Front(NamedTuple):
    tier: int
    run: int
    pure: bool
    room: int


def tidiest_move(position: Position) -> tuple[int, int] | None:
    fronts = [_front(position, slot) for slot in range(position.unlocked)]
    best_move, best_value = None, 0
    for source, target in rules.legal_moves(position):
        value = _value(fronts[source], fronts[target], position.config.merge_threshold)
        if value > best_value:
            best_move, best_value = (source, target), value
    return best_move


def _front(position: Position, slot: int) -> _Front:
    coins, run = position.slots[slot], position.front_run(slot)
    return _Front(coins[-1] if coins else 0, run, run == len(coins), position.room(slot))


def _value(source: _Front, target: _Front, threshold: int) -> int:
    if not target.run:
        return 0 if source.pure else 1 + source.run
    if source.tier != target.tier:
        return 0
    joined = target.run + min(source.run, target.room)
    if joined >= threshold:
        return MERGE_VALUE
    if source.run <= target.room and (target.pure or not source.pure):
        return GATHER_VALUE + joined + (PURE_TARGET_BONUS if target.pure else 0)
    return 0
