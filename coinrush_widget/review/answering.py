"""Answering a review's questions. Only the lab's process imports this."""

import os
from contextlib import closing

from ..core.errors import describe_error
from ..core.scheduler import Task, Work
from ..lab.reviewing.accounts import caveats, lucks
from ..lab.reviewing.judge import Gap, Judge, Verdict
from ..lab_process.questions import MAX_THREADS, Cancel, OnAnswer
from .findings import Finding, Findings, Grade, Lead, Outcome
from .questions import Attempt, ReviewQuestion
from .reasons import reason

# The share of a position's value that a turn has to give away.
MISTAKE, BLUNDER = 0.05, 0.15


def answer_on_thread(question: ReviewQuestion, on_answer: OnAnswer) -> Cancel:
    def work() -> Work:
        try:
            judge, verdicts = Judge(question.game.timeline, question.seed), []
            if question.attempt:
                on_answer(_outcome(judge, question.attempt))
                return
            with closing(judge.verdicts(min(MAX_THREADS, os.cpu_count() or 1))) as coming:
                for verdict in coming:
                    verdicts.append(verdict)
                    yield 0  # A cancelled task ends here.
            turns = list(map(_finding, verdicts, lucks(verdicts)))
            on_answer(Findings(turns=turns, caveats=caveats(question.game.timeline, verdicts)))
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

    played, best = map(lead, judge.compare(judge.turns[attempt.turn], attempt.line, attempt.best))
    return Outcome(overPlayed=played, overBest=best)
