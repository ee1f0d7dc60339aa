"""`Runs`: the results of one experiment, with their plots and replays."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pandas as pd

from ..core.checks import whole_number
from ..rush.game import Game
from .experiment import Experiment
from .results import captions, estimates
from .results.tables import Results
from .running import readable
from .running.batches import Played
from .running.workers import new_stop_flag

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Runs(Results):
    """What `simulate` returns.

    `games` has a row for each game. `curves` has one for each game and deal, or is `None` if
    curves were turned off. Both say in `attrs` how they were made.
    """

    def __init__(self, experiment: Experiment, batches: list[Played]) -> None:
        super().__init__(experiment, batches)
        self._logs = [log for batch in batches for log in batch.logs]

    def plot(
        self,
        *,
        history: pd.DataFrame | None = None,
        percentiles: tuple[float, float] = (10, 90),
        ax: Axes | None = None,
    ) -> Axes:
        """The median score curve in its band. `history=game.history()` draws a game over it."""
        from .plots.curves import draw_history, parse_history, plot_scores

        own = None if history is None else parse_history(history)
        ax = plot_scores({self._name(): self}, estimates.parse_percentiles(percentiles), ax)
        if own is not None:
            draw_history(ax, own)
        return ax

    def plot_survival(self, *, ax: Axes | None = None) -> Axes:
        """The share of games that reach each deal."""
        from .plots.curves import plot_survival

        return plot_survival({self._name(): self}, ax)

    def plot_distribution(self, column: str = "score", *, ax: Axes | None = None) -> Axes:
        """A histogram of a column of `games`."""
        from .plots.histograms import plot_distribution

        return plot_distribution(self, column, self._name(), ax)

    def replay(self, game: int) -> Game:
        """Game number `game`, with its whole log: show it with `Replay`."""
        experiment = self._experiment
        index = whole_number("game", game, 0, experiment.games - 1, ValueError)
        if self._logs:
            return readable.from_log(experiment, experiment.seed + index, self._logs[index])
        return readable.play(experiment, experiment.seed + index, new_stop_flag())[0]

    def _name(self) -> str:
        """For the legend rather than the title, so that several plots can share their axes."""
        return f"{captions.common_settings([self])}\n{captions.sample([self])}"

    def __repr__(self) -> str:
        return f"<Runs: {captions.describe([self])}>"
