"""Everything that one moment of a game consists of."""

from __future__ import annotations

from dataclasses import dataclass

from ..core.rng import SplitMix64
from .config import SLOT_COUNT as SLOT_COUNT
from .config import GameConfig


@dataclass
class Position:
    """The rules change a position in place, so `Game` hands them a copy."""

    config: GameConfig
    rng: SplitMix64
    slots: list[list[int]]
    unlocked: int
    score: int = 0
    level: int = 1
    progress: int = 0
    merges: int = 0
    deals: int = 0
    moves: int = 0
    turn_moves: int = 0  # Since the last deal.
    extra_moves: int = 0  # Saved or refunded, for this turn.
    best_chain: int = 0
    highest_tier: int = 0
    over: bool = False
    fork_seed: int | None = None
    is_fork_pending: bool = False  # The fork's seed takes over after the deal that was shown.

    def copy(self) -> Position:
        twin = Position(**vars(self))
        twin.rng = SplitMix64(self.rng.state)
        twin.slots = [coins.copy() for coins in self.slots]
        return twin

    @property
    def moves_left(self) -> int | None:
        limit = self.config.move_limit
        return None if limit is None else max(0, limit + self.extra_moves - self.turn_moves)

    @property
    def deals_left(self) -> int | None:
        limit = self.config.deal_limit
        return None if limit is None else max(0, limit - self.deals)

    def moves_allowed(self, budget: int) -> int:
        """The moves left to a bot. A budget below the move limit is a cap; any other means all."""
        limit = self.config.move_limit
        if self.over:
            return 0
        if limit is not None and budget >= limit:
            return self.moves_left or 0
        return max(0, budget - self.turn_moves)

    def room(self, slot: int) -> int:
        return max(0, self.config.slot_capacity - len(self.slots[slot]))

    def slots_with_room(self) -> list[int]:
        capacity, slots = self.config.slot_capacity, self.slots
        return [slot for slot in range(self.unlocked) if len(slots[slot]) < capacity]

    def front_run(self, slot: int) -> int:
        """How many equal coins stand at the front of `slot`."""
        coins = self.slots[slot]
        return len(run_around(coins, len(coins) - 1)) if coins else 0


def run_around(coins: list[int], index: int) -> range:
    """The indices of the run of equal tiers that holds `coins[index]`."""
    start, stop = index, index + 1
    while start > 0 and coins[start - 1] == coins[index]:
        start -= 1
    while stop < len(coins) and coins[stop] == coins[index]:
        stop += 1
    return range(start, stop)
