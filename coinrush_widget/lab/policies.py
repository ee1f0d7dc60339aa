"""`policy`: a bot that chooses for many games at once."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..core.checks import short_repr
from ..rush.bots.table import BatchBot, name_of, own_name
from ..rush.game import Game
from .running.stepping import choose_in


class Policy(BatchBot):
    """What `policy` returns. As a function of a game, it chooses for that one."""

    def __call__(self, game: Game, moves_per_deal: int | None = None) -> tuple[int, int] | None:
        game.note_assist("bot")
        return choose_in(game.timeline.position, self, moves_per_deal)

    def __repr__(self) -> str:
        return f"<policy {self.name}>"


def policy(
    choose: Callable[[dict[str, NDArray[Any]], NDArray[np.bool_]], ArrayLike],
    name: str | None = None,
) -> Policy:
    """A bot that plays `choose(observations, masks) -> actions` on the compiled engine.

    All three are batched as in Gymnasium's vector environment, with a row for each game that is
    still going. Tables and plots call the bot `name`, or else by the function's name.
    """
    if not callable(choose):
        raise TypeError(
            f"choose must be a function of observations and masks, not {short_repr(choose)}; "
            "wrap a model, as in lambda observations, masks: model.predict(...)[0]"
        )
    if not isinstance(name, str | None):
        raise TypeError(f"name must be text, not {short_repr(name)}")
    return Policy(choose, own_name(name) if name else name_of(choose))
