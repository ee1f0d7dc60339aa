"""A board's best scores. The database is visited in the background, so play never waits for it."""

from collections.abc import Callable

from ...core import store
from ...core.acting import atomic
from ...kit.keeping import Problems
from ..config import GameConfig
from ..game import Game
from ..scores import GameScore, read_best_rows, rules_key


class ScoreKeeper:
    def __init__(self, game: Game, problems: Problems, on_change: Callable[[], None]) -> None:
        self._problems = problems
        self._on_change = on_change
        self._of_other_games: dict[str, int] = {}
        self._scores = [GameScore(game)]  # Earlier games' stay until they are stored.

    def best(self, config: GameConfig) -> int:
        """Under the rules of `config`, the board's own game included."""
        key, own = rules_key(config), self._scores[-1].wanted
        return max(self._of_other_games.get(key, 0), own.score if own and own.rules == key else 0)

    def best_of_others(self, config: GameConfig) -> int:
        return self._of_other_games.get(rules_key(config), 0)

    def is_best(self, config: GameConfig) -> bool:
        """Whether the board's game was played under these rules, and leads under them."""
        own = self._scores[-1].wanted
        return own is not None and (own.rules, own.score) == (rules_key(config), self.best(config))

    def counts(self, game: Game) -> bool:
        """Help after the end takes nothing away, as long as the game shows that same end."""
        own = self._scores[-1].wanted
        is_final = own is not None and own.finished and game.over and own.score == game.score
        return is_final or (game.terms.sets_best_score and not game.assists)

    def all_bests(self) -> dict[str, int]:
        """By the rules as JSON."""
        own = self._scores[-1].wanted
        if own is None or own.score <= self._of_other_games.get(own.rules, 0):
            return self._of_other_games
        return self._of_other_games | {own.rules: own.score}

    def follow(self, game: Game) -> None:
        self.update()
        self._of_other_games = self.all_bests()
        self._scores.append(GameScore(game))
        self.refresh()

    def update(self) -> None:
        self._scores[-1].update()
        if not self._scores[-1].is_stored:
            self.refresh()

    def refresh(self) -> None:
        store.postpone(self._visit_database)

    def _visit_database(self) -> None:
        *earlier, own = self._scores
        with self._problems.watching("statistics"):
            try:
                for score in *earlier, own:
                    score.store()
            finally:  # A file that is locked against writing can still be read.
                self._take(own, {key: row.score for key, row in read_best_rows(own).items()})

    @atomic
    def _take(self, own: GameScore, of_other_games: dict[str, int]) -> None:
        if own is self._scores[-1]:
            self._scores = [it for it in self._scores if it is own or not it.is_stored]
            if of_other_games != self._of_other_games:
                self._of_other_games = of_other_games
                self._on_change()
