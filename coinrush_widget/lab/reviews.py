"""`review`: a game's score as what was expected, the player's skill, and luck."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..core.checks import short_repr, whole_number
from ..core.rng import MAX_SEED
from ..rush.actions import Line
from ..rush.bots.play import USUAL_MOVES_PER_DEAL, line_of, move_budget
from ..rush.bots.table import parse_bot
from ..rush.game import Game, warn_of_dropped_rules
from ..rush.history import LAST_DEAL
from ..rush.position import Position
from ..rush.review.accounting import Caveat, Judge, Outcomes, Verdict, caveats, judge_turns, lucks
from ..rush.timeline import Timeline
from .compiled.playouts import play_futures
from .compiled.state import states_of
from .progress import progress_bar
from .results import captions
from .results.measures import Z
from .workers import new_stop_flag, parse_workers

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
    "unfinished": "The game is unfinished: tidy completed its turn, and the sum is its value now.",
}


class TidyJudge(Judge):
    """Values a position by what the tidy bot goes on to score from it."""

    def __init__(self, game: Timeline, seed: int, futures: int = FUTURES) -> None:
        super().__init__(game, seed)
        self._keys = np.random.PCG64(self.seeds).random_raw(futures)
        self._stop = new_stop_flag()

    def lines(self, start: Timeline) -> list[Line]:
        return [line_of(parse_bot(name), start) for name in ("tidy", "planner")]

    def outcomes(self, position: Position) -> Outcomes:
        states = states_of(position).repeat(2)
        states["deal_limit"] = position.config.deal_limit or LAST_DEAL
        scores = np.zeros(len(self._keys))
        play_futures(states, move_budget(position.config), self._keys, scores, self._stop)
        outcomes: Outcomes = scores.tolist()
        return outcomes

    def cancel(self) -> None:
        self._stop[0] = True


def review(
    game: Game,
    *,
    seed: int = 0,
    futures: int = FUTURES,
    threads: int | None = None,
    progress: bool = True,
) -> GameReview:
    """Judge each turn by what the tidy bot goes on to score from it, over `futures` fresh deals.

    A deal that the player hadn't seen never judges a move. For an unfinished game, this is a hint.
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"review needs a Game, such as board.game or Game.load(path), not {short_repr(game)}"
        )
    seed = whole_number("seed", seed, 0, MAX_SEED, ValueError)
    futures = whole_number("futures", futures, MIN_FUTURES, MAX_FUTURES, ValueError)
    workers = parse_workers(threads, None, progress)
    warn_of_dropped_rules(type(game), "A review")
    game.note_assist("hint")
    timeline = game.timeline
    judge, verdicts = TidyJudge(timeline, seed, futures), []
    with (
        progress_bar(len(judge.turns), is_wanted=workers.progress, unit="turns") as bar,
        closing(judge_turns(judge, workers.threads)) as coming,
    ):
        for verdict in coming:
            verdicts.append(verdict)
            bar.update()
    return GameReview(timeline, verdicts, {"seed": seed, "futures": futures})


class GameReview:
    """What `review` returns. `expected + skill + luck` is the score of a finished game.

    `table` has a row for each turn, and `mistakes` those that surely cost points, costliest first.
    """

    def __init__(
        self, game: Timeline, verdicts: Sequence[Verdict], settings: dict[str, int]
    ) -> None:
        self.table: pd.DataFrame = pd.DataFrame(map(_row, verdicts, lucks(verdicts)))
        self.table.attrs.update(settings)
        self.expected: float = verdicts[0].before
        self.skill: float = float(self.table["skill"].sum())
        self.luck: float = float(self.table["luck"].sum())
        sure = self.table[[it.missed.is_sure for it in verdicts]]
        self.mistakes: pd.DataFrame = sure.sort_values("missed", ascending=False, kind="stable")
        self.notes: list[str] = [NOTES[it] for it in caveats(game, [it.turn for it in verdicts])]

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The value over the game, as steps of luck and of skill, with the costliest mistakes."""
        from .plots.review import plot_review

        return plot_review(self.table, self.expected, self.mistakes, self._lines(), ax)

    def _lines(self) -> list[str]:
        total = self.expected + self.skill + self.luck
        parts = f"{self.expected:,.0f} expected, {self.skill:+,.0f} skill, {self.luck:+,.0f} luck"
        return [f"{round(total):,} points: {parts}", *self.notes]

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
