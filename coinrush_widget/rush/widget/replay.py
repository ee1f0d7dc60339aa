"""A read-only board with a timeline."""

import threading
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from ...core.checks import short_repr, whole_number
from ...kit.widget import BridgedWidget, Intent, Refusal
from ..actions import apply
from ..game import Game
from .state import describe_events, describe_position, with_still_picture


class Replay(BridgedWidget):
    """Scrub through or play back `game` as it is now. Later play doesn't change the replay.

    The trait `step` is the number of actions shown, from 0 to `len(game.actions)`.
    """

    _bundle_name = "rush"

    step = traitlets.TraitType[int, object](0)  # `Any` would let None past the validator.

    def __init__(self, game: Game, *, step: int = 0, **options: Any) -> None:
        if not isinstance(game, Game):
            raise TypeError(
                "Replay needs a Game, such as board.game or Game.load(path), "
                f"not {short_repr(game)}"
            )
        self._timeline = game.timeline
        self._position = self._timeline.position_after(0)
        super().__init__(threading.RLock(), **options)
        self.observe(self._show_step, "step")
        self._publish()
        self.step = step

    @traitlets.validate("step")
    def _within_the_game(self, proposal: traitlets.Bunch) -> int:
        try:
            return whole_number("step", proposal.value, 0, self._timeline.length)
        except ValueError as error:
            raise traitlets.TraitError(str(error)) from None

    def _show_step(self, change: traitlets.Bunch) -> None:
        with self._lock:
            if change.new == change.old + 1:
                self._position = self._timeline.position_after(change.old)
                events = apply(self._timeline.action(change.old), self._position)
            else:
                self._position, events = self._timeline.position_after(change.new), []
            self._publish(events=describe_events(events))

    def _seek(self, intent: Intent) -> None:
        try:
            self.step = intent.details.get("step")
        except traitlets.TraitError:
            raise Refusal("illegal") from None

    def _intent_handlers(self) -> Mapping[str, Callable[[Intent], object]]:
        return {"seek": self._seek}

    def _describe(self) -> dict[str, Any]:
        timeline = {"step": self.step, "length": self._timeline.length}
        return describe_position(self._position) | {"scene": 0, "timeline": timeline}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(super()._repr_mimebundle_(**options), self._position)
