"""A finished game as its card shows it, and as Copy result gives it."""

import functools
from typing import Annotated

from typing_extensions import NotRequired, TypedDict

from ...core.errors import RecordError
from ..formats.codes import encode_game
from ..history import chains_by_stretch
from ..medals import NOT_COMPARABLE, MedalName, medals_for
from ..timeline import Timeline

SHAPE_LENGTH = 10
MOST_ACTIONS_FOR_A_SHAPE = 10_000


class MedalState(TypedDict):
    name: MedalName
    score: int
    isWon: bool


class ResultState(TypedDict):
    """The game as it first ended. After an undo, the tray may show another end."""

    score: int
    level: int
    bestChain: int
    hadHelp: bool
    player: str | None
    canSign: Annotated[bool, "False for somebody else's game."]
    code: Annotated[str | None, "The game's code. Null if the game is too long for one."]
    shape: Annotated[list[int], "The longest chain in each stretch. Empty for a very long game."]
    medals: Annotated[list[MedalState], "Lowest first. Empty unless all of the game was Rush."]
    earlierBest: Annotated[int, "The best of other games under these rules, or 0."]
    rating: Annotated[NotRequired[int | None], "Only in a playtest. Null until it is given."]


def describe_result(timeline: Timeline, earlier_best: int, can_sign: bool) -> ResultState:
    position = timeline.position
    is_comparable = not timeline.assists & NOT_COMPARABLE
    medals = medals_for(position.config, position.score) if is_comparable else ()
    result = ResultState(
        score=position.score,
        level=position.level,
        bestChain=position.best_chain,
        hadHelp=bool(timeline.assists),
        player=timeline.opening.player,
        canSign=can_sign,
        code=_code(timeline),
        shape=_shape(timeline),
        medals=[MedalState(name=it.name, score=it.score, isWon=it.is_won) for it in medals],
        earlierBest=earlier_best,
    )
    if timeline.playtest:
        result["rating"] = timeline.rating
    return result


@functools.lru_cache(maxsize=1)
def _code(timeline: Timeline) -> str | None:
    try:
        return encode_game(timeline)
    except RecordError:
        return None


@functools.lru_cache(maxsize=1)
def _shape(timeline: Timeline) -> list[int]:
    is_too_long = timeline.length > MOST_ACTIONS_FOR_A_SHAPE  # Replaying it would stall the board.
    return [] if is_too_long else chains_by_stretch(timeline, SHAPE_LENGTH)
