"""What a board keeps on disk. A failure there is reported once, and play goes on."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ...core.errors import RecordError
from ...core.flags import has_flag, set_flag
from ..game import Game
from ..scores import ScoreKeeper
from .autosave import Autosave

TUTORIAL_FLAG = "tutorial_offered"


class Keeping:
    def __init__(
        self, game: Game, autosave: Autosave | None, on_change: Callable[[], None]
    ) -> None:
        self.problems: dict[str, str] = {}
        self.is_first_play = False
        self._autosave = autosave
        self._on_change = on_change
        with self._reporting("statistics"):
            self.is_first_play = not has_flag(TUTORIAL_FLAG)
        self._follow(game)

    @property
    def best_score(self) -> int:
        return max(self._best_of_others, 0 if self._game.assists else self._game.score)

    def switch_to(self, game: Game) -> None:
        with self._reporting("statistics"):
            self._scores.update()  # Asking a bot is an assist that no event announces.
        self._follow(game)

    def _follow(self, game: Game) -> None:
        self._game = game
        self._scores = ScoreKeeper(game)
        self._best_of_others = 0
        with self._reporting("statistics"):
            self._scores.resume()
            self._best_of_others = self._scores.best_of_other_games()

    def keep(self) -> None:
        """Bring the disk up to date with the game. The view hears of it only if that shows."""
        before = self.best_score, dict(self.problems)
        if self._autosave:
            with self._reporting("autosave"):
                self._autosave.save(self._game)
                self.problems.pop("autosave", None)
        with self._reporting("statistics"):
            if self._scores.update():
                self.problems.pop("statistics", None)
        with self._reporting("statistics"):
            self._best_of_others = self._scores.best_of_other_games()
        if before != (self.best_score, self.problems):
            self._on_change()

    def end_first_play(self) -> None:
        if self.is_first_play:
            self.is_first_play = False
            with self._reporting("statistics"):
                set_flag(TUTORIAL_FLAG)

    @contextmanager
    def _reporting(self, subject: str) -> Iterator[None]:
        try:
            yield
        except (RecordError, OSError) as error:
            if subject not in self.problems:
                self.problems[subject] = str(error)
                warnings.warn(f"Coin Rush goes on without {subject}: {error}", stacklevel=1)
