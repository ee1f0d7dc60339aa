"""The random and tidy bots of `rush/bots.py`. Each returns an action's number."""

import numpy as np

from ...rush.bots import GATHER_VALUE, MERGE_VALUE, PURE_TARGET_BONUS, RANDOM_SALT
from ...rush.position import SLOT_COUNT
from . import rng, roll
from .engine import DEAL, nth_slot, room, slots_with_room
from .jit import compiled, trailing_zeros
from .state import State

_SALT = np.uint64(RANDOM_SALT)


@compiled
def random(state: State) -> int:
    targets, target_count = slots_with_room(state)
    move_count = 0
    for source in range(state.unlocked):
        if state.slots[source]:
            move_count += target_count - (targets >> source & 1)
    if move_count == 0:
        return DEAL
    generator = rng.output_after(state.seed ^ _SALT) + np.uint64(state.moves + state.deals)
    index = rng.scaled(rng.output_after(generator), move_count)
    for source in range(state.unlocked):
        if state.slots[source]:
            moves_from_here = target_count - (targets >> source & 1)
            if index < moves_from_here:
                return SLOT_COUNT * source + nth_slot(targets & ~(1 << source), index)
            index -= moves_from_here
    return DEAL


@compiled
def open_fronts(state: State) -> int:
    """A hex digit for each slot: its front tier, 0 if it is empty, or 15 if it takes no coin."""
    fronts = 15 * roll.ONES
    for slot in range(state.unlocked):
        coins = state.slots[slot]
        has_room = int(roll.behind(coins, state.slot_capacity - 1) == 0)
        fronts ^= has_room * (15 ^ roll.front_tier(coins)) << (4 * slot)
    return fronts


@compiled
def slots_showing(fronts: int, tier: int) -> int:
    """The digits of `fronts` that equal `tier`, each as a 1."""
    different = fronts ^ (tier * roll.ONES)
    different |= different >> 2
    return ~(different | different >> 1) & roll.ONES


@compiled
def sensible_targets(state: State, fronts: int, source: int) -> int:
    """As digits: slots that show the source's tier and, if it is mixed, the first empty one."""
    coins = state.slots[source]
    if coins == 0:
        return 0
    targets = slots_showing(fronts, roll.front_tier(coins)) & ~(1 << (4 * source))
    if roll.behind(coins, roll.front_run(coins)):
        empty = slots_showing(fronts, 0)
        targets |= empty & -empty
    return targets


@compiled
def tidy(state: State) -> int:
    fronts = open_fronts(state)
    best_action, best_value = DEAL, 0
    for source in range(state.unlocked):
        targets = sensible_targets(state, fronts, source)
        while targets:
            target = trailing_zeros(targets) >> 2
            targets &= targets - 1
            value = _tidiness(state, source, target)
            if value > best_value:
                best_action, best_value = SLOT_COUNT * source + target, value
    return best_action


@compiled
def _tidiness(state: State, source: int, target: int) -> int:
    run, target_run = roll.front_run(state.slots[source]), roll.front_run(state.slots[target])
    if target_run == 0:
        return 1 + run
    space = room(state, target)
    joined = target_run + min(run, space)
    if joined >= state.merge_threshold:
        return MERGE_VALUE
    is_source_mixed = roll.behind(state.slots[source], run) != 0
    is_target_pure = roll.behind(state.slots[target], target_run) == 0
    if run <= space and (is_target_pure or is_source_mixed):
        return GATHER_VALUE + joined + (PURE_TARGET_BONUS if is_target_pure else 0)
    return 0
