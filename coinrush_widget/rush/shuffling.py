"""City Tour's shuffle: lift all the coins, and lay them back grouped by tier."""

import math
from collections import Counter

from ..core.errors import IllegalMoveError
from .events import Event, Shuffled
from .merging import resolve
from .position import Position


def shuffle(position: Position) -> list[Event]:
    if position.over:
        raise IllegalMoveError("cannot shuffle: the game is over")
    slots = _grouped(position)
    if slots == position.slots:
        raise IllegalMoveError("cannot shuffle: the coins already lie as a shuffle would lay them")
    position.slots = slots
    return [Shuffled(tuple(map(tuple, slots))), *resolve(position)]


def _grouped(position: Position) -> list[list[int]]:
    counts = Counter(tier for coins in position.slots for tier in coins)
    unlaid = counts.total()
    # More than the capacity only if that was lowered under coins that were already there.
    depth = max(position.config.slot_capacity, math.ceil(unlaid / position.unlocked))
    slots: list[list[int]] = [[] for _ in position.slots]
    slot = 0
    for tier in sorted(counts):
        if slots[slot] and unlaid <= depth * (position.unlocked - 1 - slot):
            slot += 1
        for _ in range(counts[tier]):
            if len(slots[slot]) == depth:
                slot += 1
            slots[slot].append(tier)
        unlaid -= counts[tier]
    return slots
