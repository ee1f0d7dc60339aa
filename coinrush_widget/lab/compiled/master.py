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
from .folding import weights_of
from .jit import compiled, entry_point, separate, trailing_zeros
from .lanes import Units, load, output, store
from .state import OFF, STATE, Records, Rules, State

_MEMO_BITS = 11
NO_KEY = -(2**63)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)

SEARCH = np.dtype(
    [
        ("weights", np.int16, ROWS * HIDDEN),
        # A cache of slots' summed rows, since a search meets the same slots often.
        ("memo_units", np.int16, HIDDEN << _MEMO_BITS),
        ("held", np.int16, SLOT_COUNT * HIDDEN),  # Those of the position that is being extended.
        ("memo_keys", np.int64, 1 << _MEMO_BITS),  # A slot's roll, or `~ready` for those inputs.
        ("memo_ready", np.int64, 1 << _MEMO_BITS),
        ("held_ready", np.int64, SLOT_COUNT),
        ("scale", np.int64),
        ("unit", np.int64),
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
SearchRecord: TypeAlias = Any
"""One record of dtype `SEARCH`."""

slot_inputs = compiled(net.slot_inputs)
ready_runs = compiled(net.ready_runs)
ready_inputs = compiled(net.ready_inputs)
ready_elsewhere = compiled(net.ready_elsewhere)
turn_input = compiled(net.turn_input)
_tray_inputs = compiled(net.tray_inputs)


def scratch(trained: net.BaseNet, width: int) -> tuple[Records, Records]:
    """A search's record, and room for two generations of its beam and one trial state.

    They serve one thread and one set of rules.
    """
    memory = np.zeros(SEARCH.itemsize + 64, np.uint8)
    searches = memory[-memory.ctypes.data % 64 :][: SEARCH.itemsize].view(SEARCH)  # A cache line.
    searches["width"] = width
    install(trained, searches)
    return searches, np.zeros(2 * width + 1, STATE)


def install(trained: net.BaseNet, searches: Records) -> None:
    """Make a search's record use the net `trained`."""
    weights = weights_of(trained)
    searches["weights"][0, : len(weights)] = weights
    searches["memo_keys"], searches["scale"], searches["unit"] = NO_KEY, trained.scale, trained.unit


@entry_point
def plan_futures(
    states: Records,
    book: Records,
    budget: int,
    searches: Records,
    beams: Records,
    seeds: NDArray[np.uint64],
    values: NDArray[np.float64],
) -> None:
    """For each seed, fork the second state, deal, and value the best turn that follows.

    With no seeds, plan the second state's own turn, and give its value. The first state is scratch.
    """
    rules = book[0]
    for future in range(len(values)):
        states[0] = states[1]
        if len(seeds):
            engine.fork(states[0], rules, seeds[future])
            deal(states[0], rules)
        values[future] = plan(states[0], rules, budget, searches[0], beams)


@separate
def plan(state: State, rules: Rules, budget: int, search: SearchRecord, beams: Records) -> float:
    """Put the best line in `search.line`, and return its value: the score plus the points ahead."""
    width = search.width
    search.budget, search.first_score = budget, state.score
    beams[0] = state
    best_value, best_depth, best_place = _value_of_dealing(beams, rules, 0, search), 0, 0
    first, count = 0, 1
    for depth in range(MAX_DEPTH):
        search.found = 0
        for place in range(count):
            _extend(beams, rules, first + place, place, depth, search)
        parents, first, count = first, width - first, search.found
        if count == 0:
            break
        for place in range(count):
            parent, action = divmod(search.steps[depth * MAX_WIDTH + place], engine.DEAL)
            beams[first + place] = beams[parents + parent]
            move(beams[first + place], rules, action)
            value = _value_of_dealing(beams, rules, first + place, search)
            if value > best_value:
                best_value, best_depth, best_place = value, depth + 1, place
    search.length = best_depth
    for depth in range(best_depth - 1, -1, -1):
        step = search.steps[depth * MAX_WIDTH + best_place]
        best_place, search.line[depth] = step // engine.DEAL, step % engine.DEAL
    return float(state.score + best_value / search.scale * search.unit * rules.score_multiplier)


@compiled
def _extend(
    beams: Records, rules: Rules, index: int, place: int, depth: int, search: SearchRecord
) -> None:
    state, trial = beams[index], len(beams) - 1
    moves = engine.moves_left(state, rules, search.budget)
    if moves == 0 or state.over:
        return
    units = _tray(state, rules, turn_input(moves - 1, rules.move_limit != OFF, 0), search)
    empty = once = twice = thrice = 0
    for slot in range(state.unlocked):
        held, ready = _recall(rules, state.slots[slot], search)
        once, twice, thrice = once | ready, twice | once & ready, thrice | twice & ready
        search.held_ready[slot] = ready
        store(search.held, slot, held)
        units = units + held
        empty |= int(state.slots[slot] == 0) << slot
    points, with_room = _points(state, rules, search), engine.slots_with_room(state, rules)
    for source in range(state.unlocked):
        giving = state.slots[source]
        tier, run = roll.front_tier(giving), roll.front_run(giving)
        skipped = empty & (empty - 1) if roll.behind(giving, run) else empty
        targets = engine.targets(state, rules, with_room, source) & ~skipped
        without = units - load(search.held, source)
        left, ready_after_whole_run = _recall(rules, roll.behind(giving, run), search)
        after_whole_run = without + left
        while targets:
            target = trailing_zeros(targets)
            targets &= targets - 1
            count = min(run, engine.room(state, rules, target))
            taken = roll.pushed(state.slots[target], tier, count)
            if roll.front_run(taken) >= rules.merge_threshold:
                beams[trial] = state
                move(beams[trial], rules, SLOT_COUNT * source + target)
                value = _value(
                    beams[trial], rules, _turn_to_play(beams[trial], rules, search), search
                )
            else:
                rest, ready = after_whole_run, ready_after_whole_run
                if count < run:
                    left, ready = _recall(rules, roll.behind(giving, count), search)
                    rest = without + left
                grown, ready_there = _recall(rules, taken, search)
                rest = rest - load(search.held, target) + grown
                changed = search.held_ready[source], search.held_ready[target]
                ready |= ready_there | ready_elsewhere(once, twice, thrice, *changed)
                value = points + _prediction(rest + _recall(rules, ~ready, search)[0])
            if search.found < search.width or value > search.values[search.found - 1]:
                _insert(search, depth, value, engine.DEAL * place + SLOT_COUNT * source + target)


@compiled
def _insert(search: SearchRecord, depth: int, value: int, step: int) -> None:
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
def _value_of_dealing(beams: Records, rules: Rules, index: int, search: SearchRecord) -> int:
    state, trial = beams[index], len(beams) - 1
    is_last_turn = rules.deal_limit != OFF and state.deals >= rules.deal_limit
    if state.over or is_last_turn or engine.slots_with_room(state, rules) == 0:
        return _points(state, rules, search)
    if rules.show_next_deal:
        beams[trial] = state
        deal(beams[trial], rules)
        return _value(beams[trial], rules, _turn_to_play(beams[trial], rules, search), search)
    return _value(state, rules, turn_to_deal(state, rules), search)


@separate
def _value(state: State, rules: Rules, turn: int, search: SearchRecord) -> int:
    units, ready = _tray(state, rules, turn, search), 0
    for slot in range(state.unlocked):
        held, ready_there = _recall(rules, state.slots[slot], search)
        units, ready = units + held, ready | ready_there
    units = units + _recall(rules, ~ready, search)[0]
    return _points(state, rules, search) + _prediction(units)


@compiled
def _turn_to_play(state: State, rules: Rules, search: SearchRecord) -> int:
    return turn_input(engine.moves_left(state, rules, search.budget), rules.move_limit != OFF, 0)


@compiled
def turn_to_deal(state: State, rules: Rules) -> int:
    """The input that says that the next thing to happen is a deal."""
    return turn_input(0, True, engine.moves_saved(state, rules))


@compiled
def _points(state: State, rules: Rules, search: SearchRecord) -> int:
    gained = (state.score - search.first_score) // rules.score_multiplier
    return int(gained * search.scale // search.unit)


@compiled
def _prediction(units: Units) -> int:
    z = output(units)
    return z * abs(z)


@compiled
def _tray(state: State, rules: Rules, turn: int, search: SearchRecord) -> Units:
    units = load(search.weights, turn)
    for at in range(tray_inputs(state, rules, search)):
        units = units + load(search.weights, search.inputs[at])
    return units


@separate
def tray_inputs(state: State, rules: Rules, search: SearchRecord) -> int:
    """Write the tray's inputs to `search.inputs`, and return their count."""
    for tier in range(MAX_TIERS):
        search.coins[tier] = 0
    room = state.unlocked * rules.slot_capacity
    for slot in range(state.unlocked):
        coins = state.slots[slot]
        while coins:
            run = roll.front_run(coins)
            search.coins[roll.front_tier(coins) - 1] += run
            room -= run
            coins = roll.behind(coins, run)
    deals_left = -1 if rules.deal_limit == OFF else max(0, rules.deal_limit - state.deals)
    counts = max(0, room), state.level, state.progress, deals_left
    return _tray_inputs(search.coins, *counts, search.inputs, 0)


@compiled
def _recall(rules: Rules, key: int, search: SearchRecord) -> tuple[Units, int]:
    """A slot's summed rows and its `ready_runs`; or for the key `~ready`, those inputs' rows."""
    index = np.int64((np.uint64(key) * _SCRAMBLE) >> np.uint64(64 - _MEMO_BITS))
    if search.memo_keys[index] != key:
        _remember(rules, key, index, search)
    return load(search.memo_units, int(index)), search.memo_ready[index]


@separate
def _remember(rules: Rules, key: int, index: Any, search: SearchRecord) -> None:
    if key < 0:
        count = ready_inputs(~key, search.inputs, 0)
    else:
        sizes = rules.merge_threshold, rules.slot_capacity
        count = slot_inputs(key, *sizes, search.inputs, 0)
        search.memo_ready[index] = ready_runs(key, *sizes, rules.coins_that_fly)
    units = load(search.weights, search.inputs[0])
    for at in range(1, count):
        units = units + load(search.weights, search.inputs[at])
    search.memo_keys[index] = key
    store(search.memo_units, index, units)


@separate
def move(state: State, rules: Rules, action: int) -> None:
    engine.move(state, rules, action // SLOT_COUNT, action % SLOT_COUNT)


@separate
def deal(state: State, rules: Rules) -> None:
    engine.deal(state, rules)
