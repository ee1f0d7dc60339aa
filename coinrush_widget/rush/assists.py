"""The kinds of help that keep a game from setting a best score."""

from typing import Literal, get_args

Assist = Literal["undo", "hint", "bot", "slots", "rules"]
ASSISTS: tuple[Assist, ...] = get_args(Assist)
