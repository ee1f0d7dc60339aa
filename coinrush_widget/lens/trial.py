"""One level as it is played: its field, its clock and its log."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any, Literal

from ..core.checks import items, real_number
from ..core.errors import ConfigError, IllegalMoveError
from .field import HEIGHT, WIDTH, lay_out
from .levels import Level

HIT_RADIUS = 12
NEAR_RADIUS = 3 * HIT_RADIUS
MISS_SECONDS = 3
MAX_ELAPSED = 86_400
MAX_PATH = 100_000

Ending = Literal["found", "time", "misses"]
Sample = tuple[float, float, float]


class Trial:
    def __init__(self, level: Level, seed: int, number: int) -> None:
        self.level = level
        self.number = number
        self.field = lay_out(level, seed, number)
        self.elapsed = 0.0
        self.misses = 0
        self.path: list[Sample] = []

    @property
    def seconds_allowed(self) -> float:
        return self.level.seconds - MISS_SECONDS * self.misses

    @property
    def seconds_left(self) -> float:
        # Rounded, or 20 - 0.1 would fall a hair short of 19.9 and cost a point.
        return max(0.0, round(self.seconds_allowed - self.elapsed, 9))

    @property
    def points_for_a_hit(self) -> int:
        return 100 * self.number + math.floor(round(50 * self.seconds_left, 7))

    @property
    def came_near(self) -> bool:
        """Whether the lens was ever close to the target."""
        target = self.field.target
        return any(math.hypot(x - target.x, y - target.y) <= NEAR_RADIUS for _, x, y in self.path)

    def is_hit(self, x: float, y: float) -> bool:
        target = self.field.target
        return round(math.hypot(x - target.x, y - target.y), 9) <= HIT_RADIUS

    def advance(self, elapsed: object, path: object) -> None:
        """Take the clock's reading, and the lens's path since the last one: both or neither."""
        now = real_number("elapsed", elapsed, 0, MAX_ELAPSED, IllegalMoveError)
        if now < self.elapsed:
            raise IllegalMoveError(
                f"elapsed can't go back: level {self.number} has been played for "
                f"{self.elapsed} s, which is more than {now}"
            )
        self.path += parse_path(path, self.path, now)
        self.elapsed = now

    def row(self, ending: Ending, viewing: Mapping[str, object]) -> dict[str, Any]:
        is_found = ending == "found"
        return {
            "level": self.number,
            **dataclasses.asdict(self.level),
            **viewing,
            "found": is_found,
            "ending": ending,
            "reaction_time": self.elapsed if is_found else None,
            "elapsed": self.elapsed,
            "misses": self.misses,
            "points": self.points_for_a_hit if is_found else 0,
            "target_x": self.field.target.x,
            "target_y": self.field.target.y,
            "path": self.path,
        }


def parse_place(x: object, y: object) -> tuple[float, float]:
    return (
        real_number("x", x, 0, WIDTH, IllegalMoveError),
        real_number("y", y, 0, HEIGHT, IllegalMoveError),
    )


def parse_path(path: object, before: list[Sample], now: float) -> list[Sample]:
    """The samples that follow those `before`, up to the time `now`."""
    expected = f"a list of (elapsed, x, y), up to {MAX_PATH:,} in a level"
    samples: list[Sample] = []
    earliest = before[-1][0] if before else 0
    try:
        for sample in items("path", path, expected, MAX_PATH - len(before)):
            values = items("a point of the path", sample, "(elapsed, x, y)", 3)
            if len(values) < 3:
                raise ConfigError(f"a point of the path must be (elapsed, x, y), not {values}")
            earliest = real_number("a time in the path", values[0], earliest, now)
            samples.append((earliest, *parse_place(*values[1:])))
    except ConfigError as error:
        raise IllegalMoveError(str(error)) from None
    return samples
