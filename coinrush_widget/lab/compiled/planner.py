"""The planner: a beam search over the turn's moves, which values slots by tuned weights."""

from typing import Any, NamedTuple

import numpy as np

from ...rush.position import SLOT_COUNT
from . import roll
from .bots import open_fronts, sensible_targets
from .engine import DEAL, move, room, slots_with_room, targets
from .jit import compiled, trailing_zeros
from .state import STATE, Records, Rules, State

PAIR = 2  # The weights were tuned for the standard rules, so the planner expects two new coins.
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
def slot_worth(rules: Rules, coins: int, weights: Weights) -> float:
    if coins == 0:
        return weights.empty
    coin_share = 1 / rules.merge_threshold
    run, tier, length = roll.front_run(coins), roll.front_tier(coins), roll.length(coins)
    total = weights.front_share * run * coin_share
    if run == length:
        total += weights.pure
    if tier > 1 and rules.merge_threshold - run <= min(PAIR, rules.slot_capacity - length):
        total += weights.waiting + weights.waiting_tier * tier  # A new pair would fly here.
    while coins:
        run, tier = roll.front_run(coins), roll.front_tier(coins)
        total += weights.run + weights.run_tier * tier
        total += weights.run_share_squared * (run * coin_share) ** 2
        coins = roll.behind(coins, run)
    total += weights.back_share_squared * (run * coin_share) ** 2 + weights.back_tier * tier
    return float(total)


@compiled
def prepare_memo(memo: Any, rules: Rules) -> None:
    """Forget what was worked out under other rules."""
    key = 16 * rules.merge_threshold + rules.slot_capacity
    if memo.memo_rules != key:
        memo.memo_rules = key
        for index in range(1 << _MEMO_BITS):
            memo.memo_coins[index] = -1


@compiled
def remembered_slot_worth(rules: Rules, coins: int, weights: Weights, memo: Any) -> float:
    index = (np.uint64(coins) * _SCRAMBLE) >> np.uint64(64 - _MEMO_BITS)
    if memo.memo_coins[index] != coins:
        memo.memo_coins[index], memo.memo_worths[index] = coins, slot_worth(rules, coins, weights)
    return float(memo.memo_worths[index])


@compiled
def remembered_worth(state: State, rules: Rules, weights: Weights, memo: Any) -> float:
    total = weights.merge * state.merges + weights.points * (state.score / rules.score_multiplier)
    for slot in range(state.unlocked):
        total += remembered_slot_worth(rules, state.slots[slot], weights, memo)
    return float(total)


DEPTH = 4
WIDTH = 6
MOVE_COST = 0.01  # Of two ways to one position, take the shorter.
SAME_WORTH = 1e-9

TRIAL = 2 * WIDTH
"""The beam has two halves, which take turns as parents and children. This state follows them."""

NOTES = np.dtype(
    [
        # For each entry of the beam: a line's worth, its parent and last move, and its first move.
        ("worth", np.float64, 2 * WIDTH),
        ("step", np.int64, 2 * WIDTH),
        ("first", np.int64, 2 * WIDTH),
        # The children found so far run from `start` to `end`, which may grow to `limit`.
        ("start", np.int64),
        ("end", np.int64),
        ("limit", np.int64),
        # For each slot of the parent in hand: its worth, and the targets that are still to try.
        ("held", np.float64, SLOT_COUNT),
        ("targets", np.int64, SLOT_COUNT),
        *MEMO,
    ]
)


def scratch() -> tuple[Records, Records]:
    """Room for two generations of the beam and a state to try a merge on; and the search's notes.

    The notes remember worths, so they serve one set of weights.
    """
    return np.zeros(2 * WIDTH + 1, STATE), np.zeros(1, NOTES)


@compiled
def plan(
    state: State, rules: Rules, moves_left: int, weights: Weights, beams: Records, lines: Records
) -> int:
    """The first action of the best line found; the deal, if none improves on standing still."""
    notes = lines[0]
    prepare_memo(notes, rules)
    best_action, best_worth = DEAL, remembered_worth(state, rules, weights, notes)
    beams[0] = state
    notes.worth[0], notes.first[0] = best_worth, DEAL
    notes.start, notes.end = 0, 1
    depths = min(DEPTH, moves_left)
    for depth in range(1, depths + 1):
        parents = range(notes.start, notes.end)
        best = notes.start = notes.end = WIDTH - notes.start
        notes.limit = best + (WIDTH if depth < depths else 1)  # At the end, only the best counts.
        for parent in parents:
            _extend(beams, rules, parent, weights, notes)
        if notes.end == best:
            break
        for child in range(best, notes.end):
            parent, action = divmod(notes.step[child], DEAL)
            notes.first[child] = action if depth == 1 else notes.first[parent]
            if depth < depths:
                beams[child] = beams[parent]
                move(beams[child], rules, action // SLOT_COUNT, action % SLOT_COUNT)
        if notes.worth[best] - MOVE_COST * depth > best_worth:
            best_action, best_worth = notes.first[best], notes.worth[best] - MOVE_COST * depth
    return best_action


@compiled
def _extend(beams: Records, rules: Rules, parent: int, weights: Weights, notes: Any) -> None:
    """Rank each sensible, legal move from `parent` among the children found so far."""
    state, trial, before = beams[parent], beams[TRIAL], notes.worth[parent]
    for slot in range(state.unlocked):
        notes.held[slot] = remembered_slot_worth(rules, state.slots[slot], weights, notes)
    sources, with_room = _list_targets(state, rules, notes), slots_with_room(state, rules)
    while sources:  # One loop over all moves: the end of an inner one is hard to predict.
        source = trailing_zeros(sources)
        target = trailing_zeros(notes.targets[source]) >> 2
        notes.targets[source] &= notes.targets[source] - 1
        sources ^= int(notes.targets[source] == 0) << source
        if not targets(state, rules, with_room, source) >> target & 1:
            continue
        giving = state.slots[source]
        count = min(roll.front_run(giving), room(state, rules, target))
        taken = roll.pushed(state.slots[target], roll.front_tier(giving), count)
        if roll.front_run(taken) >= rules.merge_threshold:
            beams[TRIAL] = state
            move(trial, rules, source, target)
            value = remembered_worth(trial, rules, weights, notes)
        else:
            gain = remembered_slot_worth(rules, taken, weights, notes)
            gain += remembered_slot_worth(rules, roll.behind(giving, count), weights, notes)
            value = before + gain - notes.held[target] - notes.held[source]
        _insert(notes, value, parent, SLOT_COUNT * source + target)


@compiled
def _list_targets(state: State, rules: Rules, notes: Any) -> int:
    """Note each source's sensible targets. Returns the mask of the sources that have any."""
    fronts, sources = open_fronts(state, rules), 0
    for source in range(state.unlocked):
        notes.targets[source] = sensible_targets(state, fronts, source)
        sources |= int(notes.targets[source] != 0) << source
    return sources


@compiled
def _insert(notes: Any, value: float, parent: int, action: int) -> None:
    """Best first. A line of equal worth is nearly always the same moves in another order."""
    place = notes.end
    while place > notes.start and notes.worth[place - 1] < value + SAME_WORTH:
        if notes.worth[place - 1] > value - SAME_WORTH:
            return
        place -= 1
    if place == notes.limit:
        return
    notes.end = min(notes.limit, notes.end + 1)
    for lower in range(notes.end - 1, place, -1):
        notes.worth[lower], notes.step[lower] = notes.worth[lower - 1], notes.step[lower - 1]
    notes.worth[place], notes.step[place] = value, DEAL * parent + action
