"""The master as a judge, in plain Python. The lab's subclass gives the same values far faster."""

from collections.abc import Sequence

from ...core.checks import short_repr
from ...core.jobs import Steps
from ...core.rng import SplitMix64
from .. import rules
from ..actions import Line
from ..bots.budget import move_budget
from ..bots.master import Master, find_master, master_for, name_of_master
from ..bots.search import Plan, Search
from ..history import turns_of
from ..position import Position
from ..timeline import Timeline
from .accounting import JUDGES, Judge, Outcomes, make_judge

FUTURES = 96
LOOK_AHEAD_WIDTH = 4


def master_of_game(game: Timeline, own: Master | None = None) -> Master | None:
    """The master that serves every turn of `game`: `own`, or else the shipped one, if any."""
    first, *others = {turn.start.position.config for turn in turns_of(game)}
    master = find_master(first, own)
    return master if master and all(map(master.serves, others)) else None


def parse_judge(judge: object, game: Timeline) -> Master | None:
    """The master that a user's `judge` stands for, or None for tidy. It must serve the game."""
    if not isinstance(judge, Master) and not (isinstance(judge, str) and judge in JUDGES):
        raise ValueError(
            f"judge must be one of {', '.join(JUDGES)}, or a Master, not {short_repr(judge)}"
        )
    if judge == "tidy":
        return None
    master = judge if isinstance(judge, Master) else None
    for turn in turns_of(game):
        master = master_for(turn.start.position.config, master)
    return master


def judge_for(game: Timeline, seed: int, master: Master | None, **options: int) -> Judge:
    """The lab's judge: `master`, compiled, or without one the tidy bot."""
    if master:
        return make_judge("master", game, seed, master=master, **options)
    return make_judge("tidy", game, seed, **options)


class MasterJudge(Judge):
    """Values a position by the best turn that follows each of some sampled deals.

    A search picks the line that the net overrates, so the net alone would overstate what a player
    missed. The real deal is valued exactly as the sampled ones are, so luck averages zero.
    """

    least_mistake = 0.05  # A standard error covers the sampled deals, but not the net's own error.

    def __init__(self, game: Timeline, seed: int, master: Master, futures: int = FUTURES) -> None:
        super().__init__(game, seed)
        self.master = master
        generator = SplitMix64(SplitMix64(self.seeds[0]).next() ^ self.seeds[1])
        self._forks = [generator.next() for _ in range(futures)]
        self._is_cancelled = False
        self.settings |= {"futures": futures, "judge": name_of_master(self.master)}
        self.settings["master"] = {"id": self.master.id, "width": self.master.width}

    def lines(self, start: Timeline) -> list[Line]:
        position, line = start.position.copy(), []
        while planned := self.plan(position, self.master.width).line:
            line.append(planned[0])  # As in play, it plans again after each move.
            rules.move(position, *planned[0])
        return [tuple(line)]

    def outcomes(self, position: Position) -> Outcomes:
        values: list[float] = []
        for first in range(0, len(self._forks), FUTURES):
            if self._is_cancelled:
                return [0.0] * len(self._forks)
            values += self.values_after_deals(position, self._forks[first : first + FUTURES])
        return values

    def value_before(self, start: Timeline, own_line: Outcomes) -> float:
        return self.plan(start.position, LOOK_AHEAD_WIDTH).value

    def cancel(self) -> None:
        self._is_cancelled = True

    def search(self, position: Position) -> Search:
        return self.master.search(position, move_budget(position.config))

    def plan(self, position: Position, width: int) -> Plan:
        return self.search(position).plan(width)

    def values_after_deals(self, position: Position, forks: Sequence[int]) -> list[float]:
        """For each seed: fork the position, deal, and value the best turn that follows."""
        return [self.plan(_dealt(position, seed), LOOK_AHEAD_WIDTH).value for seed in forks]

    def outcomes_in_steps(self, position: Position) -> Steps[Outcomes]:
        """As `outcomes`, for a job that must be able to pause."""
        values = []
        for seed in self._forks:
            plan = yield from self.search(_dealt(position, seed)).run(LOOK_AHEAD_WIDTH)
            values.append(plan.value)
        return values


def _dealt(position: Position, seed: int) -> Position:
    future = position.copy()
    rules.fork(future, seed)
    rules.deal(future)
    return future
