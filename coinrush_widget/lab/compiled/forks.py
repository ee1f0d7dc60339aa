"""Beginning a game from its opening deal, or from a position that was reached already."""

import numpy as np

from ...rush.rules import FORK_SALT
from . import engine
from .jit import compiled
from .state import Records

_SALT = np.uint64(FORK_SALT)


@compiled
def begin(states: Records, seed: np.uint64) -> None:
    """Ready the first state for play. If there is a second, the first becomes its fork."""
    if len(states) == 1:
        engine.start(states[0], seed)
    else:
        states[0] = states[1]
        states[0].seed, states[0].rng = seed, seed ^ _SALT
