"""The two halves of training a master: playing itself for samples, and learning from them.

It is temporal-difference learning. A sample is a position's inputs, and as its target the points
that followed: partly as they really came, and partly as the search predicted one deal later.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rush.bots.net import HIDDEN, MAX_INPUTS, ROWS
from . import bots, engine, master, rng
from .jit import compiled, entry_point, numerical, separate
from .master import SearchRecord
from .state import OFF, Records, Rules, State

MAX_GAME_SAMPLES = 4096

SAMPLE = np.dtype(
    [
        ("target", np.float64),
        ("turn", np.int32),
        ("count", np.int32),
        ("inputs", np.int16, MAX_INPUTS),
    ],
    align=True,
)
TURN = np.dtype(
    [
        ("planned", float),
        ("replanned", float),
        ("score", float),
        ("target", float),
        ("is_spoiled", bool),
    ],
    align=True,
)
GAME = np.dtype(
    [
        ("seed", np.uint64),
        ("deal_limit", np.int64),
        ("level", np.int64),
        ("spoiling", float),
        ("score", np.int64),
        ("over", bool),
    ],
    align=True,
)
"""A game to play, from `level` on. `spoiling` is the chance that a turn begins at random."""

Weights = NDArray[np.float32]


@entry_point
def play_itself(
    states: Records,
    book: Records,
    budget: int,
    searches: Records,
    beams: Records,
    games: Records,
    turns: Records,
    samples: Records,
    trace_decay: float,
    discount: float,
) -> int:
    """Play `games`, fill in their results, and write their samples. Returns how many those are.

    A game is stopped when `turns` or `samples` is full, and the net then predicts the rest.
    """
    state, rules, search, count = states[0], book[0], searches[0], 0
    for game in games:
        rules.deal_limit = game.deal_limit
        engine.start(state, rules, game.seed)
        if game.level > 1:
            state.level, state.unlocked = game.level, rules.open_slots[game.level]
        first, length = count, 0
        while not state.over:
            turn = turns[length]
            turn.planned = turn.replanned = master.plan(state, rules, budget, search, beams)
            turn.is_spoiled = False
            if count + 64 > min(len(samples), first + MAX_GAME_SAMPLES) or length == len(turns) - 1:
                break
            luck = rng.output_after(game.seed + np.uint64(state.deals))
            if rng.scaled(luck, 1000) < 1000 * game.spoiling:
                _spoil(state, rules, budget, 1 + int(luck & np.uint64(3)))
                turn.replanned, turn.is_spoiled = (
                    master.plan(state, rules, budget, search, beams),
                    True,
                )
            for step in range(search.length):
                moves = engine.moves_left(state, rules, budget)
                _note(
                    state,
                    rules,
                    master.turn_input(moves, rules.move_limit != OFF, 0),
                    search,
                    samples[count],
                )
                samples[count].turn = ~length
                count += 1
                master.move(state, rules, search.line[step])
            _note(state, rules, master.turn_to_deal(state, rules), search, samples[count])
            samples[count].turn, turn.score = length, state.score
            if rules.show_next_deal:  # The search looked past the deal, and discounted nothing.
                turn.planned = turn.score + discount * (turn.planned - turn.score)
                turn.replanned = turn.score + discount * (turn.replanned - turn.score)
            count, length = count + 1, length + 1
            master.deal(state, rules)
        game.score, game.over = state.score, state.over
        ahead = float(state.score) if state.over else turns[length].planned
        _set_targets(turns[:length], samples[first:count], ahead, trace_decay, discount)
        for sample in samples[first:count]:
            sample.target /= rules.score_multiplier * search.unit
    return count


@compiled
def _spoil(state: State, rules: Rules, budget: int, moves: int) -> None:
    """Make random moves, so that the net also learns the trays that weaker players leave."""
    for _ in range(min(moves, engine.moves_left(state, rules, budget))):
        action = bots.random(state, rules)
        if action != engine.DEAL:
            master.move(state, rules, action)


@separate
def _note(state: State, rules: Rules, turn_input: int, search: SearchRecord, sample: Any) -> None:
    """Write the position's inputs to `sample`, and for now its score as the target."""
    count = master.tray_inputs(state, rules, search)
    for at in range(count):
        sample.inputs[at] = search.inputs[at]
    sizes, ready = (rules.merge_threshold, rules.slot_capacity), 0
    for slot in range(state.unlocked):
        count = master.slot_inputs(state.slots[slot], *sizes, sample.inputs, count)
        ready |= master.ready_runs(state.slots[slot], *sizes, rules.coins_that_fly)
    count = master.ready_inputs(ready, sample.inputs, count)
    sample.inputs[count], sample.count, sample.target = turn_input, count + 1, state.score


@compiled
def _set_targets(
    turns: Records, samples: Records, ahead: float, trace_decay: float, discount: float
) -> None:
    """Give each sample its lambda-return, working back from the final score `ahead`."""
    for index in range(len(turns) - 1, -1, -1):
        turn = turns[index]
        turn.target = turn.score + discount * (ahead - turn.score)
        turn.replanned += trace_decay * (turn.target - turn.replanned)
        # What followed random moves says nothing of the turn as it should have been played.
        ahead = turn.planned if turn.is_spoiled else turn.replanned
    for sample in samples:
        # A position within a turn leads to the plan's end for sure, so it is spared a deal's noise.
        final = turns[sample.turn].target if sample.turn >= 0 else turns[~sample.turn].replanned
        sample.target = final - sample.target


@numerical
def learn(
    samples: Records,
    batches: NDArray[np.int64],
    weights: Weights,
    squares: Weights,
    gradients: Weights,
    rate: float,
    typical: float,
    clip: float,
) -> None:
    """Take one RMSProp step for each row of `batches`, which lists samples.

    `squares` has the running mean of each row's squared gradients. `gradients` is zeroed scratch
    space. `typical` is the usual size of the net's output, which errors are measured against.
    """
    units, is_touched = np.empty(HIDDEN, np.float32), np.zeros(ROWS, np.bool_)
    for batch in batches:
        for number in batch:
            sample = samples[number]
            for unit in range(HIDDEN):
                units[unit] = 0
            for at in range(sample.count):
                row = sample.inputs[at]
                for unit in range(HIDDEN):
                    units[unit] += weights[row, unit]
            z = np.float32(0)
            for unit in range(HIDDEN // 2):
                z += max(units[unit], np.float32(0)) - max(units[HIDDEN // 2 + unit], np.float32(0))
            error = (sample.target - z * abs(z)) / (2 * abs(z) + typical / 2) / typical
            step = np.float32(min(clip, max(-clip, error)))
            for unit in range(HIDDEN):
                signed = step if unit < HIDDEN // 2 else -step
                units[unit] = signed if units[unit] > 0 else np.float32(0)
            for at in range(sample.count):
                row = sample.inputs[at]
                is_touched[row] = True
                for unit in range(HIDDEN):
                    gradients[row, unit] += units[unit]
        for row in range(ROWS):
            if not is_touched[row]:
                continue
            is_touched[row], square = False, np.float32(0)
            for unit in range(HIDDEN):
                square += gradients[row, unit] * gradients[row, unit]
            squares[row] += 0.01 * (square / HIDDEN - squares[row])
            step = np.float32(rate * typical / (np.sqrt(squares[row]) + 1e-6))
            for unit in range(HIDDEN):
                weights[row, unit] += step * gradients[row, unit]
                gradients[row, unit] = 0
