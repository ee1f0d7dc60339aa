"""The entries of a game's log."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..core.checks import whole_number
from ..core.errors import IllegalMoveError
from . import rules
from .config import GameConfig
from .events import Event
from .position import SLOT_COUNT, Position
from .rules import shuffle


@dataclass(frozen=True)
class Move:
    """`game.move(source, target)`."""

    source: int
    target: int


@dataclass(frozen=True)
class Deal:
    """`game.deal()`."""


@dataclass(frozen=True)
class Configure:
    """`game.configure(...)`, with the whole config that resulted."""

    config: GameConfig


@dataclass(frozen=True)
class Shuffle:
    """`run.shuffle()`, in City Tour."""


@dataclass(frozen=True)
class Fork:
    """`game.fork(seed)`: from here on, the deals follow from `seed`."""

    seed: int


Action = Move | Deal | Configure | Shuffle | Fork
"""Any entry of `Game.actions`."""

Line = tuple[tuple[int, int], ...]
"""Some moves in a row, each as `(source, target)`."""


def moves_among(actions: Iterable[Action]) -> Line:
    return tuple((it.source, it.target) for it in actions if isinstance(it, Move))


def parse_move(source: object, target: object) -> Move:
    return Move(
        whole_number("source", source, 0, SLOT_COUNT - 1, IllegalMoveError),
        whole_number("target", target, 0, SLOT_COUNT - 1, IllegalMoveError),
    )


def apply(action: Action, position: Position) -> list[Event]:
    """Play `action` on `position`, in place."""
    match action:
        case Move(source, target):
            return rules.move(position, source, target)
        case Deal():
            return rules.deal(position)
        case Configure(config):
            return rules.configure(position, config)
        case Shuffle():
            return shuffle(position)
        case Fork(seed):
            return rules.fork(position, seed)
