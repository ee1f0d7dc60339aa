"""A game as one NumPy record, which compiled code changes in place."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...rush.bots.net import roll_of
from ...rush.config import MECHANICS, NUMBERS, RULES, GameConfig
from ...rush.position import SLOT_COUNT, Position
from ..feel import LONGEST_CHAIN, TURN_COUNTS

COUNTERS = (
    "unlocked",
    "score",
    "level",
    "progress",
    "merges",
    "deals",
    "moves",
    "turn_moves",
    "extra_moves",
    "best_chain",
)

OFF = 0
"""Stands for `None` in the column of a limit."""

STATE = np.dtype(
    [
        ("slots", np.int64, SLOT_COUNT),
        ("seed", np.uint64),
        ("rng", np.uint64),
        *((name, np.int64) for name in COUNTERS),
        *((name, np.int64 if it.whole else np.float64) for name, it in NUMBERS.items()),
        *((name, np.int32) for name in (*TURN_COUNTS, "last_merge")),
        ("chains", np.int32, LONGEST_CHAIN),
        *((name, np.int8) for name in MECHANICS),
        ("over", np.bool_),
        ("is_fork_pending", np.bool_),
    ],
    align=True,
)

State: TypeAlias = Any
"""One record of dtype `STATE`."""
Records: TypeAlias = NDArray[np.void]


def blank_states(config: GameConfig, count: int) -> Records:
    """States that know their config, ready for `engine.start`."""
    states: Records = np.zeros(count, STATE)
    for name in RULES:
        states[name] = getattr(config, name) or OFF
    return states


def states_of(position: Position) -> Records:
    """`position` as an array of one state, with its generator only if the next deal is shown."""
    states = blank_states(position.config, 1)
    states["slots"] = [roll_of(coins) for coins in position.slots]
    for name in (*COUNTERS, "over"):
        states[name] = getattr(position, name)
    if position.config.show_next_deal:
        states["rng"] = position.rng.state
    return states
