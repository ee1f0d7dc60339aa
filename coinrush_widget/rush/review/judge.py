"""The master as the judge of each turn, in plain Python. The lab's subclass is far faster.

A position's *value* is the score plus the points that the master sees ahead. A net may count far
points for less than near ones, so values compare lines and deals, but are not final scores.
"""

import math
import zlib
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import NamedTuple

from ...core.checks import short_repr
from ...core.jobs import Steps
from ...core.rng import SplitMix64
from .. import rules
from ..actions import Line
from ..bots.budget import move_budget
from ..bots.master import EXPERT_WIDTH, Master, master_for, name_of_master, search_by
from ..bots.search import Plan, Search
from ..history import Turn, after, turns_of
from ..position import Position
from ..timeline import Timeline

FUTURES = 96
# A game has dozens of turns, so at two standard errors most games would have a false mistake.
SURE_BEYOND = 3
LEAST_MISTAKE = 0.05
"""A mistake's least loss. A standard error covers the sampled deals, but not the net's error."""

Outcomes = Sequence[float]
"""A position's value in each of the judge's futures."""


def master_of_game(game: Timeline, own: Master | None) -> Master:
    """`own` if it serves every turn of `game`, or else the general master."""
    if own and all(own.serves(turn.start.position.config) for turn in turns_of(game)):
        return own
    return Master.general()


def parse_judge(judge: object, game: Timeline) -> Master:
    """The master that a user's `judge` stands for. It must serve every turn of `game`."""
    if isinstance(judge, Master):
        for turn in turns_of(game):
            master_for(turn.start.position.config, judge)
        return judge
    if judge is None or (isinstance(judge, str) and judge == "master"):
        return Master.general()
    raise ValueError(
        f'judge must be "master", which serves all rules, or a Master, not {short_repr(judge)}'
    )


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

    def share_of(self, value: float) -> float:
        """The gap as a share of the better line's value, given the `value` of the second line."""
        return self.points / max(value, value + self.points, abs(self.points), 1)


@dataclass(frozen=True)
class Verdict:
    """One turn as judged."""

    turn: Turn
    played: Line
    before: float
    """The value of the deal that came, found as that of each sampled deal is."""
    after: float
    """The value after the player's moves."""
    gained: float
    """How much more those moves are worth than making none."""
    missed: Gap
    """How much more `better` is worth than those moves."""
    better: Line

    @property
    def loss(self) -> float:
        """The share of the best line's value that the turn gave away."""
        return self.missed.share_of(self.after)

    @property
    def is_mistake(self) -> bool:
        return self.missed.is_sure and self.loss >= LEAST_MISTAKE


class Judge:
    """Values a position by the best turn that follows each of some sampled deals: its futures.

    A search picks the line that the net overrates, so the net alone would overstate what a player
    missed. All positions of one game meet the same futures, which are drawn from `seed`.
    """

    def __init__(self, game: Timeline, seed: int, master: Master, futures: int = FUTURES) -> None:
        self.turns = list(turns_of(game))
        self.master = master
        self.settings: dict[str, object] = {
            "seed": seed,
            "futures": futures,
            "judge": name_of_master(master),
            "master": {"id": master.id, "width": master.width},
        }
        """What it takes to get the same verdicts again, as plain data."""
        # Games that open differently get other futures, so that their errors average out. Only
        # what the player saw goes into this: the game's own seed holds the deals that came.
        opening = zlib.crc32(repr(self.turns[0].start.position.slots).encode())
        generator = SplitMix64(SplitMix64(seed).next() ^ opening)
        self._forks = [generator.next() for _ in range(futures)]
        self._is_cancelled = False

    def verdicts(self, threads: int) -> Generator[Verdict, None, None]:
        """A verdict for each turn, in order. Closing the generator stops the work."""
        pool = ThreadPoolExecutor(threads, thread_name_prefix="coinrush-review")
        try:
            yield from pool.map(self.verdict, self.turns)
        except BaseException:
            self.cancel()
            raise
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Compiling can't be cut short.

    def verdict(self, turn: Turn) -> Verdict:
        played, outcomes = self._as_played(turn), self._outcomes_of_lines(turn)
        best = max(played, self.line(turn.start), key=lambda line: fmean(outcomes(line)))
        return Verdict(
            turn,
            played,
            before=self.plan(turn.start.position, EXPERT_WIDTH).value,
            after=fmean(outcomes(played)),
            gained=Gap.between(outcomes(played), outcomes(())).points,
            missed=Gap.between(outcomes(best), outcomes(played)),
            better=() if best == played else best,
        )

    def compare(self, turn: Turn, line: Line, other: Line) -> list[Outcomes]:
        """The outcomes of `line`, of what was played, and of `other`."""
        return list(map(self._outcomes_of_lines(turn), (line, self._as_played(turn), other)))

    def cancel(self) -> None:
        """Make calls that other threads have under way return soon. Their results are dropped."""
        self._is_cancelled = True

    def line(self, start: Timeline) -> Line:
        """The moves with which the master would complete the turn."""
        position, line = start.position.copy(), []
        while planned := self.plan(position, self.master.width).line:
            line.append(planned[0])  # As in play, it plans again after each move.
            rules.move(position, *planned[0])
        return tuple(line)

    def outcomes(self, position: Position) -> Outcomes:
        """The value in each future, if the next thing to happen is a deal."""
        values: list[float] = []
        for first in range(0, len(self._forks), FUTURES):
            if self._is_cancelled:
                return [0.0] * len(self._forks)
            values += self.values_after_deals(position, self._forks[first : first + FUTURES])
        return values

    def outcomes_in_steps(self, position: Position) -> Steps[Outcomes]:
        """As `outcomes`, for a job that must be able to pause."""
        values = []
        for seed in self._forks:
            plan = yield from self.search(_dealt(position, seed)).run(EXPERT_WIDTH)
            values.append(plan.value)
        return values

    def search(self, position: Position) -> Search:
        return search_by(self.master, position, move_budget(position.config))

    def plan(self, position: Position, width: int) -> Plan:
        return self.search(position).plan(width)

    def values_after_deals(self, position: Position, forks: Sequence[int]) -> list[float]:
        """For each seed: fork the position, deal, and value the best turn that follows."""
        return [self.plan(_dealt(position, seed), EXPERT_WIDTH).value for seed in forks]

    def _outcomes_of_lines(self, turn: Turn) -> Callable[[Line], Outcomes]:
        return cache(lambda line: self.outcomes(after(turn.start, line).position))

    def _as_played(self, turn: Turn) -> Line:
        """The player's moves. The master completes a turn that the player has not."""
        return turn.moves if turn.is_complete else turn.moves + self.line(turn.end)


def _dealt(position: Position, seed: int) -> Position:
    future = position.copy()
    rules.fork(future, seed)
    rules.deal(future)
    return future
