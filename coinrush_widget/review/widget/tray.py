"""The board within a review: only its tray, which shows what it is told to."""

from collections.abc import Callable, Iterable

from ...kit.intents import intent
from ...kit.session import Session
from ...rush.actions import Move, parse_move
from ...rush.events import Event
from ...rush.position import Position
from ...rush.widget.state import BareState, BoardState, describe_events, describe_position


class TraySession(Session[BoardState]):
    script = "rush"

    def __init__(self, position: Position, on_move: Callable[[Move], None]) -> None:
        super().__init__()
        self.position = position
        self._bare = BareState(arrows=[], firstNumber=1, tone="played", canPlay=False)
        self._scene = 0
        self._on_move = on_move

    def show(self, position: Position, bare: BareState, events: Iterable[Event] | None) -> None:
        """Without the `events` that led to it, the tray cuts to the position."""
        self.position, self._bare = position, bare
        self._scene += events is None
        self.changed(events=describe_events(events or ()))

    @intent
    def on_move(self, source: int, target: int) -> None:
        self._on_move(parse_move(source, target))

    def describe(self) -> BoardState:
        state = describe_position(self.position, self._scene)
        state["bare"] = self._bare
        return state
