"""The games of one experiment, as tables."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ...rush.config import GameConfig
from ...rush.rules import RULES_VERSION
from ..compiled.state import Records
from ..experiment import Experiment
from ..running.batches import Played
from . import estimates, measures


class Results:
    """The data of a `Runs`, and all that plots and captions need of it."""

    def __init__(self, experiment: Experiment, batches: list[Played]) -> None:
        self._experiment = experiment
        self.config: GameConfig = experiment.config
        self.bot: str = experiment.bot.name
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

    def _table(self, columns: dict[str, NDArray[Any]]) -> pd.DataFrame:
        return self._stamp(pd.DataFrame(columns, copy=False))

    def _stamp(self, table: pd.DataFrame) -> pd.DataFrame:
        table.attrs.update(self._experiment.provenance())
        return table


def _columns(parts: list[Records]) -> dict[str, NDArray[Any]]:
    names = parts[0].dtype.names or ()
    return {name: np.concatenate([part[name] for part in parts]) for name in names}
