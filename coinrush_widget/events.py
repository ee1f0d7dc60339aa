"""What a game's actions return: frozen values, in the order in which things happened."""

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
