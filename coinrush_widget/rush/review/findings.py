"""A review as plain data for its view: each turn's grade, its better line and the reason."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from typing import Annotated, Literal, NamedTuple

from typing_extensions import TypedDict

from ...core.jobs import THREADS, Job, Steps
from .. import rules
from ..actions import Line
from ..bots.master import Master
from ..events import Merged
from ..game import Game
from ..position import Position
from ..rules import coins_awaited
from .accounting import Gap, Verdict, accuracy, caveats, compare, judge_turns, lucks
from .master_judge import judge_for
from .sketch import Sketch

ReasonKind = Literal[
    "deal", "chain", "merge", "points", "setup", "wait", "groups", "empty", "shape"
]


class MistakeReason(TypedDict):
    kind: ReasonKind
    count: int


class _Effect(NamedTuple):
    chain: int
    merges: int
    score: int
    waiting: int
    groups: int
    empty: int


def reason(start: Position, played: Line, better: Line) -> MistakeReason:
    """Name the plainest difference between two lines. The judge has decided which is better."""
    own, other = _effect(start, played), _effect(start, better)
    differences: list[tuple[ReasonKind, int]] = [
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
    return MistakeReason(kind=kind, count=count)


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


Thoroughness = Literal["estimated", "checked", "full"]
Grade = Literal["best", "good", "unsure", "slip", "mistake", "blunder"]
SURE_GRADES = ("slip", "mistake", "blunder")


class Finding(TypedDict):
    """What the review found about one turn."""

    before: Annotated[float, "The value after the deal."]
    after: Annotated[float, "The value after the player's moves."]
    luck: float
    missed: float
    accuracy: float
    grade: Annotated[Grade, 'Those after "unsure" are beyond three standard errors.']
    better: Annotated[list[tuple[int, int]] | None, "Null if the player did as well as the judge."]
    reason: MistakeReason | None


class Findings(TypedDict):
    judge: Literal["tidy", "master", "ownMaster"]
    stage: Annotated[Thoroughness, 'Only "full" has values that add up, and so luck and skill.']
    accuracy: float
    longestChain: Annotated[int, "The player's. A single merge counts as 1."]
    takeaway: Annotated[
        MistakeReason | None, "The reason that cost most in all, and in how many turns."
    ]
    turns: list[Finding]
    caveats: list[Literal["unlimited", "changed", "long", "unfinished"]]


class Advantage(TypedDict):
    points: float
    isSure: bool


class AttemptRating(TypedDict):
    """How another attempt at a turn compares."""

    overPlayed: Advantage
    overBest: Annotated[Advantage, "Over the better line, or the played one if there was none."]


# The share of a position's value that a turn must lose to get each grade.
MISTAKE, BLUNDER = 0.05, 0.15


# Jobs that use the lab


def review_game(game: Game, seed: int, master: Master | None, job: Job) -> Findings:
    """The job that grades every turn."""
    judge = judge_for(game.timeline, seed, master)
    job.on_cancel(judge.cancel)
    with closing(judge_turns(judge, THREADS)) as coming:
        verdicts = []
        for verdict in coming:
            job.raise_if_cancelled()
            verdicts.append(verdict)
    return _findings(game, master, "full", verdicts, accuracy([it.loss for it in verdicts]))


def judge_attempt(
    game: Game, seed: int, master: Master | None, turn: int, line: Line, best: Line, job: Job
) -> AttemptRating:
    """The job that compares `line` with what was played in the turn of that index, and `best`."""
    judge = judge_for(game.timeline, seed, master)
    job.on_cancel(judge.cancel)
    return _outcome(*compare(judge, judge.turns[turn], line, best))


# Their counterparts in plain Python


def sketch_game(game: Game, seed: int, master: Master, job: Job) -> Steps[Findings]:
    """The job that reports the net's estimate of every turn, and then checks the costliest."""
    sketch = Sketch(game.timeline, seed, master)
    verdicts = yield from sketch.estimate_turns()
    approximate = accuracy([it.loss for it in verdicts])
    job.report(_findings(game, master, "estimated", verdicts, approximate))
    verdicts = yield from sketch.check_costliest(verdicts)
    return _findings(game, master, "checked", verdicts, approximate)


def sketch_attempt(
    game: Game, seed: int, master: Master, turn: int, line: Line, best: Line, _job: Job
) -> Steps[AttemptRating]:
    gaps = yield from Sketch(game.timeline, seed, master).compare(turn, line, best)
    return _outcome(*gaps)


def _outcome(*gaps: Gap) -> AttemptRating:
    over_played, over_best = (Advantage(points=it.points, isSure=it.is_sure) for it in gaps)
    return AttemptRating(overPlayed=over_played, overBest=over_best)


def _findings(
    game: Game,
    master: Master | None,
    stage: Thoroughness,
    verdicts: Sequence[Verdict],
    overall: float,
) -> Findings:
    turns = [it.turn for it in verdicts]
    findings = list(map(_finding, verdicts, lucks(verdicts)))
    is_shipped = master == Master.general()
    return Findings(
        judge="master" if is_shipped else "ownMaster" if master else "tidy",
        stage=stage,
        accuracy=overall,
        longestChain=game.timeline.position.best_chain,
        takeaway=takeaway(findings),
        turns=findings,
        caveats=caveats(game.timeline, turns),
    )


def takeaway(turns: Sequence[Finding]) -> MistakeReason | None:
    """The reason that the costly turns lost most to. "shape" teaches little, so it comes last."""
    costs: dict[ReasonKind, list[float]] = defaultdict(list)
    for turn in turns:
        if turn["reason"] and turn["grade"] != "good":
            costs[turn["reason"]["kind"]].append(turn["missed"])
    kind = max(costs, key=lambda it: (it != "shape", sum(costs[it])), default=None)
    return MistakeReason(kind=kind, count=len(costs[kind])) if kind else None


def _finding(verdict: Verdict, luck: float) -> Finding:
    start, has_better = verdict.turn.start.position, verdict.missed.points > 0
    return Finding(
        before=verdict.before,
        after=verdict.after,
        luck=luck,
        missed=verdict.missed.points,
        accuracy=accuracy([verdict.loss]),
        grade=_grade(verdict),
        better=list(verdict.better) if has_better else None,
        reason=reason(start, verdict.played, verdict.better) if has_better else None,
    )


def _grade(verdict: Verdict) -> Grade:
    share = verdict.loss
    if verdict.is_mistake:
        return "blunder" if share >= BLUNDER else "mistake" if share >= MISTAKE else "slip"
    return "unsure" if share >= MISTAKE else "good" if share > 0 else "best"
