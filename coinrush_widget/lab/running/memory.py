"""Refusing, before any work is done, what would not fit in memory."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from ..compiled.playouts import CURVE_POINT, RESULT
from ..experiment import Experiment

# The batches and the table that is made of them exist side by side for a moment.
BYTES_PER_GAME = 2 * RESULT.itemsize + 8
BYTES_PER_POINT = 2 * CURVE_POINT.itemsize + 16

OWN_CGROUPS = Path("/proc/self/cgroup")
CGROUPS = Path("/sys/fs/cgroup")
# By controller, which in version 2 has no name: the limit, the use, and the cache within that use.
_CGROUP_NAMES = {
    "": ("memory.max", "memory.current", "inactive_file"),
    "memory": ("memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file"),
}


def check_fits(experiments: Sequence[Experiment]) -> None:
    """Every game is taken to last until the cap, since it may."""
    games = sum(it.games for it in experiments)
    points = sum(it.games * it.max_deals for it in experiments if it.curves)
    needed = games * BYTES_PER_GAME + points * BYTES_PER_POINT
    free = min([psutil.virtual_memory().available, *_room_in_cgroups()])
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


def _room_in_cgroups() -> Iterator[int]:
    """A container or a cluster's job is killed at its own limit, whatever the machine has free."""
    with suppress(OSError, ValueError):
        for line in OWN_CGROUPS.read_text().splitlines():
            _, controller, place = line.split(":", 2)
            if controller not in _CGROUP_NAMES:
                continue
            own = Path(place.lstrip("/"))
            for group in own, *own.parents:
                # A group may be hidden from this process, or have "max" for its limit.
                with suppress(OSError, ValueError):
                    yield _room(CGROUPS / controller / group, *_CGROUP_NAMES[controller])


def _room(group: Path, limit: str, use: str, cache: str) -> int:
    room = int((group / limit).read_text()) - int((group / use).read_text())
    counts = dict(line.split() for line in (group / "memory.stat").read_text().splitlines())
    return max(0, room + int(counts.get(cache, 0)))
