"""The master's search of `rush/bots/search.py`, compiled. It finds the very same lines."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...rush.bots import net
from ...rush.bots.net import HIDDEN, MAX_INPUTS, ROWS
from ...rush.bots.search import MAX_DEPTH, MAX_WIDTH
from ...rush.config import MAX_TIERS
from ...rush.position import SLOT_COUNT
from . import engine, roll
from .jit import compiled, entry_point, separate, trailing_zeros
from .lanes import Units, load, output, store
from .state import OFF, STATE, Records, State

_MEMO_BITS = 11
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)

SEARCH = np.dtype(
    [
        ("weights", np.int16, ROWS * HIDDEN),
        # A cache of slots' summed rows, since a search meets the same slots often.
        ("memo_units", np.int16, HIDDEN << _MEMO_BITS),
        ("held", np.int16, SLOT_COUNT * HIDDEN),  # Those of the position that is being extended.
        ("memo_rolls", np.int64, 1 << _MEMO_BITS),
        ("scale", np.int64),
        ("width", np.int64),
        ("budget", np.int64),
        ("first_score", np.int64),
        # The children found so far at this depth, best first.
        ("found", np.int64),
        ("values", np.int64, MAX_WIDTH),
        # For each depth and child: the parent's place in the beam times `DEAL`, plus the move.
        ("steps", np.int64, MAX_DEPTH * MAX_WIDTH),
        # The result.
        ("line", np.int64, MAX_DEPTH),
        ("length", np.int64),
        ("coins", np.int64, MAX_TIERS),
        ("inputs", np.int16, MAX_INPUTS),
    ],
    align=True,
)
Search: TypeAlias = Any
"""One record of dtype `SEARCH`."""

slot_inputs = compiled(net.slot_inputs)
turn_input = compiled(net.turn_input)
_tray_inputs = compiled(net.tray_inputs)


def scratch(trained: net.Net, width: int) -> tuple[Records, Records]:
    """A search's record, and room for two generations of its beam and one trial state.

    They serve one thread and one set of rules.
    """
    memory = np.zeros(SEARCH.itemsize + 64, np.uint8)
    searches = memory[-memory.ctypes.data % 64 :][: SEARCH.itemsize].view(SEARCH)  # A cache line.
    searches["weights"] = np.frombuffer(trained.weights, "<i2")
    searches["memo_rolls"], searches["scale"], searches["width"] = -1, trained.scale, width
    return searches, np.zeros(2 * width + 1, STATE)


@entry_point
def plan_futures(
    states: Records,
    budget: int,
    searches: Records,
    beams: Records,
    seeds: NDArray[np.uint64],
    values: NDArray[np.float64],
) -> None:
    """For each seed, fork the second state, deal, and value the best turn that follows.

    With no seeds, plan the second state's own turn, and give its value. The first state is scratch.
    """
    for future in range(len(values)):
        states[0] = states[1]
        if len(seeds):
            engine.fork(states[0], seeds[future])
            deal(states[0])
        values[future] = plan(states[0], budget, searches[0], beams)


@separate
def plan(state: State, budget: int, search: Search, beams: Records) -> float:
    """Put the best line in `search.line`, and return the final score that it predicts."""
    width = search.width
    search.budget, search.first_score = budget, state.score
    beams[0] = state
    best_value, best_depth, best_place = _value_of_dealing(beams, 0, search), 0, 0
    first, count = 0, 1
    for depth in range(MAX_DEPTH):
        search.found = 0
        for place in range(count):
            _extend(beams, first + place, place, depth, search)
        parents, first, count = first, width - first, search.found
        if count == 0:
            break
        for place in range(count):
            parent, action = divmod(search.steps[depth * MAX_WIDTH + place], engine.DEAL)
            beams[first + place] = beams[parents + parent]
            move(beams[first + place], action)
            value = _value_of_dealing(beams, first + place, search)
            if value > best_value:
                best_value, best_depth, best_place = value, depth + 1, place
    search.length = best_depth
    for depth in range(best_depth - 1, -1, -1):
        step = search.steps[depth * MAX_WIDTH + best_place]
        best_place, search.line[depth] = step // engine.DEAL, step % engine.DEAL
    return float(state.score + best_value / search.scale * state.score_multiplier)


@compiled
def _extend(beams: Records, index: int, place: int, depth: int, search: Search) -> None:
    state, trial = beams[index], len(beams) - 1
    moves = engine.moves_left(state, search.budget)
    if moves == 0 or state.over:
        return
    units = _tray(state, turn_input(moves - 1, state.move_limit != OFF, 0), search)
    empty = 0
    for slot in range(state.unlocked):
        held = _slot(state, state.slots[slot], search)
        store(search.held, slot, held)
        units = units + held
        empty |= int(state.slots[slot] == 0) << slot
    points, with_room = _points(state, search), engine.slots_with_room(state)
    for source in range(state.unlocked):
        giving = state.slots[source]
        tier, run = roll.front_tier(giving), roll.front_run(giving)
        skipped = empty & (empty - 1) if roll.behind(giving, run) else empty
        targets = engine.targets(state, with_room, source) & ~skipped
        without = units - load(search.held, source)
        after_whole_run = without + _slot(state, roll.behind(giving, run), search)
        while targets:
            target = trailing_zeros(targets)
            targets &= targets - 1
            count = min(run, engine.room(state, target))
            taken = roll.pushed(state.slots[target], tier, count)
            if roll.front_run(taken) >= state.merge_threshold:
                beams[trial] = state
                move(beams[trial], SLOT_COUNT * source + target)
                value = _value(beams[trial], _turn_to_play(beams[trial], search), search)
            else:
                rest = after_whole_run
                if count < run:
                    rest = without + _slot(state, roll.behind(giving, count), search)
                rest = rest - load(search.held, target)
                value = points + _prediction(rest + _slot(state, taken, search))
            if search.found < search.width or value > search.values[search.found - 1]:
                _insert(search, depth, value, engine.DEAL * place + SLOT_COUNT * source + target)


@compiled
def _insert(search: Search, depth: int, value: int, step: int) -> None:
    place, steps = search.found, depth * MAX_WIDTH
    while place > 0 and search.values[place - 1] <= value:
        if search.values[place - 1] == value:
            return
        place -= 1
    search.found = min(search.width, search.found + 1)
    for lower in range(search.found - 1, place, -1):
        search.values[lower] = search.values[lower - 1]
        search.steps[steps + lower] = search.steps[steps + lower - 1]
    search.values[place], search.steps[steps + place] = value, step


@compiled
def _value_of_dealing(beams: Records, index: int, search: Search) -> int:
    state, trial = beams[index], len(beams) - 1
    is_last_turn = state.deal_limit != OFF and state.deals >= state.deal_limit
    if state.over or is_last_turn or engine.slots_with_room(state) == 0:
        return _points(state, search)
    if state.show_next_deal:
        beams[trial] = state
        deal(beams[trial])
        return _value(beams[trial], _turn_to_play(beams[trial], search), search)
    return _value(state, turn_to_deal(state), search)


@separate
def _value(state: State, turn: int, search: Search) -> int:
    units = _tray(state, turn, search)
    for slot in range(state.unlocked):
        units = units + _slot(state, state.slots[slot], search)
    return _points(state, search) + _prediction(units)


@compiled
def _turn_to_play(state: State, search: Search) -> int:
    return turn_input(engine.moves_left(state, search.budget), state.move_limit != OFF, 0)


@compiled
def turn_to_deal(state: State) -> int:
    """The input that says that the next thing to happen is a deal."""
    return turn_input(0, True, engine.moves_saved(state))


@compiled
def _points(state: State, search: Search) -> int:
    return int((state.score - search.first_score) // state.score_multiplier * search.scale)


@compiled
def _prediction(units: Units) -> int:
    z = output(units)
    return z * abs(z)


@compiled
def _tray(state: State, turn: int, search: Search) -> Units:
    units = load(search.weights, turn)
    for at in range(tray_inputs(state, search)):
        units = units + load(search.weights, search.inputs[at])
    return units


@separate
def tray_inputs(state: State, search: Search) -> int:
    """Write the tray's inputs to `search.inputs`, and return their count."""
    for tier in range(MAX_TIERS):
        search.coins[tier] = 0
    room = state.unlocked * state.slot_capacity
    for slot in range(state.unlocked):
        coins = state.slots[slot]
        while coins:
            run = roll.front_run(coins)
            search.coins[roll.front_tier(coins) - 1] += run
            room -= run
            coins = roll.behind(coins, run)
    deals_left = -1 if state.deal_limit == OFF else max(0, state.deal_limit - state.deals)
    counts = max(0, room), state.level, state.progress, deals_left
    return _tray_inputs(search.coins, *counts, search.inputs, 0)


@compiled
def _slot(state: State, coins: int, search: Search) -> Units:
    index = np.int64((np.uint64(coins) * _SCRAMBLE) >> np.uint64(64 - _MEMO_BITS))
    if search.memo_rolls[index] != coins:
        _remember_slot(state, coins, index, search)
    return load(search.memo_units, int(index))


@separate
def _remember_slot(state: State, coins: int, index: Any, search: Search) -> None:
    count = slot_inputs(coins, state.merge_threshold, state.slot_capacity, search.inputs, 0)
    units = load(search.weights, search.inputs[0])
    for at in range(1, count):
        units = units + load(search.weights, search.inputs[at])
    search.memo_rolls[index] = coins
    store(search.memo_units, index, units)


@separate
def move(state: State, action: int) -> None:
    engine.move(state, action // SLOT_COUNT, action % SLOT_COUNT)


@separate
def deal(state: State) -> None:
    engine.deal(state)
