"""Ready-made configs that play very differently, and a palette for colour-blind players.

Each is a plain `GameConfig`: `CoinRush(Game(presets.CASCADE))`, or `board.apply_preset("cascade")`.
"""

from .rush.presets import (
    BLITZ,
    BY_NAME,
    CASCADE,
    CLASSIC,
    COLORBLIND_COLORS,
    RUSH,
    SQUEEZE,
    TIDE,
    TOWER,
    ZEN,
)

__all__ = [
    "BLITZ",
    "BY_NAME",
    "CASCADE",
    "CLASSIC",
    "COLORBLIND_COLORS",
    "RUSH",
    "SQUEEZE",
    "TIDE",
    "TOWER",
    "ZEN",
]
