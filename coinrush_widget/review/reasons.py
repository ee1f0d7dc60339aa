"""Why one way to play a turn is better than another, in terms that a player can see."""

import itertools
from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from ..rush import rules
from ..rush.events import Merged
from ..rush.merging import coins_awaited
from ..rush.position import Position
from ..rush.turns import Line

Kind = Literal["deal", "chain", "merge", "points", "setup", "wait", "groups", "empty", "shape"]


class Reason(TypedDict):
    kind: Kind
    count: int


class _Effect(NamedTuple):
    chain: int
    merges: int
    score: int
    waiting: int
    groups: int
    empty: int


def reason(start: Position, played: Line, better: Line) -> Reason:
    """The plainest difference. The futures decide which line is better; this only describes it."""
    own, other = _effect(start, played), _effect(start, better)
    differences: list[tuple[Kind, int]] = [
        ("deal", int(not better)),
        ("chain", other.chain if other.chain > max(1, own.chain) else 0),
        ("merge", other.merges - own.merges),
        ("points", other.score - own.score),
        ("setup", other.waiting - own.waiting),
        ("wait", own.merges - other.merges),
        ("groups", own.groups - other.groups),
        ("empty", other.empty - own.empty),
    ]
    kind, count = next((it for it in differences if it[1] > 0), ("shape", 0))
    return Reason(kind=kind, count=count)


def _effect(start: Position, line: Line) -> _Effect:
    position = start.copy()
    events = [event for move in line for event in rules.move(position, *move)]
    slots = position.slots[: position.unlocked]
    return _Effect(
        chain=max((it.step for it in events if isinstance(it, Merged)), default=0),
        merges=position.merges,
        score=position.score,
        waiting=sum(coins_awaited(position, at) > 0 and it[-1] > 1 for at, it in enumerate(slots)),
        groups=sum(len(list(itertools.groupby(coins))) for coins in slots),
        empty=slots.count([]),
    )
