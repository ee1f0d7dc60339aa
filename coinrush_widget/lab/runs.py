"""The games of one experiment."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..core.checks import whole_number
from ..rush.config import GameConfig
from ..rush.game import Game
from ..rush.rules import RULES_VERSION
from . import captions, estimates, measures, readable
from .batches import Played
from .compiled.state import Records
from .experiment import Experiment
from .workers import new_stop_flag

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Runs:
    """What `simulate` returns.

    `games` has a row for each game. `curves` has one for each game and deal, or is `None` if
    curves were turned off. Both say in `attrs` how they were made.
    """

    def __init__(self, experiment: Experiment, batches: list[Played]) -> None:
        self._experiment = experiment
        self._logs = [log for batch in batches for log in batch.logs]
        self.config: GameConfig = experiment.config
        self.bot: str = experiment.bot_name
        self.seed: int = experiment.seed
        self.moves_per_deal: int = experiment.moves_per_deal
        self.max_deals: int = experiment.max_deals
        self.rules_version: int = RULES_VERSION

        results = _columns([batch.results for batch in batches])
        self.games: pd.DataFrame = self._table(results | {"censored": ~results["over"]})
        self.games.index.name = "game"
        self.curves: pd.DataFrame | None = None
        if experiment.curves:
            whose = {"game": np.arange(experiment.games), "seed": results["seed"]}
            self.curves = self._table(
                {name: np.repeat(column, results["deals"]) for name, column in whose.items()}
                | _columns([batch.points for batch in batches])
            )

    def band(self, percentiles: tuple[float, float] = (10, 90)) -> pd.DataFrame:
        """The `low`, `median` and `high` score at each deal. A finished game keeps its score."""
        edges = estimates.parse_percentiles(percentiles)
        if self.curves is None:
            raise ValueError("a score band needs the curves; simulate again with curves=True")
        return self._stamp(estimates.score_band(self.games, self.curves, self.max_deals, edges))

    def survival(self) -> pd.DataFrame:
        """The share of games `alive` at each deal, with a 95% interval from `low` to `high`."""
        return self._stamp(estimates.survival(self.games, self.max_deals))

    def summary(self) -> pd.DataFrame:
        """A row for each measure: its `estimate`, with a 95% interval from `low` to `high`."""
        return self._stamp(measures.summarise(self.games))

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
        """It goes in the legend, not the title, so that several plots can share their axes."""
        return f"{captions.common_settings([self])}\n{captions.sample([self])}"

    def _table(self, columns: dict[str, NDArray[Any]]) -> pd.DataFrame:
        return self._stamp(pd.DataFrame(columns, copy=False))

    def _stamp(self, table: pd.DataFrame) -> pd.DataFrame:
        table.attrs.update(self._experiment.provenance())
        return table

    def __repr__(self) -> str:
        return f"<Runs: {captions.describe([self])}>"


def _columns(parts: list[Records]) -> dict[str, NDArray[Any]]:
    names = parts[0].dtype.names or ()
    return {name: np.concatenate([part[name] for part in parts]) for name in names}
