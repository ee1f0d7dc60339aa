"""Many games, an action at a time: what the vector environment calls. Nothing is checked here."""

import numpy as np
from numpy.typing import NDArray

from ...rush.position import SLOT_COUNT
from . import engine, rng, roll
from .jit import compiled, entry_point
from .lanes import ROW, write_bits, write_digits
from .state import Records, State

ACTION_COUNT = engine.DEAL + 1
NEXT_SEED_SALT = 0xE915_0DE5_E915_0DE5

_SALT = np.uint64(NEXT_SEED_SALT)

Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]


@entry_point
def start(
    states: Records, book: Records, chosen: Flags, seeds: NDArray[np.uint64], seeded: Flags
) -> None:
    """Begin the chosen games: from `seeds` where `seeded`, and else from their last seed."""
    for game in range(len(states)):
        if chosen[game]:
            state = states[game]
            engine.start(state, book[0], seeds[game] if seeded[game] else _next_seed(state))


@entry_point
def fork(states: Records, book: Records, seeds: NDArray[np.uint64]) -> None:
    for game in range(len(states)):
        engine.fork(states[game], book[0], seeds[game])


@entry_point
def step(
    states: Records,
    book: Records,
    ended: Flags,
    actions: Numbers,
    moves_per_deal: int,
    stopping_deal: int,
    rewards: NDArray[np.float64],
    flags: Flags,
) -> None:
    """Act in each game, or begin the next if it had ended. The last two arguments come zeroed."""
    rules, terminated, truncated, masked = book[0], flags[0], flags[1], flags[2]
    for game in range(len(states)):
        state, action = states[game], actions[game]
        if ended[game]:
            engine.start(state, rules, _next_seed(state))
            ended[game] = False
            continue
        score = state.score
        if action == engine.DEAL or engine.moves_left(state, rules, moves_per_deal) == 0:
            masked[game] = action != engine.DEAL
            engine.deal(state, rules)
            terminated[game], truncated[game] = state.over, state.deals == stopping_deal
            ended[game] = terminated[game] or truncated[game]
        else:
            source, target = action // SLOT_COUNT, action % SLOT_COUNT
            if (
                engine.targets(state, rules, engine.slots_with_room(state, rules), source) >> target
                & 1
            ):
                engine.move(state, rules, source, target)
            else:
                masked[game] = True
                state.turn_moves += 1  # The move is wasted, so it can't be saved either.
        rewards[game] = state.score - score


@entry_point
def observe(
    states: Records,
    book: Records,
    moves_per_deal: int,
    last_level: int,
    slots: NDArray[np.int8],
    masks: NDArray[np.int8],
    counters: Numbers,
) -> None:
    """Fill in the flat `slots`, which has a spare byte, the flat `masks`, and six `counters`."""
    rules = book[0]
    for game in range(len(states)):
        state = states[game]
        moves_left = (
            moves_per_deal if state.over else engine.moves_left(state, rules, moves_per_deal)
        )
        with_room = engine.slots_with_room(state, rules) * (moves_left > 0) * (not state.over)
        tray_start, mask_start = game * SLOT_COUNT * ROW, game * ACTION_COUNT
        for slot in range(SLOT_COUNT):
            write_digits(slots, tray_start + ROW * slot, state.slots[slot])
            write_bits(
                masks, mask_start + ROW * slot, engine.targets(state, rules, with_room, slot)
            )
        masks[mask_start + engine.DEAL] = 1
        counters[0, game] = state.unlocked
        counters[1, game] = min(state.level, last_level)
        counters[2, game] = state.progress
        counters[3, game] = state.score
        counters[4, game] = state.deals
        counters[5, game] = moves_left


@entry_point
def observe_next_deal(
    states: Records, book: Records, scratch: Records, coins: NDArray[np.int8]
) -> None:
    """Fill in the flat `coins`, which has a spare byte, with what a deal would add to each slot."""
    dealt = scratch[0]
    for game in range(len(states)):
        state = scratch[0] = states[game]
        engine.land_next_deal(dealt, book[0])
        for slot in range(SLOT_COUNT):
            count = roll.length(dealt.slots[slot]) - roll.length(state.slots[slot])
            start = ROW * (game * SLOT_COUNT + slot)
            write_digits(coins, start, roll.front(dealt.slots[slot], count))


@compiled
def _next_seed(state: State) -> np.uint64:
    return rng.output_after(state.seed ^ _SALT)
