"""What an action caused, as frozen dataclasses.

An `index` counts coins from the back of a slot, as it stood at that moment. A game's
`opening_events` and the events of each action are enough to follow the board, up to an `Undone`.
"""

from .rush.events import (
    Configured,
    DealStarted,
    Dealt,
    Event,
    Flew,
    GameOver,
    LeveledUp,
    Merged,
    Moved,
    Shuffled,
    Undone,
    UnlockedChanged,
)

__all__ = [
    "Configured",
    "DealStarted",
    "Dealt",
    "Event",
    "Flew",
    "GameOver",
    "LeveledUp",
    "Merged",
    "Moved",
    "Shuffled",
    "Undone",
    "UnlockedChanged",
]
