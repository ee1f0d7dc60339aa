"""A review as plain data for its view: each turn's grade, its better line and the reason."""

import itertools
import pkgutil
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from statistics import fmean
from typing import Annotated, Literal, NamedTuple

from typing_extensions import TypedDict

from ...core.jobs import THREADS, Job, Steps
from .. import rules
from ..actions import Line
from ..bots.master import Master
from ..events import Merged
from ..game import Game, timeline_of
from ..medals import NOT_COMPARABLE, MedalName, medals_for
from ..position import Position
from ..rules import coins_awaited
from .accounting import accuracy, caveats, lucks, percent_gained
from .judge import LEAST_MISTAKE, Gap, Judge, Outcomes, Verdict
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
MISTAKE_GRADES = ("mistake", "blunder")


class Finding(TypedDict):
    """What the review found about one turn."""

    luck: float
    missed: Annotated[float, "The share of the better line's value that the turn gave away."]
    accuracy: float
    grade: Annotated[Grade, 'Those after "unsure" are beyond three standard errors.']
    better: Annotated[list[tuple[int, int]] | None, "Null if the player did as well as the judge."]
    reason: MistakeReason | None


class NextMedal(TypedDict):
    name: MedalName
    score: int


class Findings(TypedDict):
    judge: Literal["master", "ownMaster"]
    stage: Annotated[Thoroughness, 'Only "full" has luck.']
    score: int
    expected: Annotated[float | None, "The expert's mean score, which needs the lab."]
    nextMedal: NextMedal | None
    accuracy: float
    longestChain: Annotated[int, "The player's. A single merge counts as 1."]
    takeaway: Annotated[
        MistakeReason | None, "The reason that cost most in all, and in how many turns."
    ]
    turns: list[Finding]
    caveats: list[Literal["unlimited", "changed", "long", "unfinished"]]


class Advantage(TypedDict):
    share: Annotated[float, "The attempt's lead, as a share of the better line's value."]
    isSure: bool


class AttemptRating(TypedDict):
    """How another attempt at a turn compares."""

    overPlayed: Advantage
    overBest: Annotated[Advantage, "Over the better line, or the played one if there was none."]


BLUNDER = 0.15
"""The share of a position's value that a blunder loses."""
LEAST_GOOD_ACCURACY = 50


# Jobs that use the lab. They name its code as text, so that importing this never imports Numba.

_LAB = "coinrush_widget.lab.reviews"


def review_game(game: Game, seed: int, master: Master, job: Job) -> Findings:
    """The job that grades every turn."""
    judge = _compiled_judge(game, seed, master, job)
    with closing(judge.verdicts(THREADS)) as coming:
        verdicts = []
        for verdict in coming:
            job.raise_if_cancelled()
            verdicts.append(verdict)
    findings = _findings(game, master, "full", verdicts, accuracy(verdicts))
    findings["expected"] = pkgutil.resolve_name(f"{_LAB}:expected_score")(timeline_of(game), judge)
    return findings


def judge_attempt(
    game: Game, seed: int, master: Master, turn: int, line: Line, best: Line, job: Job
) -> AttemptRating:
    """The job that compares `line` with what was played in the turn of that index, and `best`."""
    judge = _compiled_judge(game, seed, master, job)
    return _rating(*judge.compare(judge.turns[turn], line, best))


def _compiled_judge(game: Game, seed: int, master: Master, job: Job) -> Judge:
    judge: Judge = pkgutil.resolve_name(f"{_LAB}:CompiledJudge")(timeline_of(game), seed, master)
    job.on_cancel(judge.cancel)
    return judge


# Their counterparts in plain Python


def sketch_game(game: Game, seed: int, master: Master, job: Job) -> Steps[Findings]:
    """The job that reports the net's estimate of every turn, and then checks the costliest."""
    sketch = Sketch(timeline_of(game), seed, master)
    verdicts = yield from sketch.estimate_turns()
    approximate = accuracy(verdicts)
    job.report(_findings(game, master, "estimated", verdicts, approximate))
    verdicts = yield from sketch.check_costliest(verdicts)
    return _findings(game, master, "checked", verdicts, approximate)


def sketch_attempt(
    game: Game, seed: int, master: Master, turn: int, line: Line, best: Line, _job: Job
) -> Steps[AttemptRating]:
    outcomes = yield from Sketch(timeline_of(game), seed, master).compare(turn, line, best)
    return _rating(*outcomes)


def _rating(attempt: Outcomes, played: Outcomes, best: Outcomes) -> AttemptRating:
    gaps = Gap.between(attempt, played), Gap.between(attempt, best)
    over_played, over_best = (
        Advantage(share=it.share_of(fmean(played)), isSure=it.is_sure) for it in gaps
    )
    return AttemptRating(overPlayed=over_played, overBest=over_best)


def _findings(
    game: Game,
    master: Master,
    stage: Thoroughness,
    verdicts: Sequence[Verdict],
    overall: float,
) -> Findings:
    turns = [it.turn for it in verdicts]
    findings = list(map(_finding, verdicts, lucks(verdicts)))
    return Findings(
        judge="master" if master == Master.general() else "ownMaster",
        stage=stage,
        score=turns[-1].end.position.score,
        expected=None,
        nextMedal=_next_medal(game),
        accuracy=overall,
        longestChain=timeline_of(game).position.best_chain,
        takeaway=takeaway(findings),
        turns=findings,
        caveats=caveats(timeline_of(game), turns),
    )


def _next_medal(game: Game) -> NextMedal | None:
    medals = () if game.assists & NOT_COMPARABLE else medals_for(game.config, game.score)
    return next((NextMedal(name=it.name, score=it.score) for it in medals if not it.is_won), None)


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
        luck=luck,
        missed=verdict.loss,
        accuracy=percent_gained(verdict.gained, verdict.missed.points),
        grade=_grade(verdict),
        better=list(verdict.better) if has_better else None,
        reason=reason(start, verdict.played, verdict.better) if has_better else None,
    )


def _grade(verdict: Verdict) -> Grade:
    if verdict.is_mistake:
        return "blunder" if verdict.loss >= BLUNDER else "mistake"
    if verdict.missed.points <= 0:
        return "best"
    is_near = percent_gained(verdict.gained, verdict.missed.points) >= LEAST_GOOD_ACCURACY
    if is_near and verdict.loss < LEAST_MISTAKE:
        return "good"
    return "slip" if verdict.missed.is_sure else "unsure"
