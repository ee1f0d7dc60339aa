"""`inspect`: a position as a 3D scene. Kept apart from `scenes`, which imports pythreejs."""

from typing import Any

from ..core.checks import short_repr
from ..extras import require
from ..rush.game import Game, timeline_of


def inspect(game: Game) -> Any:
    """Show the position of `game` as a `pythreejs.Renderer` to orbit and restyle.

    Its `scene.children` are named: "tray", "slot 0" to "slot 14", "ambient light" and "sun".
    A slot's children are its well and then its coins, back to front. Coins of one tier share
    a material. For an earlier position, pass `game.at(count)`.
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, such as board.game, not {short_repr(game)}")
    require("lab.inspect", "pythreejs")
    from .plots.scenes import tray  # pythreejs is slow to import.

    return tray(timeline_of(game).position)
