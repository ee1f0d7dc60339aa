"""A game's verdicts added up as what was expected, skill and luck."""

from collections.abc import Sequence
from typing import Literal

from ...rush.timeline import Timeline
from ...rush.turns import LAST_DEAL
from .judge import Verdict

Caveat = Literal["unlimited", "changed", "long", "unfinished"]


def lucks(verdicts: Sequence[Verdict]) -> list[float]:
    """Of the deal that began each turn. The opening deal is part of what was expected."""
    earlier = [verdicts[0].before, *(it.after for it in verdicts[:-1])]
    return [it.before - value for it, value in zip(verdicts, earlier, strict=True)]


def caveats(game: Timeline, verdicts: Sequence[Verdict]) -> list[Caveat]:
    turns = [it.turn for it in verdicts]
    applies: dict[Caveat, bool] = {
        "unlimited": any(it.start.position.config.move_limit is None for it in turns),
        "changed": any(it.has_change for it in turns),
        "long": game.position.deals > LAST_DEAL,
        "unfinished": not turns[-1].is_complete,
    }
    return [caveat for caveat, is_so in applies.items() if is_so]
