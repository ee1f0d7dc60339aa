"""`Runs`: the results of one experiment, with their plots and replays."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..core.checks import whole_number
from ..rush.game import Game
from .experiment import Experiment
from .results import captions, estimates
from .results.saved import parse_tables
from .results.tables import Results
from .running import readable
from .running.batches import Played
from .running.workers import new_stop_flag

if TYPE_CHECKING:
    from matplotlib.axes import Axes

History = pd.DataFrame | Game


class Runs(Results):
    """What `simulate` returns.

    `games` has a row for each game. `curves` has one for each game and deal, or is `None` if
    curves were turned off. Both say in `attrs` how they were made.
    """

    _logs: Sequence[bytes] = ()

    def __init__(self, experiment: Experiment, batches: list[Played]) -> None:
        super().__init__(experiment, batches)
        self._logs = [log for batch in batches for log in batch.logs]

    @staticmethod
    def from_tables(
        games: pd.DataFrame,
        curves: pd.DataFrame | None = None,
        *,
        attrs: Mapping[str, Any] | None = None,
    ) -> Runs:
        """Make it again from saved tables. If their format dropped `games.attrs`, give those."""
        return Runs._of_tables(*parse_tables(games, curves, attrs))

    def plot(
        self,
        *,
        history: History | Sequence[History] | Mapping[str, History] | None = None,
        percentiles: tuple[float, float] = (10, 90),
        ax: Axes | None = None,
    ) -> Axes:
        """The median score curve in its band. `history` draws a game over it, or several."""
        from .plots.curves import plot_scores
        from .plots.people import draw_histories, parse_histories

        own = None if history is None else parse_histories(history)
        ax = plot_scores(
            {self._name(): self._measured()}, estimates.parse_percentiles(percentiles), ax
        )
        if own is not None:
            draw_histories(ax, own)
        return ax

    def plot_survival(self, *, ax: Axes | None = None) -> Axes:
        """The share of games that reach each deal."""
        from .plots.curves import plot_survival

        return plot_survival({self._name(): self._measured()}, ax)

    def plot_distribution(self, column: str = "score", *, ax: Axes | None = None) -> Axes:
        """A histogram of a column of `games`."""
        from .plots.histograms import plot_distribution

        return plot_distribution(self._measured(), column, self._name(), ax)

    def replay(self, game: int) -> Game:
        """Game number `game`, with its whole log: show it with `Replay`."""
        experiment = self._experiment
        index = whole_number("game", game, 0, experiment.games - 1, ValueError)
        if self._logs:
            return readable.from_log(experiment, experiment.seed + index, self._logs[index])
        return readable.play(experiment, experiment.seed + index, new_stop_flag())[0]

    def _name(self) -> str:
        """For the legend rather than the title, so that several plots can share their axes."""
        if "counted" in self.games:
            return captions.of_people(self.games)
        return f"{captions.common_settings([self])}\n{captions.sample([self])}"

    def __repr__(self) -> str:
        return f"<Runs: {self._name() if 'counted' in self.games else captions.describe([self])}>"
