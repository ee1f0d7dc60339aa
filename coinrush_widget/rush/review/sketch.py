"""A review in plain Python, for where there is no lab and while the lab compiles.

Looking a deal ahead in every turn would take a minute. So the net alone estimates each turn, and
the judge checks only the costliest few. Everything here yields often, as a job in a browser must.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from ...core.jobs import Steps
from ..actions import Line
from ..bots.master import Master
from ..history import Turn, after
from ..timeline import Timeline
from .judge import LEAST_MISTAKE, Gap, Judge, Outcomes, Verdict

WIDTH = 8
SKETCH_FUTURES = 32
CHECKED_TURNS = 4
# A search picks the line that the net overrates. Taking this share off what that line gains brings
# the accuracy near to the judge's.
OVERRATED_BY = 0.1


class Sketch:
    def __init__(self, game: Timeline, seed: int, master: Master) -> None:
        self._judge = Judge(game, seed, master, SKETCH_FUTURES)

    def estimate_turns(self) -> Steps[list[Verdict]]:
        """The net's verdict on each turn. The net alone is never sure of a mistake."""
        verdicts = []
        for turn in self._judge.turns:
            played = yield from self._as_played(turn)
            search = self._judge.search(turn.start.position)
            plan, idle = (yield from search.run(WIDTH)), search.value_of_dealing()
            value = self._judge.search(after(turn.start, played).position).value_of_dealing()
            gained, best_gain = value - idle, (1 - OVERRATED_BY) * (plan.value - idle)
            missed = Gap(max(0, best_gain - gained), math.inf)
            verdicts.append(Verdict(turn, played, plan.value, value, gained, missed, plan.line))
        return verdicts

    def check_costliest(self, estimates: Sequence[Verdict]) -> Steps[list[Verdict]]:
        """The same verdicts, with the judge's in place of those that may be the worst mistakes."""
        verdicts = list(estimates)
        suspects = [at for at, it in enumerate(verdicts) if it.loss >= LEAST_MISTAKE]
        suspects.sort(key=lambda at: verdicts[at].loss, reverse=True)
        for at in suspects[:CHECKED_TURNS]:
            verdicts[at] = yield from self._check(verdicts[at])
        return verdicts

    def compare(self, index: int, line: Line, other: Line) -> Steps[list[Outcomes]]:
        """The outcomes of `line`, of what was played in the turn of that index, and of `other`."""
        turn = self._judge.turns[index]
        played = yield from self._as_played(turn)
        outcomes = {}
        for each in {line, played, other}:
            outcomes[each] = yield from self._outcomes(turn, each)
        return [outcomes[it] for it in (line, played, other)]

    def _check(self, estimate: Verdict) -> Steps[Verdict]:
        turn, judge = estimate.turn, self._judge
        plan = yield from judge.search(turn.start.position).run(judge.master.width)
        played = yield from self._outcomes(turn, estimate.played)
        better = yield from self._outcomes(turn, plan.line)
        missed = max(Gap.between(better, played), Gap(0, 0))
        return replace(estimate, after=fmean(played), missed=missed, better=plan.line)

    def _outcomes(self, turn: Turn, line: Line) -> Steps[Outcomes]:
        return self._judge.outcomes_in_steps(after(turn.start, line).position)

    def _as_played(self, turn: Turn) -> Steps[Line]:
        """The player's moves. The master completes a turn that the player has not."""
        if turn.is_complete:
            return turn.moves
        rest = yield from self._judge.search(turn.end.position).run(self._judge.master.width)
        return turn.moves + rest.line
