"""A read-only board with a timeline."""

from typing import Any

from typing_extensions import Unpack

from ...core.checks import short_repr, whole_number
from ...core.errors import IllegalMoveError
from ...kit.intents import intent
from ...kit.session import Session
from ...kit.traits import LiveTrait
from ...kit.widget import GameWidget, ViewOptions
from ..actions import apply
from ..game import Game, timeline_of
from ..timeline import Timeline
from .state import BoardState, describe_events, describe_position, with_still_picture


class ReplaySession(Session[BoardState]):
    script = "rush"

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self._timeline = timeline
        self._step = 0
        self.position = timeline.position_after(0)

    @intent
    def on_seek(self, step: int) -> None:
        """Show the position after `step` actions. Only a single step forward is animated."""
        step = whole_number("step", step, 0, self._timeline.length, IllegalMoveError)
        is_next = step == self._step + 1
        position = self._timeline.position_after(self._step if is_next else step)
        events = apply(self._timeline.action(self._step), position) if is_next else []
        self._step, self.position = step, position
        self.changed(events=describe_events(events, position))

    def describe(self) -> BoardState:
        state = describe_position(self.position, scene=0)
        state["timeline"] = {"step": self._step, "length": self._timeline.length}
        return state

    def read_traits(self) -> dict[str, Any]:
        return super().read_traits() | {"step": self._step}

    def write_traits(self, changes: dict[str, Any]) -> None:
        if "step" in changes:
            self.on_seek(changes["step"])
        super().write_traits(changes)


class Replay(GameWidget[ReplaySession]):
    """Scrub through or play back `game` as it is now. Later play doesn't change the replay.

    The trait `step` is the number of actions shown, from 0 to `len(game.actions)`.
    """

    # Synced, so that `jslink` can drive it from an ipywidgets `Play`.
    step = LiveTrait[int](lambda step: step).tag(sync=True)

    def __init__(self, game: Game, *, step: int = 0, **options: Unpack[ViewOptions]) -> None:
        if not isinstance(game, Game):
            raise TypeError(
                "Replay needs a Game, such as board.game or Game.load(path), "
                f"not {short_repr(game)}"
            )
        super().__init__(ReplaySession(timeline_of(game)), step=step, **options)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(super()._repr_mimebundle_(**options), self._session.position)
