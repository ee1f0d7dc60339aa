"""The tutorial is offered until the player has taken or skipped it once, on any board."""

from collections.abc import Callable

from ...core import store
from ...core.store import has_flag, set_flag

TUTORIAL_FLAG = "tutorial_offered"


class TutorialOffer:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.is_open = False
        self._was_answered = False
        self._on_change = on_change

    def look_up(self) -> None:
        store.now_or_later(self._visit_database)

    def answer(self) -> None:
        if not self._was_answered:
            self._was_answered, self.is_open = True, False
            store.now_or_later(self._visit_database, patience=0)

    def _visit_database(self) -> None:
        if self._was_answered:
            set_flag(TUTORIAL_FLAG)
        else:
            self.is_open = not (has_flag(TUTORIAL_FLAG) or self._was_answered)
            self._on_change()
