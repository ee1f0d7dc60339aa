"""What a review asks of the lab's process. Nothing here imports the lab, which takes seconds."""

from dataclasses import dataclass
from typing import ClassVar

from ..rush.game import Game
from ..rush.turns import Line


@dataclass(frozen=True)
class Attempt:
    """`line` is another way to play the turn of that index, for which `best` was the best known."""

    turn: int
    line: Line
    best: Line


@dataclass(frozen=True)
class ReviewQuestion:
    """For the `Findings` about a game or, with an `attempt`, for the `Outcome` of that."""

    answered_by: ClassVar[str] = f"{__package__}.answering:answer_on_thread"

    game: Game
    seed: int
    attempt: Attempt | None = None
