"""A review as plain data for its view: each turn's grade, its better line and the reason."""

import itertools
import os
from contextlib import closing
from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal, NamedTuple

from typing_extensions import TypedDict

from ...core.errors import describe_error
from ...core.scheduler import Task, Work
from ...lab_process.questions import MAX_THREADS, Cancel, OnAnswer
from .. import rules
from ..actions import Line
from ..events import Merged
from ..game import Game
from ..position import Position
from ..rules import coins_awaited
from .accounting import Gap, Judge, Verdict, caveats, compare, judge_turns, lucks, make_judge

Kind = Literal["deal", "chain", "merge", "points", "setup", "wait", "groups", "empty", "shape"]


class Reason(TypedDict):
    kind: Kind
    count: int


class _Effect(NamedTuple):
    chain: int
    merges: int
    score: int
    waiting: int
    groups: int
    empty: int


def reason(start: Position, played: Line, better: Line) -> Reason:
    """The plainest difference. The futures decide which line is better; this only describes it."""
    own, other = _effect(start, played), _effect(start, better)
    differences: list[tuple[Kind, int]] = [
        ("deal", int(not better)),
        ("chain", other.chain if other.chain > max(1, own.chain) else 0),
        ("merge", other.merges - own.merges),
        ("points", other.score - own.score),
        ("setup", other.waiting - own.waiting),
        ("wait", own.merges - other.merges),
        ("groups", own.groups - other.groups),
        ("empty", other.empty - own.empty),
    ]
    kind, count = next((it for it in differences if it[1] > 0), ("shape", 0))
    return Reason(kind=kind, count=count)


def _effect(start: Position, line: Line) -> _Effect:
    position = start.copy()
    events = [event for move in line for event in rules.move(position, *move)]
    slots = position.slots[: position.unlocked]
    return _Effect(
        chain=max((it.step for it in events if isinstance(it, Merged)), default=0),
        merges=position.merges,
        score=position.score,
        waiting=sum(coins_awaited(position, at) > 0 and it[-1] > 1 for at, it in enumerate(slots)),
        groups=sum(len(list(itertools.groupby(coins))) for coins in slots),
        empty=slots.count([]),
    )


Grade = Literal["best", "good", "slip", "mistake", "blunder"]


class Finding(TypedDict):
    """About one turn."""

    before: Annotated[float, "The value after the deal."]
    after: Annotated[float, "The value after the player's moves."]
    luck: float
    missed: float
    grade: Annotated[Grade, 'All but "best" and "good" are beyond three standard errors.']
    better: Annotated[list[tuple[int, int]] | None, "Null if the player did as well as the bots."]
    reason: Reason | None


class Findings(TypedDict):
    turns: list[Finding]
    caveats: list[Literal["unlimited", "changed", "long", "unfinished"]]


class Lead(TypedDict):
    points: float
    isSure: bool


class Outcome(TypedDict):
    """How another attempt at a turn compares."""

    overPlayed: Lead
    overBest: Annotated[Lead, "Over the better line, or the played one if there was none."]


@dataclass(frozen=True)
class Attempt:
    """`line` is another way to play the turn of that index, for which `best` was the best known."""

    turn: int
    line: Line
    best: Line


@dataclass(frozen=True)
class ReviewQuestion:
    """For the `Findings` about a game or, with an `attempt`, for the `Outcome` of that."""

    answered_by: ClassVar[str] = f"{__name__}:answer_on_thread"

    game: Game
    seed: int
    attempt: Attempt | None = None


# The share of a position's value that a turn has to give away.
MISTAKE, BLUNDER = 0.05, 0.15


def answer_on_thread(question: ReviewQuestion, on_answer: OnAnswer) -> Cancel:
    def work() -> Work:
        try:
            judge, verdicts = make_judge("tidy", question.game.timeline, question.seed), []
            if question.attempt:
                on_answer(_outcome(judge, question.attempt))
                return
            with closing(judge_turns(judge, min(MAX_THREADS, os.cpu_count() or 1))) as coming:
                for verdict in coming:
                    verdicts.append(verdict)
                    yield 0  # A cancelled task ends here.
            turns = list(map(_finding, verdicts, lucks(verdicts)))
            on_answer(Findings(turns=turns, caveats=caveats(question.game.timeline, judge.turns)))
        except Exception as error:
            on_answer(describe_error(error))

    return Task("review", work()).cancel


def _finding(verdict: Verdict, luck: float) -> Finding:
    start, has_better = verdict.turn.start.position, verdict.missed.points > 0
    return Finding(
        before=verdict.before,
        after=verdict.after,
        luck=luck,
        missed=verdict.missed.points,
        grade=_grade(verdict),
        better=list(verdict.better) if has_better else None,
        reason=reason(start, verdict.played, verdict.better) if has_better else None,
    )


def _grade(verdict: Verdict) -> Grade:
    missed = verdict.missed
    if not missed.is_sure:
        return "good" if missed.points > 0 else "best"
    share = missed.points / (verdict.after + missed.points)
    return "blunder" if share >= BLUNDER else "mistake" if share >= MISTAKE else "slip"


def _outcome(judge: Judge, attempt: Attempt) -> Outcome:
    def lead(gap: Gap) -> Lead:
        return Lead(points=gap.points, isSure=gap.is_sure)

    played, best = map(lead, compare(judge, judge.turns[attempt.turn], attempt.line, attempt.best))
    return Outcome(overPlayed=played, overBest=best)
