"""What the board says about a finished game, and about today's challenge."""

import functools
from typing import Annotated

from typing_extensions import TypedDict

from ...core.errors import RecordError
from ..codes import encode_game
from ..daily import Standing
from ..par import par
from ..timeline import Timeline


class ResultState(TypedDict):
    code: Annotated[str | None, "Null if the game is too long for one."]
    botScore: Annotated[int | None, "The tidy bot's, from the same seed, if that is a fair match."]
    earlierBest: Annotated[int, "The best of other games under these rules, or 0."]


class TodayState(TypedDict):
    score: Annotated[int | None, "Null until today's challenge has been begun."]
    isFinished: bool
    streak: int


def describe_result(timeline: Timeline, earlier_best: int) -> ResultState:
    bot_score = None if timeline.assists & {"rules", "fork"} else par(timeline.opening)
    return ResultState(code=_code(timeline), botScore=bot_score, earlierBest=earlier_best)


@functools.lru_cache(maxsize=1)
def _code(timeline: Timeline) -> str | None:
    try:
        return encode_game(timeline)
    except RecordError:
        return None


def describe_today(standing: Standing) -> TodayState:
    return TodayState(score=standing.score, isFinished=standing.is_finished, streak=standing.streak)
