"""What a position is worth to the planner: its score, and a sum over its slots."""

from typing import Any, NamedTuple

import numpy as np

from ...rush.merging import PAIR
from . import roll
from .jit import compiled
from .state import State

_MEMO_BITS = 12
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
MEMO = [
    ("memo_rules", np.int64),
    ("memo_coins", np.int64, 1 << _MEMO_BITS),
    ("memo_worths", np.float64, 1 << _MEMO_BITS),
]
"""The fields of a record that remembers slots' worths. A search meets the same ones often."""


class Weights(NamedTuple):
    """Found by `scripts/tune_planner.py`. A run's share is its length over the merge threshold."""

    merge: float = 0.9
    points: float = 0.33
    empty: float = 0.16
    pure: float = 0.7
    run: float = -3.8
    run_tier: float = -0.27
    run_share_squared: float = -1.05
    front_share: float = 0.3
    back_share_squared: float = 2.05
    back_tier: float = -0.26
    waiting: float = 1.45
    waiting_tier: float = 0.77


@compiled
def slot_worth(state: State, coins: int, weights: Weights) -> float:
    if coins == 0:
        return weights.empty
    coin_share = 1 / state.merge_threshold
    run, tier, length = roll.front_run(coins), roll.front_tier(coins), roll.length(coins)
    total = weights.front_share * run * coin_share
    if run == length:
        total += weights.pure
    if tier > 1 and state.merge_threshold - run <= min(PAIR, state.slot_capacity - length):
        total += weights.waiting + weights.waiting_tier * tier  # A new pair would fly here.
    while coins:
        run, tier = roll.front_run(coins), roll.front_tier(coins)
        total += weights.run + weights.run_tier * tier
        total += weights.run_share_squared * (run * coin_share) ** 2
        coins = roll.behind(coins, run)
    total += weights.back_share_squared * (run * coin_share) ** 2 + weights.back_tier * tier
    return float(total)


@compiled
def prepare_memo(memo: Any, state: State) -> None:
    """Forget what was worked out under other rules."""
    rules = 16 * state.merge_threshold + state.slot_capacity
    if memo.memo_rules != rules:
        memo.memo_rules = rules
        for index in range(1 << _MEMO_BITS):
            memo.memo_coins[index] = -1


@compiled
def remembered_slot_worth(state: State, coins: int, weights: Weights, memo: Any) -> float:
    index = (np.uint64(coins) * _SCRAMBLE) >> np.uint64(64 - _MEMO_BITS)
    if memo.memo_coins[index] != coins:
        memo.memo_coins[index], memo.memo_worths[index] = coins, slot_worth(state, coins, weights)
    return float(memo.memo_worths[index])


@compiled
def remembered_worth(state: State, weights: Weights, memo: Any) -> float:
    total = weights.merge * state.merges + weights.points * (state.score / state.score_multiplier)
    for slot in range(state.unlocked):
        total += remembered_slot_worth(state, state.slots[slot], weights, memo)
    return float(total)
