"""A game's score split into what was expected, skill and luck, from a judge's values.

The *value* of a position is the final score to be expected from it. A turn's skill is the change
in value over its moves, and a deal's luck is the change over that deal, so the parts add up.
"""

import math
import pkgutil
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Literal, NamedTuple

from ..actions import Line
from ..history import LAST_DEAL, Turn, after, turns_of
from ..position import Position
from ..timeline import Timeline

JUDGES = {
    "tidy": "coinrush_widget.lab.reviews:TidyJudge",
    "master": "coinrush_widget.lab.reviews:CompiledMasterJudge",
}
"""Each judge's class as "module:name", so that only a judge that is used is imported."""

# A game has dozens of turns, so at two standard errors most games would have a false mistake.
SURE_BEYOND = 3

Caveat = Literal["unlimited", "changed", "long", "unfinished"]
Outcomes = Sequence[float]
"""A position's final score in each of a judge's futures."""


class Gap(NamedTuple):
    """How much more one line is worth than another on the same futures, and its standard error."""

    points: float
    error: float

    @classmethod
    def between(cls, one: Outcomes, other: Outcomes) -> "Gap":
        gains = [a - b for a, b in zip(one, other, strict=True)]
        mean, count = fmean(gains), len(gains)
        return cls(mean, math.dist(gains, [mean] * count) / math.sqrt(count * (count - 1)))

    @property
    def is_sure(self) -> bool:
        return abs(self.points) > SURE_BEYOND * self.error


@dataclass(frozen=True)
class Verdict:
    """One turn as judged: the values `before` and `after` the player's moves, and a better line."""

    turn: Turn
    played: Line
    before: float
    after: float
    missed: Gap
    better: Line
    is_mistake: bool

    @property
    def loss(self) -> float:
        """The share of the best line's value that the turn gave away."""
        return share_lost(self.missed.points, self.after)


def share_lost(missed: float, value_reached: float) -> float:
    return missed / max(value_reached + missed, missed, 1)


def accuracy(losses: Sequence[float]) -> float:
    """From 100, if no turn lost anything, toward 0. It halves for each 8% that a turn loses."""
    return 100 * math.pow(0.5, fmean(losses) / 0.08)


class Judge(ABC):
    """Values the positions of one game. All of them meet the same futures, drawn from `seed`."""

    least_mistake = 0.0
    """The share of the value that a turn must lose to be a mistake, however sure the loss is."""

    def __init__(self, game: Timeline, seed: int) -> None:
        self.turns = list(turns_of(game))
        self.settings: dict[str, object] = {"seed": seed}
        """What it takes to get the same verdicts again, as plain data."""
        # Games that open differently get other futures, so that their errors average out. Only
        # what the player saw goes into this: the game's own seed holds the deals that came.
        self.seeds = seed, zlib.crc32(repr(self.turns[0].start.position.slots).encode())

    @abstractmethod
    def lines(self, start: Timeline) -> list[Line]:
        """Good ways to complete the turn. The first is how the judge's own bot would play it."""

    @abstractmethod
    def outcomes(self, position: Position) -> Outcomes:
        """The final score in each future, if the next thing to happen is a deal."""

    def value_before(self, start: Timeline, own_line: Outcomes) -> float:
        """The value at the start of a turn, given the outcomes of the judge's own line."""
        return fmean(own_line)

    def is_mistake(self, missed: Gap, value_reached: float) -> bool:
        share = share_lost(missed.points, value_reached)
        return missed.points > 0 and missed.is_sure and share >= self.least_mistake

    @abstractmethod
    def cancel(self) -> None:
        """Make calls that other threads have under way return soon. Their results are dropped."""


def make_judge(name: str, game: Timeline, seed: int, **options: object) -> Judge:
    judge: Judge = pkgutil.resolve_name(JUDGES[name])(game, seed, **options)
    return judge


def judge_turns(judge: Judge, threads: int) -> Generator[Verdict, None, None]:
    """A verdict for each turn, in order. Closing the generator stops the work."""
    pool = ThreadPoolExecutor(threads, thread_name_prefix="coinrush-review")
    try:
        yield from pool.map(lambda turn: judge_turn(judge, turn), judge.turns)
    except BaseException:
        judge.cancel()
        raise
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Compiling can't be cut short.


def judge_turn(judge: Judge, turn: Turn) -> Verdict:
    played, lines = _as_played(judge, turn), judge.lines(turn.start)
    outcomes = _outcomes_of_lines(judge, turn)
    best = max(played, *reversed(lines), key=lambda line: fmean(outcomes(line)))
    missed, value = Gap.between(outcomes(best), outcomes(played)), fmean(outcomes(played))
    return Verdict(
        turn,
        played,
        before=judge.value_before(turn.start, outcomes(lines[0])),
        after=value,
        missed=missed,
        better=() if best == played else best,
        is_mistake=judge.is_mistake(missed, value),
    )


def compare(judge: Judge, turn: Turn, line: Line, other: Line) -> list[Gap]:
    """How much more `line` is worth than what was played, and than `other`."""
    outcomes = _outcomes_of_lines(judge, turn)
    return [Gap.between(outcomes(line), outcomes(it)) for it in (_as_played(judge, turn), other)]


def _outcomes_of_lines(judge: Judge, turn: Turn) -> Callable[[Line], Outcomes]:
    return cache(lambda line: judge.outcomes(after(turn.start, line).position))


def _as_played(judge: Judge, turn: Turn) -> Line:
    """The player's moves. The judge's bot completes a turn that the player has not."""
    return turn.moves if turn.is_complete else turn.moves + judge.lines(turn.end)[0]


def lucks(verdicts: Sequence[Verdict]) -> list[float]:
    """The luck of the deal that began each turn. The opening deal counts as expected."""
    earlier = [verdicts[0].before, *(it.after for it in verdicts[:-1])]
    return [it.before - value for it, value in zip(verdicts, earlier, strict=True)]


def caveats(game: Timeline, turns: Sequence[Turn]) -> list[Caveat]:
    """What a reader should know of how this game was reviewed."""
    applies: dict[Caveat, bool] = {
        "unlimited": any(it.start.position.config.move_limit is None for it in turns),
        "changed": any(it.has_change for it in turns),
        "long": game.position.deals > LAST_DEAL,
        "unfinished": not turns[-1].is_complete,
    }
    return [caveat for caveat, is_so in applies.items() if is_so]
