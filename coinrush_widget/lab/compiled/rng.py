"""SplitMix64, as in `core/rng.py`. Every operand is unsigned, or Numba would turn to floats."""

import numpy as np

from .jit import compiled
from .state import State

_STRIDE = np.uint64(0x9E3779B97F4A7C15)


@compiled
def output_after(rng: np.uint64) -> np.uint64:
    """What a generator in the state `rng` gives next."""
    mixed = rng + _STRIDE
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


@compiled
def scaled(output: np.uint64, limit: int) -> int:
    return int(np.int64(output >> np.uint64(32)) * limit) >> 32


@compiled
def below(state: State, limit: int) -> int:
    output = output_after(state.rng)
    state.rng += _STRIDE
    return scaled(output, limit)


@compiled
def between(state: State, low: int, high: int) -> int:
    return low + below(state, high - low + 1)
