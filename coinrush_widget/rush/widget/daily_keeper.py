"""A board's attempts at daily challenges. They are stored in the background, and resumed."""

from collections.abc import Callable
from contextlib import suppress

from ...core import store
from ...core.acting import atomic
from ...core.store import StoreError, database_path, using
from ..challenge import Challenge, daily_date
from ..daily import Attempt, Standing, read_standing, read_unfinished
from ..game import Game


class DailyKeeper:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.standing = Standing()
        self.attempt: Attempt | None = None
        self._unstored: list[Attempt] = []
        self._on_change = on_change

    def follow(self, game: Game) -> None:
        self.attempt = Attempt.of(game)
        self.update()
        store.postpone(self._visit_database)

    def update(self) -> None:
        if attempt := self.attempt:
            attempt.update()
            if not attempt.is_stored:
                if attempt not in self._unstored:
                    self._unstored.append(attempt)
                store.postpone(self._visit_database)

    def start(self, challenge: Challenge, player: str | None) -> Game:
        """What is still on its way to the store is newer than what is there."""
        for attempt in self._unstored:
            may_count = attempt.counts is not False and attempt.date == daily_date(challenge)
            if may_count and attempt.timeline.length > 0:
                left = Game.from_timeline(attempt.timeline)
                return challenge.start(player) if left.over else left
        return start_or_resume(challenge, player)

    def _visit_database(self) -> None:
        for attempt in self._unstored.copy():
            attempt.store()
        self._take(read_standing())

    @atomic
    def _take(self, standing: Standing) -> None:
        self.standing = standing
        self._unstored = [attempt for attempt in self._unstored if not attempt.is_stored]
        self._on_change()


def start_or_resume(challenge: Challenge, player: str | None) -> Game:
    """A day's first attempt goes on where it was left, unless it is another player's."""
    game = challenge.start(player)
    if date := daily_date(challenge):
        with suppress(StoreError), using(database_path(), store.BRIEF_PATIENCE):
            left = read_unfinished(date)
            if left and (left.player == game.player or None in (left.player, game.player)):
                return left
    return game
