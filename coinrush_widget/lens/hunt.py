"""A run through a table of levels."""

import copy
import threading
from collections.abc import Iterable
from typing import Any

from ..core.errors import IllegalMoveError
from ..core.listeners import Listeners
from ..core.rng import parse_seed
from .levels import LEVELS, Level, parse_levels, scaled
from .trial import Ending, Sample, Trial, parse_place

MAX_MISSES = 5

News = dict[str, Any]
"""What a click did, for a view to animate. It is empty for anything else."""


class Hunt:
    """One run of Lens Hunt. It has no clock: whoever plays says how much time has passed.

    >>> hunt = Hunt(seed=3)
    >>> hunt.click(*hunt.target, elapsed=2.5)
    True
    >>> hunt.snapshot()["score"]
    975
    """

    def __init__(self, *, seed: int | None = None, levels: Iterable[Level] = LEVELS) -> None:
        self._seed = parse_seed(seed)
        self._levels = parse_levels(levels)
        self._scale = 1.0, 1.0
        self._viewing: dict[str, object] = {}
        self._rows: list[dict[str, Any]] = []
        self._misses = 0
        self._ending: Ending | None = None
        self._listeners: Listeners[News] = Listeners()
        self._lock = threading.RLock()
        self._begin_level(1)

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def levels(self) -> tuple[Level, ...]:
        return self._levels

    @property
    def target(self) -> tuple[float, float]:
        """Where this level's target is on the 800 by 600 field, from its top left corner."""
        target = self._trial.field.target
        return target.x, target.y

    def click(self, x: float, y: float, elapsed: float, *, path: Iterable[Sample] = ()) -> bool:
        """Point at a place after `elapsed` seconds of this level, penalties aside. True for a hit.

        `path` is the lens's `(elapsed, x, y)` since the last call, for the log.
        """
        with self._lock:
            if self._ending:
                raise IllegalMoveError("cannot click: the hunt is over")
            trial, place = self._trial, parse_place(x, y)
            trial.advance(elapsed, path)
            if trial.seconds_left == 0:
                self._end_trial("time")
                news: News = {}
            elif trial.is_hit(*place):
                news = {"kind": "hit", "at": self.target, "points": trial.points_for_a_hit}
                self._end_trial("found")
            else:
                news = {"kind": "miss", "at": place}
                self._count_miss()
            self._listeners.tell(news)
            return news.get("kind") == "hit"

    def tick(self, elapsed: float, *, path: Iterable[Sample] = ()) -> None:
        """Report the clock, which ends the run if time is up. After the end it does nothing."""
        with self._lock:
            if self._ending:
                return
            self._trial.advance(elapsed, path)
            if self._trial.seconds_left == 0:
                self._end_trial("time")
            self._listeners.tell({})

    def snapshot(self) -> dict[str, Any]:
        """The run so far. `grade` and `ending` are `None` until it is over."""
        with self._lock:
            found = sum(row["found"] for row in self._rows)
            return {
                "level": self._trial.number,
                "found": found,
                "score": sum(row["points"] for row in self._rows),
                "misses": self._misses,
                "seconds_left": self._trial.seconds_left,
                "over": self._ending is not None,
                "ending": self._ending,
                "grade": self._ending and _grade(found, len(self._levels), self._misses),
            }

    def trials(self) -> list[dict[str, Any]]:
        """A dict for each level that has ended, ready for a DataFrame."""
        with self._lock:
            return [{"seed": self._seed, **row, "path": row["path"].copy()} for row in self._rows]

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle plays on alone: no widget follows it."""
        with self._lock:
            own = {key: it for key, it in vars(self).items() if key not in ("_lock", "_listeners")}
            trial = copy.copy(self._trial)
            trial.path = trial.path.copy()
            return own | {"_trial": trial, "_rows": self._rows.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock(), _listeners=Listeners())

    def __repr__(self) -> str:
        state = self.snapshot()
        ending = f", grade {state['grade']}" if state["over"] else ""
        return f"<Hunt: seed {self._seed}, level {state['level']}, score {state['score']}{ending}>"

    def _rescale(self, noise: float, time: float) -> None:
        """For the levels that have not begun."""
        with self._lock:
            is_change, self._scale = self._scale != (noise, time), (noise, time)
            if is_change and not (self._ending or self._trial.elapsed or self._trial.misses):
                self._begin_level(self._trial.number)

    def _begin_level(self, number: int) -> None:
        self._trial = Trial(scaled(self._levels[number - 1], *self._scale), self._seed, number)

    def _count_miss(self) -> None:
        self._misses += 1
        self._trial.misses += 1
        if self._misses == MAX_MISSES:
            self._end_trial("misses")
        elif self._trial.seconds_left == 0:
            self._end_trial("time")

    def _end_trial(self, ending: Ending) -> None:
        self._rows.append(self._trial.row(ending, self._viewing))
        if ending == "found" and self._trial.number < len(self._levels):
            self._begin_level(self._trial.number + 1)
        else:
            self._ending = ending


def _grade(found: int, levels: int, misses: int) -> str:
    if found == levels:
        return "S" if misses <= 1 else "A"
    return "B" if 2 * found > levels else "C"
