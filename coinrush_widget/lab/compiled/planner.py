"""A beam search over the moves that are left before the next deal. It never deals."""

import numpy as np

from ...rush.position import SLOT_COUNT
from . import roll
from .appraisal import Weights, slot_worth, worth
from .bots import open_fronts, sensible_targets
from .engine import DEAL, move, room
from .jit import compiled, trailing_zeros
from .state import STATE, Records, State

DEPTH = 4
WIDTH = 6
MOVE_COST = 0.01  # Of two ways to one position, take the shorter.
SAME_WORTH = 1e-9

LINE = np.dtype(
    [("worth", np.float64), ("parent", np.int64), ("last", np.int64), ("first", np.int64)]
)
"""A line of play: the beam entry that it extends, and its last and first action."""


def scratch() -> tuple[Records, Records]:
    """Room for two generations of the beam, and for one more state to try a merge on."""
    return np.zeros((2, WIDTH + 1), STATE), np.zeros((2, WIDTH), LINE)


@compiled
def plan(state: State, moves_left: int, weights: Weights, beams: Records, lines: Records) -> int:
    """The first action of the best line found; the deal, if none improves on standing still."""
    best_action, best_worth = DEAL, worth(state, weights)
    beams[0, 0] = state
    lines[0, 0].worth, lines[0, 0].first = best_worth, DEAL
    count = 1
    for depth in range(min(DEPTH, moves_left)):
        old, new = depth % 2, 1 - depth % 2
        count = _extend(beams[old], lines[old], count, lines[new], weights)
        if count == 0:
            break
        for rank in range(count):
            line = lines[new, rank]
            beams[new, rank] = beams[old, line.parent]
            move(beams[new, rank], line.last // SLOT_COUNT, line.last % SLOT_COUNT)
        if lines[new, 0].worth - MOVE_COST * (depth + 1) > best_worth:
            best_action = lines[new, 0].first
            best_worth = lines[new, 0].worth - MOVE_COST * (depth + 1)
    return best_action


@compiled
def _extend(beam: Records, lines: Records, count: int, best: Records, weights: Weights) -> int:
    """Fill `best` with the lines that are one move longer, best first. Returns how many."""
    found = 0
    for parent in range(count):
        state, line = beam[parent], lines[parent]
        fronts = open_fronts(state)
        for source in range(state.unlocked):
            targets = sensible_targets(state, fronts, source)
            while targets:
                target = trailing_zeros(targets) >> 2
                targets &= targets - 1
                value = _worth_after(state, line.worth, source, target, weights, beam)
                rank = _rank(best, found, value)
                if rank < WIDTH:
                    found = min(WIDTH, found + 1)
                    for lower in range(found - 1, rank, -1):
                        best[lower] = best[lower - 1]
                    entry, action = best[rank], SLOT_COUNT * source + target
                    entry.worth, entry.parent, entry.last = value, parent, action
                    entry.first = action if line.first == DEAL else line.first
    return found


@compiled
def _rank(best: Records, count: int, value: float) -> int:
    """`WIDTH` if it has no place. Equal worth nearly always means equal moves in another order."""
    rank = count
    while rank > 0 and best[rank - 1].worth < value + SAME_WORTH:
        if best[rank - 1].worth > value - SAME_WORTH:
            return WIDTH
        rank -= 1
    return rank


@compiled
def _worth_after(
    state: State, before: float, source: int, target: int, weights: Weights, beam: Records
) -> float:
    giving, taking = state.slots[source], state.slots[target]
    count = min(roll.front_run(giving), room(state, target))
    taken = roll.pushed(taking, roll.front_tier(giving), count)
    if roll.front_run(taken) >= state.merge_threshold:
        beam[WIDTH] = state
        move(beam[WIDTH], source, target)
        return worth(beam[WIDTH], weights)
    given = roll.behind(giving, count)
    gain = slot_worth(state, taken, weights) + slot_worth(state, given, weights)
    return before + gain - slot_worth(state, taking, weights) - slot_worth(state, giving, weights)
