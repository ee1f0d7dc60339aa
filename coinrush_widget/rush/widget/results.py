"""All of a player's results that a board shows and adds to."""

from collections.abc import Callable

from ...core import store
from ..game import Game
from .my_games import MyGames
from .puzzles import StoredPuzzleLog
from .stored import BestScores, DailyResults


class StoredResults:
    """Best scores, dailies, My games and the puzzle log. They follow the player's own game."""

    def __init__(
        self,
        game: Game,
        on_change: Callable[[], None],
        on_other_scores: Callable[[], None],
        report: store.Report,
    ) -> None:
        self.scores = BestScores(game, on_other_scores, report)
        self.dailies = DailyResults(on_change, report)
        self.my_games = MyGames(on_change, report)
        self.puzzles = StoredPuzzleLog(on_change, self.dailies.read, report)
        self._was_over = False

    def follow(self, game: Game) -> None:
        """Begin to keep the results of `game`, in place of the last one's."""
        self.scores.follow(game)
        self.dailies.follow(game)
        self._was_over = game.over
        self.my_games.close()
        self.my_games.update(game)

    def update(self, game: Game) -> None:
        """Keep what the latest action in `game` has changed."""
        self.scores.update()
        self.dailies.update()
        self.my_games.update(game)
        if game.over and not self._was_over:
            self.refresh()  # The card compares with the store, where other tabs write too.
        self._was_over = game.over

    def refresh(self) -> None:
        """Read all results again, after the writes that are queued."""
        self.scores.refresh()
        self.refresh_today()

    def refresh_today(self) -> None:
        """Read today's results again: midnight may have passed, or another board have played."""
        self.dailies.refresh()
        self.puzzles.refresh()
