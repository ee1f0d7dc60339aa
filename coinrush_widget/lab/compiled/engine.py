"""The rules of `rush/`, without events or checks. A set of slots is a bit mask."""

import numpy as np

from ...rush.position import SLOT_COUNT
from ...rush.rules import FORK_SALT
from ...rush.tables import OPEN_ENDED_TIER
from ..feel import CROWDED_PERCENT, LONGEST_CHAIN
from . import rng, roll
from .jit import compiled, trailing_zeros
from .state import LAST_LEVEL, OFF, Rules, State

DEAL = SLOT_COUNT * SLOT_COUNT
"""The number of the deal among actions. A move's is `15 * source + target`."""

_FORK_SALT = np.uint64(FORK_SALT)


@compiled
def start(state: State, rules: Rules, seed: np.uint64) -> None:
    """Begin a new game with the opening deal."""
    for slot in range(SLOT_COUNT):
        state.slots[slot] = 0
    state.seed = state.rng = seed
    state.unlocked = rules.open_slots[1]
    state.level = 1
    state.score = state.progress = state.merges = state.deals = state.moves = state.best_chain = 0
    state.first_merge = state.last_merge = state.merge_turns = state.crowded_turns = 0
    for length in range(LONGEST_CHAIN):
        state.chains[length] = 0
    state.over = state.is_fork_pending = False
    state.extra_moves, state.turn_moves = 0, rules.move_limit  # The opening deal saves no move.
    deal(state, rules)


@compiled
def fork(state: State, rules: Rules, seed: np.uint64) -> None:
    """Put the deals of `seed` ahead, after the next deal if that is shown."""
    state.seed, state.is_fork_pending = seed, True
    if not rules.show_next_deal:
        _reseed(state)


@compiled
def _reseed(state: State) -> None:
    state.rng, state.is_fork_pending = state.seed ^ _FORK_SALT, False


@compiled
def moves_left(state: State, rules: Rules, budget: int) -> int:
    """As `moves_allowed`: a budget below the move limit is a cap, and any other means all."""
    is_capped = rules.move_limit == OFF or budget < rules.move_limit
    allowed = budget if is_capped else rules.move_limit + state.extra_moves
    return max(0, int(allowed - state.turn_moves))


@compiled
def moves_saved(state: State, rules: Rules) -> int:
    """The extra moves that a deal now would give the next turn."""
    unused = 0 if rules.move_limit == OFF else moves_left(state, rules, rules.move_limit)
    return min(int(rules.saved_moves), unused)


@compiled
def room(state: State, rules: Rules, slot: int) -> int:
    return max(0, int(rules.slot_capacity) - roll.length(state.slots[slot]))


@compiled
def slots_with_room(state: State, rules: Rules) -> int:
    """The mask of the open slots that can take a coin."""
    mask = 0
    for slot in range(SLOT_COUNT):  # Games differ, so a loop to `unlocked` is hard to predict.
        mask |= int(roll.behind(state.slots[slot], rules.slot_capacity - 1) == 0) << slot
    return int(mask & ((1 << state.unlocked) - 1))


@compiled
def targets(state: State, rules: Rules, with_room: int, source: int) -> int:
    """The mask of slots to which the run of `source` may go, given `slots_with_room`.

    This alone decides legality: every bot, and Gymnasium's mask, asks it.
    """
    coins = state.slots[source]
    allowed = (with_room & ~(1 << source)) * (coins != 0)
    if rules.bars_any:
        barred = rules.barred[roll.front_tier(coins)]
        for slot in range(state.unlocked):
            allowed &= ~((barred >> roll.front_tier(state.slots[slot]) & 1) << slot)
    return int(allowed)


@compiled
def nth_slot(mask: int, index: int) -> int:
    for _ in range(index):
        mask &= mask - 1
    return trailing_zeros(mask)


@compiled
def move(state: State, rules: Rules, source: int, target: int) -> None:
    """The move must be legal."""
    coins = state.slots[source]
    count = min(roll.front_run(coins), room(state, rules, target))
    state.slots[source] = roll.behind(coins, count)
    state.slots[target] = roll.pushed(state.slots[target], roll.front_tier(coins), count)
    state.moves += 1
    state.turn_moves += 1
    if roll.front_run(state.slots[target]) >= rules.merge_threshold:
        _resolve(state, rules, 1 << target)


@compiled
def deal(state: State, rules: Rules) -> None:
    candidates, count = _list_slots_with_room(state, rules)
    if _is_last_turn(state, rules, count):
        state.over = True
        return
    state.extra_moves = moves_saved(state, rules)
    state.deals += 1
    state.turn_moves = 0
    suspects = _land_stacks(state, rules, candidates, count)
    if state.is_fork_pending:
        _reseed(state)
    _resolve(state, rules, suspects)
    places = state.unlocked * rules.slot_capacity
    state.crowded_turns += 100 * coin_count(state) >= CROWDED_PERCENT * places


@compiled
def land_next_deal(state: State, rules: Rules) -> None:
    """Land the coins that a deal would bring, and merge nothing. For a copy of a state."""
    candidates, count = _list_slots_with_room(state, rules)
    if not _is_last_turn(state, rules, count):
        _land_stacks(state, rules, candidates, count)


@compiled
def _is_last_turn(state: State, rules: Rules, open_count: int) -> bool:
    return bool(open_count == 0 or (rules.deal_limit != OFF and state.deals >= rules.deal_limit))


@compiled
def _land_stacks(state: State, rules: Rules, candidates: int, count: int) -> int:
    """Deal to the `count` listed slots. Returns the mask of those that may now merge."""
    band = rules.last_band
    while rules.first_levels[band] > state.level:
        band -= 1
    stacks = rng.between(state, rules.stacks[2 * band], rules.stacks[2 * band + 1])
    smallest, largest = rules.stack_sizes[2 * band], rules.stack_sizes[2 * band + 1]
    suspects = 0
    for _ in range(max(1, int(stacks * rules.deal_batch_multiplier + 0.5))):
        if count == 0:
            break
        tier = _draw_tier(state, rules, band)
        size = rng.between(state, smallest, largest)
        place = rng.below(state, count)
        slot = roll.front_tier(roll.behind(candidates, place))
        space = room(state, rules, slot)
        coins = state.slots[slot] = roll.pushed(state.slots[slot], tier, min(size, space))
        suspects |= int(roll.front_run(coins) >= rules.merge_threshold) << slot
        filled = int(size >= space)
        candidates = roll.replaced(candidates, place, filled, 0, 0)
        count -= filled
    return suspects


@compiled
def _list_slots_with_room(state: State, rules: Rules) -> tuple[int, int]:
    """Their numbers as the digits of a roll, where the nth takes no loop to find; and how many."""
    listed = count = 0
    for slot in range(state.unlocked):
        has_room = int(roll.behind(state.slots[slot], rules.slot_capacity - 1) == 0)
        listed |= (slot * has_room) << (4 * count)
        count += has_room
    return listed, count


@compiled
def coin_count(state: State) -> int:
    coins = 0
    for slot in range(state.unlocked):
        coins += roll.length(state.slots[slot])
    return coins


@compiled
def _draw_tier(state: State, rules: Rules, band: int) -> int:
    tier = int(rules.tiers[100 * band + rng.below(state, 100)])
    if tier == OPEN_ENDED_TIER and rules.tier_count > OPEN_ENDED_TIER:
        return rng.between(state, OPEN_ENDED_TIER, rules.tier_count)
    return min(tier, int(rules.tier_count))


@compiled
def _resolve(state: State, rules: Rules, suspects: int) -> None:
    """No slot outside `suspects` may hold a mergeable run."""
    while suspects:
        slot = trailing_zeros(suspects)
        depth = roll.mergeable_depth(state.slots[slot], rules.merge_threshold)
        if depth < 0:
            suspects ^= 1 << slot
        else:
            suspects |= _chain(state, rules, slot, depth)


@compiled
def _chain(state: State, rules: Rules, slot: int, depth: int) -> int:
    """Merge the run at `depth` and all that follows from it. Returns the slots that changed."""
    changed, step = 0, 1
    while True:
        changed |= 1 << slot
        tier = roll.front_tier(roll.behind(state.slots[slot], depth))
        minted = int(rules.minted[tier])
        coins = roll.replaced(state.slots[slot], depth, rules.merge_threshold, tier + 1, minted)
        state.slots[slot] = coins
        _count_merge(state, rules, tier, step)
        if not minted:
            return changed
        step += 1
        first = roll.run_start(coins, depth)
        if roll.front_run(roll.behind(coins, first)) >= rules.merge_threshold:
            depth = first
            continue
        if not rules.flying:
            return changed
        target, count = _waiting_slot(state, rules, slot, tier + 1)
        if count == 0:
            return changed
        state.slots[slot] = roll.replaced(coins, depth, count, 0, 0)
        state.slots[target] = roll.pushed(state.slots[target], tier + 1, count)
        slot, depth = target, 0


@compiled
def _count_merge(state: State, rules: Rules, tier: int, step: int) -> None:
    cell = LONGEST_CHAIN * (tier - 1) + step - 1
    state.score += rules.score_multiplier * rules.points[cell]
    state.extra_moves += rules.extra_moves[cell]
    state.merges += 1
    state.best_chain = max(state.best_chain, step)
    state.chains[step - 1] += 1
    if step > 1:  # It was counted as a shorter chain.
        state.chains[step - 2] -= 1
    state.first_merge = state.first_merge or state.deals
    state.merge_turns += state.last_merge != state.deals
    state.last_merge = state.deals
    state.progress += 1
    if state.progress >= rules.level_up_frequency:
        state.progress = 0
        state.level += 1
        at_least = min(SLOT_COUNT, state.unlocked + rules.always_opens)
        state.unlocked = max(at_least, rules.open_slots[min(state.level, LAST_LEVEL)])


@compiled
def _waiting_slot(state: State, rules: Rules, home: int, tier: int) -> tuple[int, int]:
    """The slot to which new coins of `tier` fly, and how many of them; 0 coins if they stay."""
    showing, least = 0, rules.merge_threshold - rules.minted[tier - 1]
    for slot in range(state.unlocked):  # Few slots show that many coins of the tier.
        showing |= int(roll.front(state.slots[slot] ^ tier * roll.ONES, least) == 0) << slot
    showing &= ~(1 << home)
    while showing:
        slot = trailing_zeros(showing)
        showing &= showing - 1
        lacking = rules.merge_threshold - roll.front_run(state.slots[slot])
        if 0 < lacking <= room(state, rules, slot):
            return slot, lacking
    return 0, 0
