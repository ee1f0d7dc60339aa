"""What a playtest keeps beside a game's actions: the time before each, and the player's rating."""

from __future__ import annotations

import bisect
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..core.checks import real_number, whole_number

HIGHEST_RATING = 5

# Codes hold a time as its place in this list, counted from 1, so the list never changes. It has
# every tenth of a second up to 10 s, and then goes in steps of 4% to over an hour.
TENTHS = tuple(
    itertools.accumulate(
        range(254), lambda last, _: last + (1 if last < 100 else last // 25), initial=0
    )
)


def parse_rating(rating: object) -> int | None:
    return None if rating is None else whole_number("rating", rating, 1, HIGHEST_RATING)


def parse_seconds(seconds: object) -> float:
    return real_number("seconds", seconds, 0, 1e9)


def _to_tenths(seconds: object) -> int:
    return min(TENTHS[-1], round(10 * parse_seconds(seconds)))


def _to_byte(tenths: int) -> int:
    above = min(bisect.bisect_left(TENTHS, tenths), len(TENTHS) - 1)
    return 1 + min(above, max(0, above - 1), key=lambda place: abs(TENTHS[place] - tenths))


@dataclass(frozen=True, slots=True)
class Playtest:
    """The times and the rating of one game. Neither has a part in its rules or its result."""

    times: bytes = b""
    """A byte for each action up to the last timed one. 0 is an action with no time."""
    carried: int = 0
    """The tenths of a second that count toward the next timed action."""
    rating: int | None = None

    @classmethod
    def parse(cls, seconds: Iterable[object], carried: object, rating: object) -> Playtest:
        times = bytes(0 if time is None else _to_byte(_to_tenths(time)) for time in seconds)
        return cls(times.rstrip(b"\0"), _to_tenths(carried), parse_rating(rating))

    def seconds(self, length: int) -> tuple[float | None, ...]:
        """The time before each of a game's `length` actions."""
        times = self.times.ljust(length, b"\0")
        return tuple(TENTHS[time - 1] / 10 if time else None for time in times)

    def after_waiting(self, seconds: object) -> Playtest:
        return replace(self, carried=min(TENTHS[-1], self.carried + _to_tenths(seconds)))

    def with_timed_action(self, length: int) -> Playtest:
        """Give the carried time to the last of `length` actions."""
        times = self.times.ljust(length - 1, b"\0") + bytes([_to_byte(self.carried)])
        return replace(self, times=times, carried=0)

    def up_to(self, count: int) -> Playtest:
        """Keep the times of `count` actions. Those of the later ones count toward the next."""
        undone = sum(TENTHS[time - 1] for time in self.times[count:] if time)
        return replace(self.after_waiting(undone / 10), times=self.times[:count].rstrip(b"\0"))
