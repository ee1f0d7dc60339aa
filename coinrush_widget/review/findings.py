"""What the lab's process answers, as plain data that a view can draw."""

from typing import Annotated, Literal

from typing_extensions import TypedDict

from .reasons import Reason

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
