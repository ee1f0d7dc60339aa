"""The bar that long work shows."""

from typing import Any

from tqdm.auto import tqdm

SHOWN_AFTER_SECONDS = 1.5


class _Bar(tqdm):  # type: ignore[misc]
    monitor_interval = 0  # Else even a disabled bar starts a thread, which never ends.


def progress_bar(games: int, *, is_wanted: bool) -> Any:
    """`update(0)` keeps its clock going while no game ends, as during a compile."""
    return _Bar(
        total=games,
        unit=" games",
        disable=not is_wanted,
        delay=SHOWN_AFTER_SECONDS,
        miniters=0,
        smoothing=0,  # The rate since the start, which those empty updates don't distort.
        leave=False,
    )
