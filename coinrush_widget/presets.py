"""Ready-made configs that play very differently, and a palette for colour-blind players.

Each is a plain `GameConfig`: `CoinRush(Game(presets.CASCADE))`, or `board.apply_preset("cascade")`.
"""

from .rush.presets import BY_NAME, CASCADE, CLASSIC, COLORBLIND_COLORS, RUSH, SQUEEZE, ZEN

__all__ = ["BY_NAME", "CASCADE", "CLASSIC", "COLORBLIND_COLORS", "RUSH", "SQUEEZE", "ZEN"]
