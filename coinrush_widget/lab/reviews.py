"""`review`: a game's score as what was expected, the player's skill, and luck."""

from __future__ import annotations

import math
from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..core.checks import short_repr, whole_number
from ..core.rng import MAX_SEED
from ..core.version import __version__
from ..rush.actions import Line
from ..rush.bots.budget import USUAL_MOVES_PER_DEAL, move_budget
from ..rush.bots.master import Master
from ..rush.bots.play import line_of
from ..rush.bots.search import Plan
from ..rush.bots.table import parse_bot
from ..rush.game import Game
from ..rush.history import LAST_DEAL
from ..rush.position import SLOT_COUNT, Position
from ..rush.review.accounting import (
    Caveat,
    Judge,
    Outcomes,
    Verdict,
    accuracy,
    caveats,
    judge_turns,
    lucks,
)
from ..rush.review.master_judge import LOOK_AHEAD_WIDTH, MasterJudge, judge_for, parse_judge
from ..rush.timeline import Timeline
from .compiled.master import plan_futures, scratch
from .compiled.playouts import play_futures
from .compiled.state import rulebook, states_of
from .results import captions
from .results.measures import Z
from .running.progress import progress_bar
from .running.workers import new_stop_flag, parse_workers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FUTURES = 1024
# With fewer, a standard error is itself too unsure to call a turn a mistake.
MIN_FUTURES, MAX_FUTURES = 32, 1_000_000

NOTES: dict[Caveat, str] = {
    "unlimited": f"The game has no move limit, so the bots were given {USUAL_MOVES_PER_DEAL} "
    "moves a deal. What further moves gained counts as skill.",
    "changed": "A turn with new rules or a shuffle is judged from that change on. What the change "
    "and the moves before it did is counted with that deal's luck.",
    "long": f"The game is reviewed only as far as deal {LAST_DEAL}.",
    "unfinished": "The game is unfinished: a bot completed its turn, and the sum is its value now.",
}


class TidyJudge(Judge):
    """Values a position by what the tidy bot goes on to score from it."""

    def __init__(self, game: Timeline, seed: int, futures: int = FUTURES) -> None:
        super().__init__(game, seed)
        self._keys = np.random.PCG64(self.seeds).random_raw(futures)
        self._stop = new_stop_flag()
        self.settings["futures"] = futures

    def lines(self, start: Timeline) -> list[Line]:
        return [line_of(parse_bot(name), start) for name in ("tidy", "planner")]

    def outcomes(self, position: Position) -> Outcomes:
        states = states_of(position).repeat(2)
        book = rulebook(position.config)
        book["deal_limit"] = position.config.deal_limit or LAST_DEAL
        scores = np.zeros(len(self._keys))
        play_futures(states, book, move_budget(position.config), self._keys, scores, self._stop)
        outcomes: Outcomes = scores.tolist()
        return outcomes

    def cancel(self) -> None:
        self._stop[0] = True


class CompiledMasterJudge(MasterJudge):
    def plan(self, position: Position, width: int) -> Plan:
        search, [value] = self._search(position, width, [])
        actions = search["line"][: search["length"]].tolist()
        return Plan(tuple(divmod(action, SLOT_COUNT) for action in actions), value)

    def values_after_deals(self, position: Position, forks: Sequence[int]) -> list[float]:
        return self._search(position, LOOK_AHEAD_WIDTH, forks)[1]

    def _search(
        self, position: Position, width: int, forks: Sequence[int]
    ) -> tuple[Any, list[float]]:
        searches, beams = scratch(
            self.master.net_for(position.config, move_budget(position.config)), width
        )
        states, budget = states_of(position).repeat(2), move_budget(position.config)
        values = np.zeros(max(1, len(forks)))
        plan_futures(
            states,
            rulebook(position.config),
            budget,
            searches,
            beams,
            np.array(forks, np.uint64),
            values,
        )
        return searches[0], values.tolist()


def review(
    game: Game,
    *,
    judge: str | Master = "tidy",
    seed: int = 0,
    futures: int = FUTURES,
    threads: int | None = None,
    progress: bool = True,
) -> GameReview:
    """Judge each turn of `game` on fresh deals.

    The `judge` "tidy" plays `futures` of them to the game's end. "master", or a `Master` of your
    own, values the best turn that follows each of 96, and is a far better teacher.
    A deal that the player hadn't seen never judges a move. For an unfinished game, this is a hint.
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"review needs a Game, such as board.game or Game.load(path), not {short_repr(game)}"
        )
    seed = whole_number("seed", seed, 0, MAX_SEED, ValueError)
    futures = whole_number("futures", futures, MIN_FUTURES, MAX_FUTURES, ValueError)
    timeline = game.timeline
    master = parse_judge(judge, timeline)
    if master and futures != FUTURES:
        raise ValueError('futures is for the judge "tidy"; a master always samples the same number')
    options = {} if master else {"futures": futures}
    workers = parse_workers(threads, None, progress)
    made, verdicts = judge_for(timeline, seed, master, **options), []
    game.note_assist("hint")
    with (
        progress_bar(len(made.turns), is_wanted=workers.progress, unit="turns") as bar,
        closing(judge_turns(made, workers.threads)) as coming,
    ):
        for verdict in coming:
            verdicts.append(verdict)
            bar.update()
    return GameReview(timeline, verdicts, made.settings)


class GameReview:
    """What `review` returns. `expected + skill + luck` is the score of a finished game.

    `table` has a row for each turn, and `mistakes` those that surely cost points, costliest first.
    `accuracy` runs from 0 to 100, and `judge` names who judged.
    """

    # An older pickle has neither.
    accuracy: float = math.nan
    judge: str = "tidy"

    def __init__(
        self, game: Timeline, verdicts: Sequence[Verdict], settings: dict[str, Any]
    ) -> None:
        self.table: pd.DataFrame = pd.DataFrame(map(_row, verdicts, lucks(verdicts)))
        self.table.attrs.update(settings, version=__version__)
        self.judge = settings.get("judge", "tidy")
        self.accuracy = accuracy([it.loss for it in verdicts])
        self.expected: float = verdicts[0].before
        self.skill: float = float(self.table["skill"].sum())
        self.luck: float = float(self.table["luck"].sum())
        sure = self.table[[it.is_mistake for it in verdicts]]
        self.mistakes: pd.DataFrame = sure.sort_values("missed", ascending=False, kind="stable")
        self.notes: list[str] = [NOTES[it] for it in caveats(game, [it.turn for it in verdicts])]

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The value over the game, as steps of luck and of skill, with the costliest mistakes."""
        from .plots.review import plot_review

        return plot_review(self.table, self.expected, self.mistakes, self._lines(), self.judge, ax)

    def _lines(self) -> list[str]:
        total = self.expected + self.skill + self.luck
        parts = f"{self.expected:,.0f} expected, {self.skill:+,.0f} skill, {self.luck:+,.0f} luck"
        judged = [f"Accuracy {self.accuracy:.0f} of 100, judged by the {self.judge}"]
        return [f"{round(total):,} points: {parts}", *judged * (self.judge != "tidy"), *self.notes]

    def _shown(self) -> tuple[list[str], pd.DataFrame]:
        lead = "The turns that surely cost points:" if len(self.mistakes) else "No sure mistake."
        rows = self.mistakes.set_index("deal")[["missed", "low", "high", "better"]]
        return [*self._lines(), lead], rows.round()

    def __repr__(self) -> str:
        lines, rows = self._shown()
        return captions.as_text(lines, rows) if len(rows) else "\n".join(lines)

    def _repr_html_(self) -> str:
        return captions.as_html(*self._shown())


def _row(verdict: Verdict, luck: float) -> dict[str, object]:
    missed, error = verdict.missed
    return {
        "deal": verdict.turn.deal,
        "score": verdict.turn.end.position.score,
        "skill": verdict.after - verdict.before,
        "luck": luck,
        "missed": missed,
        "low": missed - Z * error,
        "high": missed + Z * error,
        "better": verdict.better,
    }
