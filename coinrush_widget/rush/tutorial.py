"""A scripted first game that teaches by doing, under the rules that the player is about to play."""

from contextlib import suppress
from typing import Literal, get_args

from ..core.errors import IllegalMoveError
from . import rules
from .actions import Action, Deal, Move
from .config import GameConfig
from .events import Event, Merged
from .opening import parse_opening
from .timeline import Timeline

TutorialStep = Literal["move", "merge", "prepare", "chain", "deal", "done"]

SCRIPT: dict[TutorialStep, Action] = {
    "move": Move(1, 0),
    "merge": Move(2, 0),
    "prepare": Move(0, 1),
    "chain": Move(4, 3),
    "deal": Deal(),
}
_MERGES_OF_THE_MOVES = [0, 1, 0, 2]


class Tutorial:
    """Plays by `config`, or by the nearest rules under which the script's chain can happen."""

    def __init__(self, config: GameConfig) -> None:
        self.timeline = _start(config if _fits_the_script(config) else _nearest_that_fits(config))

    @property
    def steps_done(self) -> int:
        return self.timeline.length

    @property
    def step(self) -> TutorialStep:
        steps: tuple[TutorialStep, ...] = get_args(TutorialStep)
        return steps[self.steps_done]

    @property
    def expected(self) -> Action | None:
        return SCRIPT.get(self.step)

    def play(self, action: Action) -> tuple[Event, ...]:
        self.timeline, events = self.timeline.play(action)
        return events


def _start(config: GameConfig) -> Timeline:
    threshold, minted = config.merge_threshold, max(1, rules.coins_minted(config, 1))
    first = max(1, threshold - 5)
    slots = (
        [1] * first,
        [2] * max(1, threshold - 2 * minted) + [1, 1],
        [1] * (threshold - 2 - first),
        [1] * (threshold - 2),
        [3, 1, 1],
    )
    return Timeline.start(parse_opening(config, 7, slots))


def _fits_the_script(config: GameConfig) -> bool:
    timeline, merges = _start(config), []
    with suppress(IllegalMoveError):
        for action in SCRIPT.values():
            if isinstance(action, Move):
                timeline, events = timeline.play(action)
                merges.append(sum(isinstance(event, Merged) for event in events))
    return merges == _MERGES_OF_THE_MOVES


def _nearest_that_fits(config: GameConfig) -> GameConfig:
    return config.replace(
        flying=True,
        coins_minted=GameConfig.coins_minted,
        minted=None,
        may_stack=None,
        move_limit=config.move_limit and max(config.move_limit, len(_MERGES_OF_THE_MOVES)),
    )
