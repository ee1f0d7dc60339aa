"""A board's coach: the hint on show, and the search for one while the board plays on."""

from collections.abc import Callable

from ...core.jobs import JobRunner
from ..bots import hints
from ..bots.hints import Hint
from ..bots.master import Master
from ..game import Game, note_assist, timeline_of
from ..position import Position


class Coach:
    """Holds the hint for one position. Call its methods under the lock of `core.acting`."""

    def __init__(self, on_change: Callable[..., object]) -> None:
        self.hint: Hint | None = None
        self.bot = ""
        """The name of the bot that gave `hint`."""
        self.sequel: hints.Sequel | None = None
        """What the latest hint planned next. It outlasts that hint."""
        self._on_change = on_change
        self._runner = JobRunner(on_change)
        self._position: Position | None = None

    @property
    def is_thinking(self) -> bool:
        return self._runner.is_running

    def show(self, game: Game, hint: Hint, bot: str) -> None:
        """Show a hint for the present position of `game`, which from now on counts as helped."""
        self._runner.cancel()
        self._position, self.hint, self.bot = timeline_of(game).position, hint, bot
        self.sequel = hint.sequel
        note_assist(game, "hint")
        self._on_change()

    def ask(self, game: Game, master: Master) -> None:
        """Start the master's search in a job, unless it is under way or its hint is on show."""
        if self.is_thinking or (self.hint and self.bot == "master"):
            return
        position, sequel = timeline_of(game).position, self.sequel

        def on_result(hint: Hint) -> None:
            if timeline_of(game).position is position:
                self.show(game, hint, "master")

        self._position, self.hint = position, None
        self._runner.start(
            lambda _job: hints.think(master, position, sequel),
            on_result=on_result,
            on_error=lambda error: self._on_change(error=error),
        )

    def follow(self, game: Game) -> None:
        """Drop the hint and the search, if `game` has left their position."""
        if timeline_of(game).position is not self._position:
            self.forget()

    def forget(self) -> None:
        self._runner.cancel()
        self._position = self.hint = None

    def close(self) -> None:
        self._runner.close()
