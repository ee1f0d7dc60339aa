"""Each day's result: the first attempt at its challenge that was begun on that day."""

import datetime
import itertools
from typing import NamedTuple

from ..core.errors import RecordError
from ..core.store import transaction
from . import challenge as challenges
from .challenge import challenge_of, daily_date
from .codes import encode_game
from .game import Game


class Standing(NamedTuple):
    """Today's result so far, if it has been begun, and the days in a row that were finished."""

    score: int | None = None
    is_finished: bool = False
    streak: int = 0


def read_standing() -> Standing:
    today = challenges.today()
    with transaction(write=False) as connection:
        query = "SELECT score, finished FROM dailies WHERE date = ?"
        score, is_finished = connection.execute(query, [str(today)]).fetchone() or (None, False)
        days = {day for (day,) in connection.execute("SELECT date FROM dailies WHERE finished")}
    # Until today is over, it doesn't break the streak.
    back = (today - datetime.timedelta(it) for it in itertools.count(0 if is_finished else 1))
    streak = sum(1 for _ in itertools.takewhile(lambda day: str(day) in days, back))
    return Standing(score, bool(is_finished), streak)


def read_unfinished(date: datetime.date) -> Game | None:
    with transaction(write=False) as connection:
        query = "SELECT code FROM dailies WHERE date = ? AND NOT finished"
        row = connection.execute(query, [str(date)]).fetchone()
    try:
        return Game.from_code(str(row[0])) if row else None
    except RecordError:
        return None  # The row is damaged. It is left as it is, and the day can be practised.


class Attempt:
    """One game of a daily challenge. `counts` says whether it is the day's result, or practice."""

    def __init__(self, game: Game, date: datetime.date) -> None:
        self.game, self.date = game, date
        self.counts: bool | None = None
        self.timeline = self._stored = game.timeline
        # A game that arrives finished is only being looked at, and may be anybody's.
        self._may_be_first = date == challenges.today() and not game.over

    @classmethod
    def of(cls, game: Game) -> "Attempt | None":
        challenge = challenge_of(game)
        date = daily_date(challenge) if challenge and game.terms.sets_best_score else None
        return cls(game, date) if date else None

    @property
    def is_stored(self) -> bool:
        return self.counts is False or (self.counts is True and self.timeline is self._stored)

    def update(self) -> None:
        if not self.timeline.position.over:  # The first end is final.
            self.timeline = self.game.timeline

    def store(self) -> None:
        """The row is ours if it holds this game as we last knew it, whichever kernel wrote it."""
        timeline, now, date = self.timeline, self.timeline.position, str(self.date)
        has_begun = timeline.length > 0 or timeline.can_redo or bool(timeline.assists)
        with transaction(write=True) as connection:
            row = connection.execute("SELECT code FROM dailies WHERE date = ?", [date]).fetchone()
            counts = row[0] == encode_game(self._stored) if row else self._may_be_first
            if counts and (row or has_begun):
                values = date, encode_game(timeline), now.score, now.over
                connection.execute("REPLACE INTO dailies VALUES (?, ?, ?, ?)", values)
        self.counts, self._stored = counts, timeline
