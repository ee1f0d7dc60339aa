"""Whole games, played by a bot: what Python calls to simulate."""

import numpy as np
from numpy.typing import NDArray

from ...rush.position import SLOT_COUNT
from . import bots, engine, forks, planner, roll
from .appraisal import Weights
from .jit import compiled, entry_point
from .state import Records, State

COUNTS = ("score", "level", "deals", "merges", "best_chain", "moves")
RESULT = np.dtype(
    [("seed", np.uint64), *((name, np.int64) for name in COUNTS), ("over", np.bool_)], align=True
)
CURVE_POINT = np.dtype(
    [("deal", np.int64), ("score", np.int64), ("level", np.int64), ("fill", np.float64)]
)

StopFlag = NDArray[np.bool_]
"""One element, which another thread sets in order to abandon the work."""


@entry_point
def play_simply(
    states: Records,
    moves_per_deal: int,
    stopping_deal: int,
    results: Records,
    points: Records,
    stop: StopFlag,
    at_random: bool,
) -> int:
    """Play a game for each seed in `results`, with the random or the tidy bot, and fill it in.

    Unless `points` is empty, it takes every game's curve. Returns the number of points.
    """
    state, count = states[0], 0
    for result in results:
        forks.begin(states, result.seed)
        count = _note_point(state, points, count)
        while state.deals < stopping_deal and not state.over and not stop[0]:
            for _ in range(engine.moves_left(state, moves_per_deal)):
                if not _make_move(state, bots.random(state) if at_random else bots.tidy(state)):
                    break
            engine.deal(state)
            count = _note_point(state, points, count)
        _note_result(state, result)
    return count


@entry_point
def play_with_planner(
    states: Records,
    moves_per_deal: int,
    stopping_deal: int,
    results: Records,
    points: Records,
    stop: StopFlag,
    weights: Weights,
    beams: Records,
    lines: Records,
) -> int:
    """As `play_simply`. It stands apart so that only those who use it wait for it to compile."""
    state, count = states[0], 0
    for result in results:
        forks.begin(states, result.seed)
        count = _note_point(state, points, count)
        while state.deals < stopping_deal and not state.over and not stop[0]:
            for moves_left in range(engine.moves_left(state, moves_per_deal), 0, -1):
                if not _make_move(state, planner.plan(state, moves_left, weights, beams, lines)):
                    break
            engine.deal(state)
            count = _note_point(state, points, count)
        _note_result(state, result)
    return count


@entry_point
def planned_action(
    states: Records, moves_left: int, weights: Weights, beams: Records, lines: Records
) -> int:
    return planner.plan(states[0], moves_left, weights, beams, lines)


@compiled
def _make_move(state: State, action: int) -> bool:
    if action == engine.DEAL:
        return False
    engine.move(state, action // SLOT_COUNT, action % SLOT_COUNT)
    return True


@compiled
def _note_point(state: State, points: Records, count: int) -> int:
    if len(points) == 0:
        return count
    if state.over:  # The deal that ends a game isn't counted, but the last turn's points are.
        count -= 1
    coins = 0
    for slot in range(state.unlocked):
        coins += roll.length(state.slots[slot])
    point = points[count]
    point.deal, point.score, point.level = state.deals, state.score, state.level
    point.fill = coins / (state.unlocked * state.slot_capacity)
    return count + 1


@compiled
def _note_result(state: State, result: State) -> None:
    result.score, result.level, result.deals = state.score, state.level, state.deals
    result.merges, result.best_chain, result.moves = state.merges, state.best_chain, state.moves
    result.over = state.over
