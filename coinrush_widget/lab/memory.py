"""Refusing, before any work is done, what would not fit in memory."""

from collections.abc import Sequence

import psutil

from .compiled.playouts import CURVE_POINT, RESULT
from .experiment import Experiment

# The batches and the table that is made of them exist side by side for a moment.
BYTES_PER_GAME = 2 * RESULT.itemsize + 8
BYTES_PER_POINT = 2 * CURVE_POINT.itemsize + 16


def check_fits(experiments: Sequence[Experiment]) -> None:
    """Every game is taken to last until the cap, since it may."""
    games = sum(it.games for it in experiments)
    points = sum(it.games * it.max_deals for it in experiments if it.curves)
    needed = games * BYTES_PER_GAME + points * BYTES_PER_POINT
    free = psutil.virtual_memory().available
    if needed <= free:
        return
    if games * BYTES_PER_GAME <= free:
        advice = "pass curves=False to keep only a row per game, or lower games or max_deals"
    else:
        advice = f"even with curves=False, play at most {free // BYTES_PER_GAME:,} games at a time"
    raise MemoryError(
        f"{games:,} games may need {needed / 1e9:,.1f} GB, and {free / 1e9:,.1f} GB is free; "
        + advice
    )
