"""The kinds of help that keep a game from setting a best score."""

from typing import Literal, get_args

from .config import GameConfig
from .position import Position

Assist = Literal["undo", "hint", "bot", "slots", "rules", "shuffle", "fork"]
ASSISTS: tuple[Assist, ...] = get_args(Assist)


def changes_rules(position: Position, config: GameConfig) -> bool:
    """Colours are not rules, and a finished game only keeps a config for the next one."""
    if position.over or config is position.config:
        return False
    return config.rules != position.config.rules
