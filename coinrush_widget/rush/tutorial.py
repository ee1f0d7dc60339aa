"""A scripted first game that teaches by doing. It never touches the game in hand."""

from typing import Literal, get_args

from .actions import Action, Deal, Move
from .config import GameConfig, mechanics_in_effect, tables_in_effect
from .events import Event
from .opening import parse_opening
from .timeline import Timeline

Lesson = Literal["move", "merge", "prepare", "chain", "deal", "done"]

SLOTS = ([1] * 5, [2] * 6 + [1] * 2, [1] * 3, [1] * 8, [3, 1, 1])
LESSONS: dict[Lesson, Action] = {
    "move": Move(1, 0),
    "merge": Move(2, 0),
    "prepare": Move(0, 1),
    "chain": Move(4, 3),
    "deal": Deal(),
}


class Tutorial:
    def __init__(self, tier_colors: tuple[str, ...]) -> None:
        self.timeline = Timeline.start(parse_opening(GameConfig(tier_colors=tier_colors), 7, SLOTS))

    @property
    def lessons_done(self) -> int:
        return self.timeline.length

    @property
    def lesson(self) -> Lesson:
        lessons: tuple[Lesson, ...] = get_args(Lesson)
        return lessons[self.lessons_done]

    @property
    def expected(self) -> Action | None:
        return LESSONS.get(self.lesson)

    def teaches(self, config: GameConfig) -> bool:
        """Whether all that the lessons say of merges and chains also holds under `config`."""
        threshold = self.timeline.position.config.merge_threshold
        return config.merge_threshold == threshold and not (
            mechanics_in_effect(config) or tables_in_effect(config)
        )

    def play(self, action: Action) -> tuple[Event, ...]:
        self.timeline, events = self.timeline.play(action)
        return events
