"""A review as plain data for its view: each turn's grade, its better line and the reason."""

import itertools
from contextlib import closing
from typing import Annotated, Literal, NamedTuple

from typing_extensions import TypedDict

from ...core.jobs import THREADS, Job
from .. import rules
from ..actions import Line
from ..events import Merged
from ..game import Game
from ..position import Position
from ..rules import coins_awaited
from .accounting import Judge, Verdict, caveats, compare, judge_turns, lucks, make_judge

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
    """Name the plainest difference between two lines. The judge has decided which is better."""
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
    """What the review found about one turn."""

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


class Advantage(TypedDict):
    points: float
    isSure: bool


class Outcome(TypedDict):
    """How another attempt at a turn compares."""

    overPlayed: Advantage
    overBest: Annotated[Advantage, "Over the better line, or the played one if there was none."]


# The share of a position's value that a turn must lose to get each grade.
MISTAKE, BLUNDER = 0.05, 0.15


def review_game(game: Game, seed: int, job: Job) -> Findings:
    """The job that grades every turn."""
    judge = _judge_for(game, seed, job)
    with closing(judge_turns(judge, THREADS)) as coming:
        verdicts = []
        for verdict in coming:
            job.raise_if_cancelled()
            verdicts.append(verdict)
    turns = list(map(_finding, verdicts, lucks(verdicts)))
    return Findings(turns=turns, caveats=caveats(game.timeline, judge.turns))


def judge_attempt(game: Game, seed: int, turn: int, line: Line, best: Line, job: Job) -> Outcome:
    """The job that compares `line` with what was played in the turn of that index, and `best`."""
    judge = _judge_for(game, seed, job)
    over_played, over_best = (
        Advantage(points=gap.points, isSure=gap.is_sure)
        for gap in compare(judge, judge.turns[turn], line, best)
    )
    return Outcome(overPlayed=over_played, overBest=over_best)


def _judge_for(game: Game, seed: int, job: Job) -> Judge:
    judge = make_judge("tidy", game.timeline, seed)
    job.on_cancel(judge.cancel)
    return judge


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
    if not verdict.is_mistake:
        return "good" if missed.points > 0 else "best"
    share = verdict.loss
    return "blunder" if share >= BLUNDER else "mistake" if share >= MISTAKE else "slip"
