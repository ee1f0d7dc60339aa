"""The master's net: what it sees of a position, and the points still to come that it predicts.

Each fact about a position is an *input*, which selects one row of weights. The rows are summed to
`HIDDEN` units. The first half of those count for the position where they are positive, and the
second half against it, which gives the output `z`. The prediction is `z * abs(z)`: squaring lets
small weights cover scores that differ by orders of magnitude.

All weights are whole numbers, so the compiled twin gets exactly the same values. That twin compiles
the functions that list the inputs, which is why they take only numbers and lists. The inputs are
part of the format of a saved master.
"""

import struct
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..config import MAX_TIERS, GameConfig
from ..position import Position
from ..rules import coins_minted

HIDDEN = 128
MAX_INPUTS = 260
MAX_SCALE = 2**30  # So that no turn's points overflow 64 bits in the twin.

# Where each kind of input begins among the rows.
RUNS = 0
SHAPE = RUNS + 19 * MAX_TIERS * 15
TIER_COUNT = SHAPE + 16 * 8
ROOM = TIER_COUNT + MAX_TIERS * 24
LEVEL = ROOM + 48
PROGRESS = LEVEL + 32
DEALS_LEFT = PROGRESS + 10
MOVES_LEFT = DEALS_LEFT + 16
MOVES_SAVED = MOVES_LEFT + 16
READY = MOVES_SAVED + 13
ROWS = READY + (3 << MAX_TIERS)
ROWS_OF_VERSION_1 = READY
WEIGHT_BYTES = 2 * ROWS * HIDDEN


def slot_inputs(roll: int, threshold: int, capacity: int, inputs: Any, count: int) -> int:
    """Write an open slot's inputs from `inputs[count]` on, and return the new count.

    `roll` has a hex digit for each coin, with the front coin lowest. There is an input for each
    run, and one for the slot's room and number of runs.
    """
    behind = runs = tier_ahead = 0
    while roll >> (4 * behind):
        behind += 1
    room = max(0, capacity - behind)
    while roll:
        tier, length = roll & 15, 0
        while roll & 15 == tier:
            roll >>= 4
            length += 1
        behind -= length
        kind = 18
        if runs < 3:
            fit = 0 if behind == 0 else 1 if behind + threshold <= capacity else 2
            is_linked = tier_ahead == tier - 1 if runs else roll & 15 == tier + 1
            kind = 6 * runs + 2 * fit + int(is_linked)
        inputs[count + runs] = RUNS + (kind * MAX_TIERS + tier - 1) * 15 + length - 1
        runs, tier_ahead = runs + 1, tier
    inputs[count + runs] = SHAPE + 8 * room + min(runs, 7)
    return count + runs + 1


def coins_that_fly(config: GameConfig) -> int:
    """A hex digit for each tier: the most coins that a run may lack and count as *ready*.

    A merge of the tier below would complete a ready run. Tier 1 starts a chain, and may lack two.
    """
    minted = (coins_minted(config, tier - 1) << 4 * tier for tier in range(2, MAX_TIERS + 1))
    return sum(minted, 2 << 4)


def ready_runs(roll: int, threshold: int, capacity: int, lacking: int) -> int:
    """Three masks of the tiers with a ready run: at the front, in the first two runs, anywhere.

    `lacking` comes from `coins_that_fly`. The tray's masks are the union of its slots' masks.
    """
    ready = runs = 0
    while roll:
        tier, length = roll & 15, 0
        while roll & 15 == tier:
            roll >>= 4
            length += 1
        if (
            threshold - length <= lacking >> 4 * tier & 15
            and roll >> 4 * (capacity - threshold) == 0
        ):
            for depth in range(min(runs, 2), 3):
                ready |= 1 << (MAX_TIERS * depth + tier - 1)
        runs += 1
    return ready


def ready_elsewhere(once: int, twice: int, thrice: int, first: int, second: int) -> int:
    """The tray's ready runs outside two slots, from those that at least 1, 2 and 3 slots have."""
    return once & ~(first | second) | twice & ~(first & second) | thrice


def ready_inputs(ready: int, inputs: Any, count: int) -> int:
    """As `slot_inputs`, for the tray's ready runs. They tell how long a chain is set up."""
    for depth in range(3):
        tiers = ready >> (MAX_TIERS * depth) & ((1 << MAX_TIERS) - 1)
        inputs[count + depth] = READY + (depth << MAX_TIERS) + tiers
    return count + 3


def tray_inputs(
    coins: Any, room: int, level: int, progress: int, deals_left: int, inputs: Any, count: int
) -> int:
    """As `slot_inputs`, for the tray. `coins` counts each tier, and -1 means no deal limit."""
    for tier in range(MAX_TIERS):
        if coins[tier]:
            inputs[count] = TIER_COUNT + 24 * tier + min(coins[tier], 12 + coins[tier] // 4, 23)
            count += 1
    inputs[count] = ROOM + min(room, 8 + room // 2, 24 + room // 6, 47)
    inputs[count + 1] = LEVEL + min(level, 31)
    inputs[count + 2] = PROGRESS + progress
    if deals_left < 0:
        return count + 3
    inputs[count + 3] = DEALS_LEFT + min(deals_left, 3 + deals_left // 4, 15)
    return count + 4


def turn_input(moves: int, has_limit: bool, saved: int) -> int:
    """The input for the moves still to make. With none, it tells how many the deal will save."""
    if moves == 0:
        return MOVES_SAVED + saved
    return MOVES_LEFT + min(moves, 15 if has_limit else 4)


def usual_points(config: GameConfig) -> float:
    """A weighted mean of the `points` table, with the merges that good play makes most in front."""
    points, total, weights = config.tables.points.to_list(), 0.0, 0.0
    for tier in range(1, config.tier_count + 1):
        for step in range(1, tier + 1):
            weight = 1 / (step << tier)
            total, weights = total + weight * points[tier - 1][step - 1], weights + weight
    return total / weights


def roll_of(coins: Sequence[int]) -> int:
    """A slot as one integer: a hex digit for each coin, with the front coin lowest."""
    roll = 0
    for tier in coins:
        roll = roll << 4 | tier
    return roll


# In plain Python a row is one big integer, with `_LANE` bits for each unit, so that a single
# addition sums all the units. Each unit wraps around at 16 bits, as the twin's do.
_LANE = 26
_ROW = struct.Struct(f"<{HIDDEN}h")
_ONES = sum(1 << (_LANE * unit) for unit in range(HIDDEN))
_SIGNS = _ONES << 15
_OFFSET = _ONES << 24 | _SIGNS  # Keeps each lane positive, so that none borrows from the next.
_AGAINST = (_ONES >> (_LANE * HIDDEN // 2) << (_LANE * HIDDEN // 2)) * 0x7FFF
_LANE_SUM = (1 << _LANE) - 1


def prediction(units: int) -> int:
    """The points still to come, from the summed rows, in the units that `BaseNet` describes."""
    signs = units & _SIGNS
    positive_parts = units & (signs - (signs >> 15))
    z = (positive_parts ^ _AGAINST) % _LANE_SUM - 0x7FFF * (HIDDEN // 2)
    return z * abs(z)


class BaseNet(ABC):
    """What the search needs of a net. A prediction of `scale` is `unit` score multipliers."""

    scale: int
    unit: int
    _rows: dict[int, int]

    @abstractmethod
    def weights_of(self, index: int) -> Sequence[int]:
        """One input's weights."""

    def row(self, index: int) -> int:
        """One input's weights as one integer, packed on first use."""
        if index not in self._rows:
            weights = self.weights_of(index)
            self._rows[index] = sum(it << (_LANE * unit) for unit, it in enumerate(weights))
        return self._rows[index]

    def slot(self, roll: int, config: GameConfig) -> int:
        """The summed rows of one open slot."""
        inputs = [0] * 16
        count = slot_inputs(roll, config.merge_threshold, config.slot_capacity, inputs, 0)
        return sum(map(self.row, inputs[:count]))

    def ready(self, ready: int) -> int:
        """The summed rows of the tray's ready runs."""
        inputs = [0] * 3
        ready_inputs(ready, inputs, 0)
        return sum(map(self.row, inputs))

    def tray(self, position: Position) -> int:
        """The summed rows of the tray. Adding those of the other inputs gives the units."""
        flat = bytes(tier for coins in position.slots for tier in coins)
        coins = [flat.count(tier) for tier in range(1, MAX_TIERS + 1)]
        room = max(0, position.unlocked * position.config.slot_capacity - len(flat))
        deals_left = -1 if position.deals_left is None else position.deals_left
        inputs = [0] * 16
        count = tray_inputs(coins, room, position.level, position.progress, deals_left, inputs, 0)
        return sum(map(self.row, inputs[:count]), _OFFSET)


@dataclass(frozen=True)
class Net(BaseNet):
    """A net for one set of rules, as rows of little-endian int16. Missing last rows are 0."""

    weights: bytes = field(repr=False)
    scale: int
    unit: int = 1
    _rows: dict[int, int] = field(default_factory=dict, init=False, repr=False, compare=False)

    def weights_of(self, index: int) -> Sequence[int]:
        start = index * _ROW.size
        return _ROW.unpack_from(self.weights, start) if start < len(self.weights) else ()
