"""Counters for how a game feels: first merge, chains, merging turns and crowded turns.

A turn is a deal and the moves that follow it. The compiled engine keeps the same counters.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..rush.config import MAX_TIERS
from ..rush.events import DealStarted, Event, Merged
from ..rush.position import Position
from ..rush.timeline import Timeline

LONGEST_CHAIN = MAX_TIERS
"""Each step of a chain merges a higher tier."""

CHAIN_COLUMNS = [f"chains_of_{length}" for length in range(1, LONGEST_CHAIN + 1)]
CROWDED_PERCENT = 80
TURN_COUNTS = ("first_merge", "merge_turns", "crowded_turns")


@dataclass
class Feel:
    """The counters of one game on the readable engine."""

    first_merge: int = 0
    last_merge: int = 0
    merge_turns: int = 0
    crowded_turns: int = 0
    chains: list[int] = field(default_factory=lambda: [0] * LONGEST_CHAIN)

    @classmethod
    def of(cls, timeline: Timeline) -> "Feel":
        """Count a whole game by replaying it."""
        feel = cls()
        feel.note(timeline.opening_events, timeline.position_after(0))
        for step in timeline.replay():
            feel.note(step.events, step.position)
        return feel

    def note(self, events: Sequence[Event], after: Position) -> None:
        """Count the events of one action."""
        for step in (event.step for event in events if isinstance(event, Merged)):
            self.chains[step - 1] += 1
            if step > 1:  # The previous step counted this chain as one shorter.
                self.chains[step - 2] -= 1
            self.first_merge = self.first_merge or after.deals
            self.merge_turns += self.last_merge != after.deals
            self.last_merge = after.deals
        if any(isinstance(event, DealStarted) for event in events):
            places = after.unlocked * after.config.slot_capacity
            self.crowded_turns += 100 * sum(map(len, after.slots)) >= CROWDED_PERCENT * places
