"""What a board keeps in the store: best scores, daily results and the tutorial's offer.

Each class holds what the board shows, and reads and writes through the store's queue, so that play
never waits for the file. `on_change` is called when a read has brought something new.
"""

from collections.abc import Callable
from functools import partial

from ...core import store
from ...core.acting import atomic
from .. import challenge as challenges
from ..config import GameConfig
from ..game import Game, terms_of
from ..saved.attempts import attempt_of, standing_of
from ..saved.daily import DailyGame, Today, date_of, read_today
from ..saved.scores import GameScore, read_best_rows, rules_key

TUTORIAL_FLAG = "tutorial_offered"


class BestScores:
    """The score of the board's own game, and the best scores of all other games."""

    def __init__(self, game: Game, on_change: Callable[[], None], report: store.Report) -> None:
        self._on_change = on_change
        self._report = report
        self._own = GameScore(game, report)
        self._of_other_games: dict[str, int] = {}

    def best(self, config: GameConfig) -> int:
        """The best score under the rules of `config`, the board's own game included."""
        return self.all_bests().get(rules_key(config), 0)

    def best_of_others(self, config: GameConfig) -> int:
        return self._of_other_games.get(rules_key(config), 0)

    def is_best(self, config: GameConfig) -> bool:
        """Whether the board's game was played under these rules, and has their best score."""
        own = self._own.row
        return own is not None and (own.rules, own.score) == (rules_key(config), self.best(config))

    def counts(self, game: Game) -> bool:
        """Whether the game can set a best score.

        An undo or a hint after the game ended doesn't disqualify that result.
        """
        return terms_of(game).sets_best_score and not standing_of(game).assists

    def all_bests(self) -> dict[str, int]:
        """The best score for each set of rules, by `rules_key`."""
        own = self._own.row
        if own is None or own.score <= self._of_other_games.get(own.rules, 0):
            return self._of_other_games
        return self._of_other_games | {own.rules: own.score}

    def follow(self, game: Game) -> None:
        """Make `game` the board's own, and save its score. The last one joins the other games."""
        if game is not self._own.game:
            self.update()
            self._of_other_games = self.all_bests()
            self._own = GameScore(game, self._report)
        self._own.save()
        self.refresh()

    def update(self) -> None:
        if self._own.update():
            self.refresh()

    def refresh(self) -> None:
        """Read the other games' scores again, in the background."""
        store.enqueue(self, self._read, self._report)

    def _read(self) -> None:
        own = self._own
        self._show(own, {key: row.score for key, row in read_best_rows(leaving_out=own).items()})

    @atomic
    def _show(self, own: GameScore, of_other_games: dict[str, int]) -> None:
        # If the board changed games during the read, another read is already queued.
        if own is self._own and of_other_games != self._of_other_games:
            self._of_other_games = of_other_games
            self._on_change()


class DailyResults:
    """Today's result and the streak. `game` is the board's game, if that is a daily challenge."""

    def __init__(self, on_change: Callable[[], None], report: store.Report) -> None:
        self.today = Today()
        self._date = challenges.today()
        self.game: DailyGame | None = None
        self._on_change = on_change
        self._report = report

    def follow(self, game: Game) -> None:
        date, last = date_of(game), self.game
        self.game = DailyGame(game, date, self.read, self._report) if date else None
        if self.game:
            if last and last.date == date and last.is_first_try:  # No need to wait for the store.
                self.game.is_practice = attempt_of(last.game).identity != attempt_of(game).identity
            self.game.save()
        self.refresh()

    def refresh(self) -> None:
        """Read today's result again: midnight may have passed, or another board have played."""
        if self._date != challenges.today():
            self.today = Today(streak=self.today.streak)
        store.enqueue(self, self.read, self._report)

    def update(self) -> None:
        if self.game:
            self.game.update()

    def read(self) -> None:
        """Read today's result at once. This is for the store's queue to call."""
        self._date, self.today = challenges.today(), read_today()
        self._on_change()


class TutorialOffer:
    """The tutorial is offered until the player has taken or skipped it once, on any board."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.is_open = False
        self._was_answered = False
        self._on_change = on_change

    def look_up(self) -> None:
        store.run_or_enqueue(self, self._read)

    def answer(self) -> None:
        if not self._was_answered:
            self._was_answered, self.is_open = True, False
            store.run_or_enqueue(TUTORIAL_FLAG, partial(store.set_flag, TUTORIAL_FLAG), timeout=0)

    def _read(self) -> None:
        self.is_open = not (store.has_flag(TUTORIAL_FLAG) or self._was_answered)
        self._on_change()
