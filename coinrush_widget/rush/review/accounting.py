"""What a game's verdicts add up to: its accuracy, and the luck and the skill in its score."""

import itertools
import math
from collections.abc import Sequence
from typing import Literal

from ..history import LAST_DEAL, Turn
from ..timeline import Timeline
from .judge import Verdict

Caveat = Literal["unlimited", "changed", "long", "unfinished"]

LUCK_POWER = 2
"""Weaker players make less of a deal than the master does: about their accuracy to this power."""


def accuracy(verdicts: Sequence[Verdict]) -> float:
    """The value that the player's moves added, in percent of what the best lines would have.

    A turn that was worse than making no move adds nothing, and takes nothing from the others.
    """
    if not any(it.turn.moves for it in verdicts):
        return 0.0
    own = [it for it in verdicts if it.turn.is_complete or it.turn.moves]
    gained, missed = (max(0, it.gained) for it in own), (it.missed.points for it in own)
    return percent_gained(math.fsum(gained), math.fsum(missed))


def percent_gained(gained: float, missed: float) -> float:
    if missed <= 0:
        return 100.0
    return 100 * gained / (gained + missed) if gained > 0 else 0.0


def lucks(verdicts: Sequence[Verdict]) -> list[float]:
    """The luck of the deal that began each turn: its change to the value, at the player's scale.

    The real deal is valued as the sampled ones were, and the scale is fixed before the deal comes,
    so luck averages zero. The opening deal has none, and nor has a turn whose rules were changed.
    """
    found = [0.0]
    for count, (earlier, verdict) in enumerate(itertools.pairwise(verdicts), 1):
        scale = (accuracy(verdicts[:count]) / 100) ** LUCK_POWER
        found.append(0.0 if verdict.turn.has_change else scale * (verdict.before - earlier.after))
    return found


def skills(verdicts: Sequence[Verdict], skill: float) -> list[float]:
    """Share a game's `skill` among its turns: a shortfall by what each missed, or else equally."""
    weights = [it.missed.points for it in verdicts]
    if skill >= 0 or not any(weights):
        weights = [1.0] * len(verdicts)
    total = math.fsum(weights)
    return [skill * weight / total or 0.0 for weight in weights]


def caveats(game: Timeline, turns: Sequence[Turn]) -> list[Caveat]:
    """What a reader should know of how this game was reviewed."""
    applies: dict[Caveat, bool] = {
        "unlimited": any(it.start.position.config.move_limit is None for it in turns),
        "changed": any(it.has_change for it in turns),
        "long": game.position.deals > LAST_DEAL,
        "unfinished": not turns[-1].is_complete,
    }
    return [caveat for caveat, is_so in applies.items() if is_so]
