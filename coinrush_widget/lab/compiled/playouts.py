"""Whole games, played by a bot: what Python calls to simulate."""

import numpy as np
from numpy.typing import NDArray

from ...rush.position import SLOT_COUNT
from ..feel import LONGEST_CHAIN, TURN_COUNTS
from . import bots, engine, master, planner
from .jit import compiled, entry_point
from .planner import Weights
from .state import Records, Rules, State


@compiled
def begin(states: Records, rules: Rules, seed: np.uint64) -> None:
    """Ready the first state for play. If there is a second, the first becomes its fork."""
    if len(states) == 1:
        engine.start(states[0], rules, seed)
    else:
        states[0] = states[1]
        engine.fork(states[0], rules, seed)


COUNTS = ("score", "level", "deals", "merges", "best_chain", "moves")
RESULT = np.dtype(
    [
        ("seed", np.uint64),
        *((name, np.int64) for name in COUNTS),
        ("over", np.bool_),
        *((name, np.int32) for name in TURN_COUNTS),
        ("chains", np.int32, LONGEST_CHAIN),
    ],
    align=True,
)
CURVE_POINT = np.dtype(
    [("deal", np.int64), ("score", np.int64), ("level", np.int64), ("fill", np.float64)]
)

StopFlag = NDArray[np.bool_]
"""One element, which another thread sets in order to abandon the work."""


@entry_point
def play_simply(
    states: Records,
    book: Records,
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
    state, rules, count = states[0], book[0], 0
    for result in results:
        begin(states, rules, result.seed)
        count = _note_point(state, rules, points, count)
        while state.deals < stopping_deal and not state.over and not stop[0]:
            while engine.moves_left(state, rules, moves_per_deal):
                if not _make_move(
                    state,
                    rules,
                    bots.random(state, rules) if at_random else bots.tidy(state, rules),
                ):
                    break
            engine.deal(state, rules)
            count = _note_point(state, rules, points, count)
        _note_result(state, result)
    return count


@entry_point
def play_with_planner(
    states: Records,
    book: Records,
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
    state, rules, count = states[0], book[0], 0
    for result in results:
        begin(states, rules, result.seed)
        count = _note_point(state, rules, points, count)
        while state.deals < stopping_deal and not state.over and not stop[0]:
            while engine.moves_left(state, rules, moves_per_deal):
                moves_left = engine.moves_left(state, rules, moves_per_deal)
                if not _make_move(
                    state, rules, planner.plan(state, rules, moves_left, weights, beams, lines)
                ):
                    break
            engine.deal(state, rules)
            count = _note_point(state, rules, points, count)
        _note_result(state, result)
    return count


@entry_point
def play_with_master(
    states: Records,
    book: Records,
    moves_per_deal: int,
    stopping_deal: int,
    results: Records,
    points: Records,
    stop: StopFlag,
    searches: Records,
    beams: Records,
) -> int:
    """As `play_simply`. The master plans again before each move, as its plain version must."""
    state, rules, search, count = states[0], book[0], searches[0], 0
    for result in results:
        begin(states, rules, result.seed)
        count = _note_point(state, rules, points, count)
        while state.deals < stopping_deal and not state.over and not stop[0]:
            while engine.moves_left(state, rules, moves_per_deal):
                master.plan(state, rules, moves_per_deal, search, beams)
                if search.length == 0:
                    break
                master.move(state, rules, search.line[0])
            master.deal(state, rules)
            count = _note_point(state, rules, points, count)
        _note_result(state, result)
    return count


@entry_point
def planned_action(
    states: Records,
    book: Records,
    moves_left: int,
    weights: Weights,
    beams: Records,
    lines: Records,
) -> int:
    return planner.plan(states[0], book[0], moves_left, weights, beams, lines)


@entry_point
def note_progress(
    states: Records,
    book: Records,
    games: NDArray[np.int64],
    results: Records,
    curves: Records,
    first_deal: int,
) -> None:
    """For games that are played from outside. `curves` has a zeroed row for each result."""
    for index, game in enumerate(games):
        state = states[index]
        _note_result(state, results[game])
        if curves.shape[1]:
            point = curves[game, state.deals - first_deal]
            if point.level == 0 or state.over:
                _fill_point(state, book[0], point)


@compiled
def _make_move(state: State, rules: Rules, action: int) -> bool:
    if action == engine.DEAL:
        return False
    engine.move(state, rules, action // SLOT_COUNT, action % SLOT_COUNT)
    return True


@compiled
def _note_point(state: State, rules: Rules, points: Records, count: int) -> int:
    if len(points) == 0:
        return count
    if state.over:  # The deal that ends a game isn't counted, but the last turn's points are.
        count -= 1
    _fill_point(state, rules, points[count])
    return count + 1


@compiled
def _fill_point(state: State, rules: Rules, point: State) -> None:
    point.deal, point.score, point.level = state.deals, state.score, state.level
    point.fill = engine.coin_count(state) / (state.unlocked * rules.slot_capacity)


@compiled
def _note_result(state: State, result: State) -> None:
    result.score, result.level, result.deals = state.score, state.level, state.deals
    result.merges, result.best_chain, result.moves = state.merges, state.best_chain, state.moves
    result.over, result.first_merge = state.over, state.first_merge
    result.merge_turns, result.crowded_turns = state.merge_turns, state.crowded_turns
    for length in range(LONGEST_CHAIN):
        result.chains[length] = state.chains[length]
