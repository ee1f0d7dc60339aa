"""What a position leads to when the tidy bot plays on from it, over fresh deals."""

import numpy as np
from numpy.typing import NDArray

from ...rush.position import SLOT_COUNT
from . import bots, engine, rng
from .jit import entry_point
from .state import Records


@entry_point
def play_futures(
    states: Records, moves_per_deal: int, keys: NDArray[np.uint64], scores: NDArray[np.float64]
) -> None:
    """For each key, deal to the second state and play to the end. The first is scratch space.

    The generator is seeded anew for each deal. So two positions go on meeting like deals even
    after one has drawn more numbers than the other, which makes their difference less noisy.
    """
    state = states[0]
    for future in range(len(keys)):
        states[0] = states[1]
        while not state.over:
            state.rng = rng.output_after(keys[future] + np.uint64(state.deals))
            engine.deal(state)
            for _ in range(0 if state.over else engine.moves_left(state, moves_per_deal)):
                action = bots.tidy(state)
                if action == engine.DEAL:
                    break
                engine.move(state, action // SLOT_COUNT, action % SLOT_COUNT)
        scores[future] = state.score
