"""The master as a judge, in plain Python. The lab's subclass gives the same values far faster."""

from collections.abc import Sequence

from ...core.rng import SplitMix64
from .. import rules
from ..actions import Line
from ..bots.budget import move_budget
from ..bots.master import Master, master_for, name_of_master
from ..bots.search import Plan
from ..position import Position
from ..timeline import Timeline
from .accounting import Judge, Outcomes

FUTURES = 96
LOOK_AHEAD_WIDTH = 4


class MasterJudge(Judge):
    """Values a position by the best turn that follows each of some sampled deals.

    A search picks the line that the net overrates, so the net alone would overstate what a player
    missed. The real deal is valued exactly as the sampled ones are, so luck averages zero.
    """

    least_mistake = 0.05  # A standard error covers the sampled deals, but not the net's own error.

    def __init__(
        self, game: Timeline, seed: int, futures: int = FUTURES, master: Master | None = None
    ) -> None:
        super().__init__(game, seed)
        self.master = master_for(self.turns[0].start.position.config, master)
        for turn in self.turns:
            master_for(turn.start.position.config, self.master)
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

    def plan(self, position: Position, width: int) -> Plan:
        return self.master.search(position, move_budget(position.config)).plan(width)

    def values_after_deals(self, position: Position, forks: Sequence[int]) -> list[float]:
        """For each seed: fork the position, deal, and value the best turn that follows."""
        values = []
        for seed in forks:
            future = position.copy()
            rules.fork(future, seed)
            rules.deal(future)
            values.append(self.plan(future, LOOK_AHEAD_WIDTH).value)
        return values
