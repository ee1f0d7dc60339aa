"""Results of the daily challenge. A day's result is the first try that was begun on that day."""

import datetime
import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from ..core import store
from ..core.errors import RecordError
from ..core.store import StoreError, transaction
from . import challenge as challenges
from .challenge import Challenge, challenge_of, daily_date
from .codes import encode_game
from .game import Game
from .timeline import Timeline


class Today(NamedTuple):
    """Today's score so far (None if not begun), and the streak of days that were finished."""

    score: int | None = None
    is_finished: bool = False
    streak: int = 0


def read_today() -> Today:
    today = challenges.today()
    with transaction(write=False) as connection:
        query = "SELECT score, finished FROM dailies WHERE date = ?"
        score, is_finished = connection.execute(query, [str(today)]).fetchone() or (None, False)
        days = {day for (day,) in connection.execute("SELECT date FROM dailies WHERE finished")}
    # Until today is over, it doesn't break the streak.
    back = (today - datetime.timedelta(it) for it in itertools.count(0 if is_finished else 1))
    streak = sum(1 for _ in itertools.takewhile(lambda day: str(day) in days, back))
    return Today(score, bool(is_finished), streak)


class DailyGame:
    """One game of a daily challenge, which is either the day's result or practice."""

    def __init__(
        self, game: Game, date: datetime.date, on_stored: Callable[[], None], report: store.Report
    ) -> None:
        self.date = date
        self.timeline = self._stored = game.timeline
        self.is_practice = False
        """Set by the first write that finds that another game is the day's result."""
        self._game = game
        self._on_stored = on_stored
        self._report = report
        # A game that arrives finished is only being looked at, and may be anybody's.
        self._may_be_first = date == challenges.today() and not game.over

    def save(self) -> None:
        """Queue a write of the game as it is now."""
        timeline = self._game.timeline
        store.enqueue(self, partial(self._write, timeline), self._report)
        self.timeline = timeline

    def update(self) -> None:
        """Save the game if it has changed. Once it has ended, its result is final."""
        is_settled = self.is_practice or self.timeline.position.over
        if not is_settled and self._game.timeline is not self.timeline:
            self.save()

    def _write(self, timeline: Timeline) -> None:
        """Update the day's row, unless it holds another game than the one last stored from here."""
        if self.is_practice:
            return
        now, date = timeline.position, str(self.date)
        has_begun = timeline.length > 0 or timeline.can_redo or bool(timeline.assists)
        with transaction(write=True) as connection:
            row = connection.execute("SELECT code FROM dailies WHERE date = ?", [date]).fetchone()
            counts = row[0] == encode_game(self._stored) if row else self._may_be_first
            if counts and (row or has_begun):
                values = date, encode_game(timeline), now.score, now.over
                connection.execute("REPLACE INTO dailies VALUES (?, ?, ?, ?)", values)
        self.is_practice, self._stored = not counts, timeline
        self._on_stored()


def date_of(game: Game) -> datetime.date | None:
    """The date of the daily challenge that `game` plays. None for others' games and other kinds."""
    challenge = challenge_of(game)
    return daily_date(challenge) if challenge and game.terms.sets_best_score else None


def start_or_resume(challenge: Challenge, player: str | None) -> Game:
    """Start `challenge`. A daily's unfinished first try resumes, unless another player made it."""
    game, date = challenge.start(player), daily_date(challenge)
    left = _unfinished_game(date) if date else None
    if left and (left.player == game.player or None in (left.player, game.player)):
        return left
    return game


def _unfinished_game(date: datetime.date) -> Game | None:
    for queued in store.queued_keys(DailyGame):  # These are newer than what is in the file.
        if queued.date == date and not queued.is_practice and queued.timeline.length > 0:
            return None if queued.timeline.position.over else Game.from_timeline(queued.timeline)
    # If the file or the row can't be read, it is left as it is, and the day can still be played.
    with suppress(StoreError, RecordError), store.using(store.database_path(), store.BRIEF_TIMEOUT):
        with transaction(write=False) as connection:
            query = "SELECT code FROM dailies WHERE date = ? AND NOT finished"
            row = connection.execute(query, [str(date)]).fetchone()
        if row:
            return Game.from_code(str(row[0]))
    return None
