"""`review`: a game's score as what was expected, the player's skill, and luck."""

from __future__ import annotations

import functools
import math
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from statistics import fmean
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..core.checks import short_repr, whole_number
from ..core.rng import MAX_SEED
from ..core.version import __version__
from ..rush.bots.budget import USUAL_MOVES_PER_DEAL, default_cap, move_budget
from ..rush.bots.master import EXPERT_WIDTH, Master, net_for
from ..rush.bots.search import Plan
from ..rush.config import GameConfig
from ..rush.game import Game, game_from, note_assist, timeline_of
from ..rush.history import LAST_DEAL
from ..rush.position import SLOT_COUNT, Position
from ..rush.review.accounting import Caveat, accuracy, caveats, lucks, skills
from ..rush.review.judge import FUTURES, Judge, Verdict, parse_judge
from ..rush.timeline import Timeline
from .compiled.master import plan_futures, scratch
from .compiled.state import rulebook, states_of
from .results import captions
from .results.measures import Z
from .running.batches import play_batch
from .running.experiment import parse_experiment
from .running.progress import progress_bar
from .running.workers import new_stop_flag, parse_workers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# With fewer, a standard error is itself too unsure to call a turn a mistake.
MIN_FUTURES, MAX_FUTURES = 32, 1_000_000
# `expected` is the mean of this many games. Where games are long, it stops after fewer.
EXPECTED_GAMES, GAMES_AT_A_TIME, ENOUGH_MOVES = 64, 8, 12_000

NOTES: dict[Caveat, str] = {
    "unlimited": f"The game has no move limit, so the master was given {USUAL_MOVES_PER_DEAL} "
    "moves a deal. What further moves gained counts as skill.",
    "changed": "A turn with new rules or a shuffle is judged from that change on, and has no luck. "
    "The expected score is that of the rules which most turns had, so skill is only rough.",
    "long": f"The game is reviewed only as far as deal {LAST_DEAL}.",
    "unfinished": "The game is unfinished: the master completed its turn, and the expected score "
    "is that by the same deal.",
}


class CompiledJudge(Judge):
    """The judge on the compiled engine, which gives the same verdicts."""

    def plan(self, position: Position, width: int) -> Plan:
        search, [value] = self._search(position, width, [])
        actions = search["line"][: search["length"]].tolist()
        return Plan(tuple(divmod(action, SLOT_COUNT) for action in actions), value)

    def values_after_deals(self, position: Position, forks: Sequence[int]) -> list[float]:
        return self._search(position, EXPERT_WIDTH, forks)[1]

    def _search(
        self, position: Position, width: int, forks: Sequence[int]
    ) -> tuple[Any, list[float]]:
        searches, beams = scratch(
            net_for(self.master, position.config, move_budget(position.config)), width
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


def expected_score(game: Timeline, judge: Judge) -> float:
    """The mean score of the judge's master, at the expert's width, under the rules of `game`."""
    [(config, _)] = Counter(it.start.position.config for it in judge.turns).most_common(1)
    last = judge.turns[-1]
    deals = min(LAST_DEAL, max(last.deal, default_cap(config))) if last.is_complete else last.deal
    expert = judge.master.with_width(EXPERT_WIDTH)
    if game.opening.slots is None:
        return _mean_of_new_games(expert, config, deals)
    return _mean_score(expert, None, game_from(judge.turns[0].start), deals)


@functools.lru_cache(maxsize=32)  # A class shares its rules, and so this figure.
def _mean_of_new_games(bot: Master, config: GameConfig, deals: int) -> float:
    return _mean_score(bot, config, None, deals)


def _mean_score(bot: Master, config: GameConfig | None, start: Game | None, deals: int) -> float:
    settings = {"games": EXPECTED_GAMES, "seed": 0, "moves_per_deal": None, "curves": False}
    experiment = parse_experiment(config, bot=bot, max_deals=max(1, deals), start=start, **settings)
    scores: list[int] = []
    moves = 0
    while len(scores) < EXPECTED_GAMES and moves < ENOUGH_MOVES:
        games = range(len(scores), len(scores) + GAMES_AT_A_TIME)
        results = play_batch(experiment, games, new_stop_flag()).results
        scores += results["score"].tolist()
        moves += results["moves"].sum()
    return fmean(scores)


def review(
    game: Game,
    *,
    judge: str | Master = "master",
    seed: int = 0,
    futures: int = FUTURES,
    threads: int | None = None,
    progress: bool = True,
) -> GameReview:
    """Rate each turn of `game`, and split its score into what was expected, skill and luck.

    The master judges, or else a `Master` of your own. It compares lines on `futures` sampled deals.
    A deal that the player hadn't seen never judges a move. For an unfinished game, this is a hint.

    The same `seed` gives the same review, on any number of `threads`.
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"review needs a Game, such as board.game or Game.load(path), not {short_repr(game)}"
        )
    seed = whole_number("seed", seed, 0, MAX_SEED, ValueError)
    futures = whole_number("futures", futures, MIN_FUTURES, MAX_FUTURES, ValueError)
    timeline = timeline_of(game)
    made, verdicts = CompiledJudge(timeline, seed, parse_judge(judge, timeline), futures), []
    workers = parse_workers(threads, None, progress)
    note_assist(game, "hint")
    with (
        progress_bar(len(made.turns), is_wanted=workers.progress, unit="turns") as bar,
        closing(made.verdicts(workers.threads)) as coming,
    ):
        for verdict in coming:
            verdicts.append(verdict)
            bar.update()
        expected = expected_score(timeline, made)
    return GameReview(timeline, verdicts, expected, made.settings)


class GameReview:
    """What `review` returns. `expected + skill + luck` is the game's score.

    Attributes:
        accuracy: The value that the moves added, in percent of what the best lines would have.
        judge: The name of the master that judged.
        expected: The expert's mean score under these rules.
        luck: What the deals brought, at the player's scale. It averages zero.
        skill: The rest of the score.
        table: A row for each turn: the `deal` that began it, the `score` at its end, and its part
            of `skill` and `luck`. `better` is the judge's line, as `(source, target)` pairs. It is
            empty if the player did as well, or should have dealt at once. `missed` is how much more
            that line was worth to the master, with a 95% interval from `low` to `high`, and `share`
            is the same as a share of the better line's value.
        mistakes: The rows that surely cost points, the largest `share` first.
        notes: Sentences on the special cases that apply.
    """

    # An older pickle has neither.
    accuracy: float = math.nan
    judge: str = "tidy"

    def __init__(
        self, game: Timeline, verdicts: Sequence[Verdict], expected: float, settings: dict[str, Any]
    ) -> None:
        luck, score = lucks(verdicts), verdicts[-1].turn.end.position.score
        skill = skills(verdicts, score - expected - math.fsum(luck))
        self.table: pd.DataFrame = pd.DataFrame(map(_row, verdicts, skill, luck))
        self.table.attrs.update(settings, version=__version__)
        self.judge = settings["judge"]
        self.accuracy = accuracy(verdicts)
        self.expected: float = expected
        self.skill: float = float(self.table["skill"].sum())
        self.luck: float = float(self.table["luck"].sum())
        sure = self.table[[it.is_mistake for it in verdicts]]
        self.mistakes: pd.DataFrame = sure.sort_values("share", ascending=False, kind="stable")
        self.notes: list[str] = [NOTES[it] for it in caveats(game, [it.turn for it in verdicts])]

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """The way from `expected` to the score, as steps of luck and of skill."""
        from .plots.review import plot_review

        return plot_review(self.table, self.expected, self.mistakes, self._lines(), ax)

    def _lines(self) -> list[str]:
        score = round(self.expected + self.skill + self.luck)
        share = f", {score / self.expected:.0%} of what was expected" if self.expected > 0 else ""
        parts = f"{self.expected:,.0f} expected, {self.skill:+,.0f} skill, {self.luck:+,.0f} luck"
        rating = "Judged" if math.isnan(self.accuracy) else f"Accuracy {self.accuracy:.0f}, judged"
        return [f"{score:,} points{share}. {rating} by the {self.judge}", parts, *self.notes]

    def _shown(self) -> tuple[list[str], pd.DataFrame]:
        lead = "The turns that surely cost points:" if len(self.mistakes) else "No sure mistake."
        rows = self.mistakes.set_index("deal").filter(["share", "better"])
        return [*self._lines(), lead], rows.round(2)

    def __repr__(self) -> str:
        lines, rows = self._shown()
        return captions.as_text(lines, rows) if len(rows) else "\n".join(lines)

    def _repr_html_(self) -> str:
        return captions.as_html(*self._shown())


def _row(verdict: Verdict, skill: float, luck: float) -> dict[str, object]:
    missed, error = verdict.missed
    return {
        "deal": verdict.turn.deal,
        "score": verdict.turn.end.position.score,
        "skill": skill,
        "luck": luck,
        "missed": missed,
        "low": missed - Z * error,
        "high": missed + Z * error,
        "better": verdict.better,
        "share": verdict.loss,
    }
