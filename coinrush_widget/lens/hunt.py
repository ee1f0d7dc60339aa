"""Lens Hunt's rules. A hunt goes through a table of levels, and each level played is a trial."""

from __future__ import annotations

import copy
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any, Literal, TypedDict

from ..core.acting import atomic
from ..core.checks import items, real_number
from ..core.errors import ConfigError, IllegalMoveError
from ..core.listeners import Listeners
from ..core.rng import parse_seed
from .field import HEIGHT, WIDTH, lay_out
from .levels import LEVELS, Level, parse_levels, scaled

HIT_RADIUS = 12
NEAR_RADIUS = 3 * HIT_RADIUS
MISS_SECONDS = 3
MAX_MISSES = 5
MAX_ELAPSED = 86_400
MAX_PATH = 100_000

Ending = Literal["found", "time", "misses"]
PathPoint = tuple[float, float, float]
"""Where the lens was at one moment: `(elapsed, x, y)`."""


class Hit(TypedDict):
    kind: Literal["hit"]
    at: tuple[float, float]
    points: int


class Miss(TypedDict):
    kind: Literal["miss"]
    at: tuple[float, float]


Click = Hit | Miss


class Trial:
    """One level as it is played: its field, its clock, its misses and the path of the lens."""

    def __init__(self, level: Level, seed: int, number: int) -> None:
        self.level = level
        self.number = number
        self.field = lay_out(level, seed, number)
        self.elapsed = 0.0
        self.misses = 0
        self.path: list[PathPoint] = []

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
        """Move the clock to `elapsed`, and extend the lens's path. Bad input changes neither."""
        now = real_number("elapsed", elapsed, 0, MAX_ELAPSED, IllegalMoveError)
        if now < self.elapsed:
            raise IllegalMoveError(
                f"elapsed can't go back: level {self.number} has been played for "
                f"{self.elapsed} s, which is more than {now}"
            )
        self.path += parse_path(path, self.path, now)
        self.elapsed = now

    def row(self, ending: Ending, viewing: Mapping[str, object]) -> dict[str, Any]:
        """The ended trial, as a row of `Hunt.trials()`."""
        is_found = ending == "found"
        return {
            "level": self.number,
            **asdict(self.level),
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


@dataclass
class _HuntState:
    """All that changes in a hunt. An action works on a copy, and keeps it only when it is done."""

    trial: Trial
    scale: tuple[float, float] = 1.0, 1.0  # The factors for a level's dots and seconds.
    viewing: dict[str, object] = field(default_factory=dict)  # The lens's settings, for the log.
    rows: list[dict[str, Any]] = field(default_factory=list)  # One for each level that has ended.
    misses: int = 0
    ending: Ending | None = None

    def copy(self) -> _HuntState:
        trial = copy.copy(self.trial)
        trial.path = trial.path.copy()
        return replace(self, trial=trial, rows=self.rows.copy())


class Hunt:
    """One run of Lens Hunt. It has no clock: whoever plays says how much time has passed.

    It takes 1 to 1,000 `levels`, and can be copied and pickled mid-level. A place off the field,
    a time that is negative or goes back, and a click after the end raise `IllegalMoveError`.

    Examples:
        >>> hunt = Hunt(seed=3)
        >>> hunt.click(*hunt.target, elapsed=2.5)
        True
        >>> hunt.snapshot()["score"]
        975
    """

    def __init__(self, *, seed: int | None = None, levels: Iterable[Level] = LEVELS) -> None:
        self._seed = parse_seed(seed)
        self._levels = parse_levels(levels)
        self._progress = _HuntState(self._make_trial(1, (1.0, 1.0)))
        self._listeners: Listeners[Click | None] = Listeners()

    @property
    def seed(self) -> int:
        """The number from which every field follows."""
        return self._seed

    @property
    def levels(self) -> tuple[Level, ...]:
        """The levels, as given."""
        return self._levels

    @property
    def target(self) -> tuple[float, float]:
        """Where this level's target is on the 800 by 600 field, from its top left corner."""
        target = self._progress.trial.field.target
        return target.x, target.y

    @atomic
    def click(self, x: float, y: float, elapsed: float, *, path: Iterable[PathPoint] = ()) -> bool:
        """Point at a place after `elapsed` seconds of this level, penalties aside. True for a hit.

        `path` is the lens's `(elapsed, x, y)` since the last call, for the log.
        """
        if self._progress.ending:
            raise IllegalMoveError("cannot click: the hunt is over")
        progress, place = self._progress.copy(), parse_place(x, y)
        trial = progress.trial
        trial.advance(elapsed, path)
        click: Click | None = None
        if trial.seconds_left == 0:
            self._end_trial(progress, "time")
        elif trial.is_hit(*place):
            click = Hit(kind="hit", at=self.target, points=trial.points_for_a_hit)
            self._end_trial(progress, "found")
        else:
            click = Miss(kind="miss", at=place)
            self._count_miss(progress)
        self._commit(progress, click)
        return click is not None and click["kind"] == "hit"

    @atomic
    def tick(self, elapsed: float, *, path: Iterable[PathPoint] = ()) -> None:
        """Report the clock, which ends the run if time is up. After the end it does nothing."""
        if self._progress.ending:
            return
        progress = self._progress.copy()
        progress.trial.advance(elapsed, path)
        if progress.trial.seconds_left == 0:
            self._end_trial(progress, "time")
        self._commit(progress)

    def snapshot(self) -> dict[str, Any]:
        """The `level`, `found`, `score`, `misses`, `seconds_left`, `over`, `ending` and `grade`.

        The last two are `None` until the end. `ending` is then "found", "time" or "misses".
        """
        progress = self._progress
        found = sum(row["found"] for row in progress.rows)
        return {
            "level": progress.trial.number,
            "found": found,
            "score": sum(row["points"] for row in progress.rows),
            "misses": progress.misses,
            "seconds_left": progress.trial.seconds_left,
            "over": progress.ending is not None,
            "ending": progress.ending,
            "grade": progress.ending and _grade(found, len(self._levels), progress.misses),
        }

    def trials(self) -> list[dict[str, Any]]:
        """A dict for each level that has ended, ready for a DataFrame."""
        rows = self._progress.rows
        return [{"seed": self._seed, **row, "path": row["path"].copy()} for row in rows]

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the listeners, so that no widget follows a copy or an unpickled hunt."""
        progress = {f"_{name}": value for name, value in vars(self._progress).items()}
        return {"_seed": self._seed, "_levels": self._levels, **progress}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._seed, self._levels, self._listeners = state["_seed"], state["_levels"], Listeners()
        self._progress = _HuntState(*(state[f"_{it.name}"] for it in fields(_HuntState)))

    def __repr__(self) -> str:
        state = self.snapshot()
        ending = f", grade {state['grade']}" if state["over"] else ""
        return f"<Hunt: seed {self._seed}, level {state['level']}, score {state['score']}{ending}>"

    # For the functions below

    @classmethod
    def _resume(
        cls, seed: int, levels: tuple[Level, ...], rows: list[dict[str, Any]], trial: Trial
    ) -> Hunt:
        """Rebuild a hunt from its logged `rows` and its current or last `trial`."""
        hunt, is_over = cls(seed=seed, levels=levels), trial.number == len(rows)
        misses = sum(row["misses"] for row in rows) + (0 if is_over else trial.misses)
        ending = rows[-1]["ending"] if is_over else None
        hunt._progress = _HuntState(trial, rows=rows, misses=misses, ending=ending)
        return hunt

    def _subscribe(self, listener: Callable[[Click | None], object]) -> Callable[[], None]:
        """Call `listener` after every change, with what a click did."""
        return self._listeners.add(listener)

    @atomic
    def _adjust(self, noise: float, time: float, viewing: dict[str, object]) -> None:
        """Scale the levels that have not begun, and add `viewing` to later rows."""
        before = self._progress
        progress, trial = replace(before, scale=(noise, time), viewing=viewing), before.trial
        if progress.scale != before.scale and not (before.ending or trial.elapsed or trial.misses):
            progress.trial = self._make_trial(trial.number, progress.scale)
        self._commit(progress)

    def _commit(self, progress: _HuntState, click: Click | None = None) -> None:
        self._progress = progress
        self._listeners.tell(click)

    def _make_trial(self, number: int, scale: tuple[float, float]) -> Trial:
        return Trial(scaled(self._levels[number - 1], *scale), self._seed, number)

    def _count_miss(self, progress: _HuntState) -> None:
        progress.misses += 1
        progress.trial.misses += 1
        if progress.misses == MAX_MISSES:
            self._end_trial(progress, "misses")
        elif progress.trial.seconds_left == 0:
            self._end_trial(progress, "time")

    def _end_trial(self, progress: _HuntState, ending: Ending) -> None:
        trial = progress.trial
        progress.rows.append(trial.row(ending, progress.viewing))
        if ending == "found" and trial.number < len(self._levels):
            progress.trial = self._make_trial(trial.number + 1, progress.scale)
        else:
            progress.ending = ending


# What the widget may do with a hunt, besides what users may.

resume_hunt = Hunt._resume
follow_hunt = Hunt._subscribe
adjust_hunt = Hunt._adjust


def trial_of(hunt: Hunt) -> Trial:
    """The level in play, which must not be changed."""
    return hunt._progress.trial


def _grade(found: int, levels: int, misses: int) -> str:
    if found == levels:
        return "S" if misses <= 1 else "A"
    return "B" if 2 * found > levels else "C"


def parse_place(x: object, y: object) -> tuple[float, float]:
    return (
        real_number("x", x, 0, WIDTH, IllegalMoveError),
        real_number("y", y, 0, HEIGHT, IllegalMoveError),
    )


def parse_path(path: object, before: list[PathPoint], now: float) -> list[PathPoint]:
    """Check the samples of a lens's path. They must follow those `before`, and end by `now`."""
    expected = f"a list of (elapsed, x, y), up to {MAX_PATH:,} in a level"
    samples: list[PathPoint] = []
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
