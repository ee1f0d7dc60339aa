"""Hints: a bot's choice with its reason, and the chain that a move would set off."""

from dataclasses import dataclass
from typing import Literal

from .. import rules
from ..events import Merged
from ..position import Position

Reason = Literal["chain", "merge", "gather", "uncover", "deal", "stuck"]


@dataclass(frozen=True)
class Hint:
    """`count` is the steps of a chain, or else the coins of `tier` that the move is about."""

    reason: Reason
    move: tuple[int, int] | None = None
    tier: int = 0
    count: int = 0


def explain(position: Position, move: tuple[int, int] | None) -> Hint:
    """A bot's choice as a hint, with the reason that the board shows."""
    if move is None:
        return Hint("deal" if position.slots_with_room() else "stuck")
    source, target = move
    tier = position.slots[source][-1]
    steps = chain_length(position, source, target)
    if steps > 1:
        return Hint("chain", move, tier, steps)
    if steps == 1:
        return Hint("merge", move, tier, position.config.merge_threshold)
    joined = position.front_run(source) + position.front_run(target)
    return Hint("gather" if position.slots[target] else "uncover", move, tier, joined)


def chain_length(position: Position, source: int, target: int) -> int:
    """The longest chain that a legal move would set off: 0 for no merge, 1 for a plain one."""
    if position.slots[source][-1:] != position.slots[target][-1:]:
        return 0  # Only a run that grows can merge; this spares trying most moves.
    events = rules.move(position.copy(), source, target)
    return max((event.step for event in events if isinstance(event, Merged)), default=0)
