"""The state that a review's view draws."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from ...core.extras import Advice
from ..findings import Findings, Outcome

LineName = Literal["played", "better"]


class PlayedTurn(TypedDict):
    deal: int
    moves: list[tuple[int, int]]


class ReviewAssets(TypedDict):
    turns: list[PlayedTurn]
    findings: Annotated[Findings | None, "Null until the lab has answered."]


class AttemptState(TypedDict):
    moves: list[tuple[int, int]]
    movesLeft: int | None
    isHandedIn: bool
    outcome: Outcome | None


class ReviewState(TypedDict):
    tray: Annotated[str, "The widget that draws the coins."]
    turn: Annotated[int, "An index into the turns."]
    line: LineName
    step: Annotated[int, "How many of the line's moves have been made."]
    score: int
    attempt: AttemptState | None
    isReady: bool
    canLeave: Annotated[bool, "It was opened from a board, to which it can go back."]
    noLab: Advice | None
    failure: str | None
