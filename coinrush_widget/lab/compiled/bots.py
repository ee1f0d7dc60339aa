"""The random and tidy bots of `rush/bots/simple.py`. Each returns an action's number."""

from typing import NamedTuple

import numpy as np

from ...rush.bots.simple import GATHER_VALUE, MERGE_VALUE, PURE_TARGET_BONUS, RANDOM_SALT
from ...rush.position import SLOT_COUNT
from . import lanes, rng, roll
from .engine import DEAL, nth_slot, slots_with_room, targets
from .jit import compiled, count_ones, separate, trailing_zeros
from .lanes import Lanes, from_bits, from_digits, repeat, where
from .state import Rules, State

SLOT_NUMBERS = 0xEDC_BA98_7654_3210
_SALT = np.uint64(RANDOM_SALT)


@compiled
def random(state: State, rules: Rules) -> int:
    with_room, move_count = slots_with_room(state, rules), 0
    for source in range(state.unlocked):
        move_count += count_ones(targets(state, rules, with_room, source))
    if move_count == 0:
        return DEAL
    generator = rng.output_after(state.seed ^ _SALT) + np.uint64(state.moves + state.deals)
    index = rng.scaled(rng.output_after(generator), move_count)
    for source in range(state.unlocked):
        allowed = targets(state, rules, with_room, source)
        if index < count_ones(allowed):
            return SLOT_COUNT * source + nth_slot(allowed, index)
        index -= count_ones(allowed)
    return DEAL


@compiled
def open_fronts(state: State, rules: Rules) -> int:
    """A hex digit for each slot: its front tier, 0 if it is empty, or 15 if it takes no coin."""
    fronts = 15 * roll.ONES
    for slot in range(state.unlocked):
        coins = state.slots[slot]
        has_room = int(roll.behind(coins, rules.slot_capacity - 1) == 0)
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
    coins: int = state.slots[source]
    alike = slots_showing(fronts, roll.front_tier(coins)) & ~(1 << (4 * source))
    empty = slots_showing(fronts, 0)
    is_mixed = roll.behind(coins, roll.front_run(coins)) != 0
    return alike * (coins != 0) | (empty & -empty) * is_mixed


class _Fronts(NamedTuple):
    """What tidy sees of the slots, a lane for each. A locked slot is empty and has no room."""

    slot: Lanes
    tier: Lanes
    run: Lanes
    pure: Lanes
    room: Lanes


@compiled
def tidy(state: State, rules: Rules) -> int:
    """Values all sources at once, since a branch for each pair would often be guessed wrong."""
    fronts, threshold = _fronts(state, rules), rules.merge_threshold
    by_source = from_digits(0)
    for target in range(state.unlocked):
        values = _tidiness(fronts, _one_of(fronts, target), threshold)
        by_source = where(values >= by_source, values, by_source)
    best = lanes.highest(by_source)
    if best == 0:
        return DEAL
    source = trailing_zeros(lanes.as_bits(by_source == best))
    by_target = _tidiness(_one_of(fronts, source), fronts, threshold)
    with_room = lanes.as_bits(fronts.room >= 1) & ((1 << SLOT_COUNT) - 1)
    legal = lanes.as_bits(by_target == best) & targets(state, rules, with_room, source)
    if legal:
        return SLOT_COUNT * source + trailing_zeros(legal)
    return _tidiest_legal_move(state, rules)


@separate
def _tidiest_legal_move(state: State, rules: Rules) -> int:
    """The slower way, for when the rules forbid the tidiest of all moves."""
    fronts, with_room = _fronts(state, rules), slots_with_room(state, rules)
    best, action = 0, DEAL
    for source in range(state.unlocked):
        values = _tidiness(_one_of(fronts, source), fronts, rules.merge_threshold)
        values = where(from_bits(targets(state, rules, with_room, source)) == 0, 0, values)
        highest = lanes.highest(values)
        if highest > best:
            target = trailing_zeros(lanes.as_bits(values == highest))
            best, action = highest, SLOT_COUNT * source + target
    return action


@compiled
def _fronts(state: State, rules: Rules) -> _Fronts:
    tiers = runs = lengths = 0
    for slot in range(state.unlocked):
        coins = state.slots[slot]
        tiers |= roll.front_tier(coins) << (4 * slot)
        runs |= roll.front_run(coins) << (4 * slot)
        lengths |= roll.length(coins) << (4 * slot)
    slot, run, length = from_digits(SLOT_NUMBERS), from_digits(runs), from_digits(lengths)
    is_closed = (slot >= state.unlocked) | (length >= rules.slot_capacity)
    room = where(is_closed, 0, rules.slot_capacity - length)
    return _Fronts(slot, from_digits(tiers), run, run == length, room)


@compiled
def _one_of(fronts: _Fronts, index: int) -> _Fronts:
    slot, tier, run, pure, room = fronts
    return _Fronts(
        repeat(slot, index),
        repeat(tier, index),
        repeat(run, index),
        repeat(pure, index),
        repeat(room, index),
    )


@compiled
def _tidiness(source: _Fronts, target: _Fronts, threshold: int) -> Lanes:
    fits = target.room >= source.run
    joined = target.run + where(fits, source.run, target.room)
    gathers = fits & (target.pure | (source.pure == 0))
    value = where(gathers, GATHER_VALUE + joined + where(target.pure, PURE_TARGET_BONUS, 0), 0)
    value = where(source.tier == target.tier, where(joined >= threshold, MERGE_VALUE, value), 0)
    value = where(target.run == 0, where(source.pure, 0, 1 + source.run), value)
    return where((source.slot == target.slot) | (target.room == 0), 0, value)
