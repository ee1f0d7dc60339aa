"""The vector environment under random legal actions, with observations, masks and autoreset."""

import copy
from collections.abc import Callable
from functools import partial
from typing import Any

import gymnasium
import numba
import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from .timing import ENVS, rates

ID = "coinrush_widget.lab:CoinRush-v0"
STEPS = 2_000
ACTIONS = 226
PIECES, PIECE_BITS = 4, 57  # Eight bytes hold 57 bits wherever in the first byte those start.

Masks, Actions = NDArray[np.int8], NDArray[np.int64]
Sampler = Callable[[Masks, np.random.Generator], Actions]


@intrinsic
def _count_ones(_typing_context: Any, _value: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _types, args: builder.ctpop(args[0])


@numba.njit(inline="always")
def _nth_one(bits: int, rank: int) -> int:
    """By bisection, and without branches, which random choices would defeat."""
    place = 0
    for power in range(5, -1, -1):
        further = place + (1 << power)
        place += (_count_ones(bits & ((1 << further) - 1)) <= rank) << power
    return place


@numba.njit
def _pick(words: NDArray[np.int64], chances: NDArray[np.float64]) -> Actions:
    """`words[i]` is the 64 flags from number `8 * i` on, as bits."""
    games = len(chances)
    actions = np.empty(games, np.int64)
    chosen, ranks = np.empty_like(actions), np.empty_like(actions)
    pieces, before = np.zeros(PIECES, np.int64), np.zeros(PIECES + 1, np.int64)
    for game in range(games):
        legal = 0
        for piece in range(PIECES):
            first, width = piece * PIECE_BITS, min(PIECE_BITS, ACTIONS - piece * PIECE_BITS)
            flag = game * ACTIONS + first
            bits = words[flag >> 3] >> (flag & 7) & ((1 << width) - 1)
            legal += _count_ones(bits)
            pieces[piece], before[piece + 1] = bits, legal
        rank, piece = int(chances[game] * legal), 0
        for later in range(1, PIECES):
            piece += before[later] <= rank
        actions[game], chosen[game] = piece * PIECE_BITS, pieces[piece]
        ranks[game] = rank - before[piece]
    for game in range(games):  # A loop of its own, which the compiler can vectorise.
        actions[game] += _nth_one(chosen[game], ranks[game])
    return actions


def sample_compiled(masks: Masks, rng: np.random.Generator) -> Actions:
    """Uniform over the legal actions, from the mask alone. It is compiled because pgx's is."""
    packed = np.packbits(masks, bitorder="little").tobytes() + bytes(8)
    words = np.ndarray(len(packed) - 8, np.int64, packed, strides=(1,))
    return _pick(words, rng.random(len(masks)))


def sample_with_numpy(masks: Masks, rng: np.random.Generator) -> Actions:
    """The same choices, as one would write it without a compiler."""
    legal = np.flatnonzero(masks.view(np.bool_))
    starts = np.searchsorted(legal, ACTIONS * np.arange(len(masks) + 1))
    ranks = (rng.random(len(masks)) * np.diff(starts)).astype(np.int64)
    return legal[starts[:-1] + ranks] % ACTIONS


def play(envs: gymnasium.vector.VectorEnv, sample: Sampler, steps: int) -> int:
    rng, (_, info) = np.random.default_rng(0), envs.reset(seed=0)
    for _ in range(STEPS):
        *_, info = envs.step(sample(info["action_mask"], rng))
    return steps


def rehearse(envs: gymnasium.vector.VectorEnv) -> tuple[list[Actions], int]:
    """The actions that `play` will take, and how many count: a step that only resets doesn't."""
    rng, (_, info) = np.random.default_rng(0), envs.reset(seed=0)
    script, resets = [], 0
    for _ in range(STEPS):
        twin = copy.deepcopy(rng)
        script.append(sample_compiled(info["action_mask"], rng))
        assert np.array_equal(script[-1], sample_with_numpy(info["action_mask"], twin))
        _, _, terminated, truncated, info = envs.step(script[-1])
        assert not info["masked"].any()
        resets += int(np.sum(terminated | truncated))
    return script, STEPS * ENVS - resets


def speeds() -> dict[str, float]:
    envs = gymnasium.make_vec(ID, num_envs=ENVS)
    script, steps = rehearse(envs)

    def replay() -> int:
        actions = iter(script)
        return play(envs, lambda _masks, _rng: next(actions), steps)

    return rates(
        compiled_sampler=partial(play, envs, sample_compiled, steps),
        numpy_sampler=partial(play, envs, sample_with_numpy, steps),
        no_sampler=replay,
    )
