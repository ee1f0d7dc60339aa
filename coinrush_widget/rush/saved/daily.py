"""Results of the daily challenge. A day's result is the first try that was begun on that day."""

import datetime
import itertools
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ...core import store
from ...core.errors import RecordError
from ...core.store import transaction
from .. import challenge as challenges
from ..challenge import Challenge, challenge_of, daily_date
from ..formats.codes import decode_game, encode_game
from ..game import Game, game_from, terms_of, timeline_of
from ..timeline import Timeline
from .attempts import Attempt, attempt_of, resume_attempt
from .played import find_unfinished_daily


class Today(NamedTuple):
    """Today's score so far (None if not begun), and the streak.

    A day joins the streak when its challenge is finished, or its puzzle is solved.
    """

    score: int | None = None
    is_finished: bool = False
    streak: int = 0


def read_today() -> Today:
    today = challenges.today()
    with transaction(write=False) as connection:
        query = "SELECT score, finished FROM dailies WHERE date = ?"
        score, is_finished = connection.execute(query, [str(today)]).fetchone() or (None, False)
        query = """SELECT date FROM dailies WHERE finished
            UNION SELECT day FROM puzzle_log WHERE kind = 'solve'"""
        days = {day for (day,) in connection.execute(query)}
    # Until today is over, it doesn't break the streak.
    first = 0 if str(today) in days else 1
    back = (today - datetime.timedelta(it) for it in itertools.count(first))
    streak = sum(1 for _ in itertools.takewhile(lambda day: str(day) in days, back))
    return Today(score, bool(is_finished), streak)


class DailyGame:
    """One game of a daily challenge, which is either the day's result or practice."""

    def __init__(
        self, game: Game, date: datetime.date, on_stored: Callable[[], None], report: store.Report
    ) -> None:
        self.date = date
        self.game = game
        self.timeline = _standing(game)
        self.is_practice = False
        """Whether another game is the day's result, as far as is known. Each write settles it."""
        self._stored_code = ""
        self._on_stored = on_stored
        self._report = report
        # A game that ended away from any board is only being looked at, and may be anybody's.
        is_looked_at = game.over and not attempt_of(game).ended_at
        self._may_be_first = date == challenges.today() and not is_looked_at

    @property
    def is_first_try(self) -> bool:
        """Whether this game has been begun, and holds the day's place as far as is known."""
        return not self.is_practice and _has_begun(self.timeline)

    def save(self) -> None:
        """Queue a write of the game as it is now, or of its result once it has ended."""
        identity, timeline = attempt_of(self.game).identity, _standing(self.game)
        store.enqueue(self, partial(self._write, identity, timeline), self._report)
        self.timeline = timeline

    def update(self) -> None:
        if not self.is_practice and _standing(self.game) is not self.timeline:
            self.save()

    def _write(self, identity: str, timeline: Timeline) -> None:
        """Update the day's row, unless it holds another game, or play that this one lacks."""
        now, date, code = timeline.position, str(self.date), encode_game(timeline)
        with transaction(write=True) as connection:
            query = "SELECT identity, code FROM dailies WHERE date = ?"
            if row := connection.execute(query, [date]).fetchone():
                is_untouched = row[1] == self._stored_code
                counts = row[0] == identity and (is_untouched or _goes_on_from(row[1], timeline))
            else:
                counts = self._may_be_first
            if counts and (row or _has_begun(timeline)):
                values = date, code, now.score, now.over, identity
                connection.execute("REPLACE INTO dailies VALUES (?, ?, ?, ?, ?)", values)
        self.is_practice, self._stored_code = not counts, code
        self._on_stored()


def _standing(game: Game) -> Timeline:
    return attempt_of(game).result or timeline_of(game)


def _has_begun(timeline: Timeline) -> bool:
    return timeline.length > 0 or timeline.can_redo or bool(timeline.assists)


def _goes_on_from(code: object, timeline: Timeline) -> bool:
    """Whether `timeline` has all the actions and assists of `code`. Two tabs can resume one try."""
    try:
        stored = decode_game(str(code))
    except RecordError:
        return False
    return stored.played == timeline.played[: stored.length] and stored.assists <= timeline.assists


def date_of(game: Game) -> datetime.date | None:
    """The date of the daily challenge that `game` plays. None for others' games and other kinds."""
    challenge = challenge_of(game)
    return daily_date(challenge) if challenge and terms_of(game).sets_best_score else None


def start_or_resume(challenge: Challenge, player: str | None) -> Game:
    """Start `challenge`. A daily's unfinished first try resumes, unless another player made it."""
    game, date = challenge.start(player), daily_date(challenge)
    left = _unfinished_game(date) if date else None
    if left and (left.player == game.player or None in (left.player, game.player)):
        return left
    return game


def _unfinished_game(date: datetime.date) -> Game | None:
    for queued in store.queued_keys(DailyGame):  # These are newer than what is in the file.
        if queued.date == date and queued.is_first_try:
            attempt = attempt_of(queued.game)
            return None if attempt.result else _resumed(queued.timeline, attempt)
    if found := find_unfinished_daily(date):
        return _resumed(found[1], Attempt(found[0]))
    return None


def _resumed(timeline: Timeline, attempt: Attempt) -> Game:
    game = game_from(timeline)
    resume_attempt(game, attempt)
    return game
