"""The games of one experiment, as tables."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from typing_extensions import Self

from ...rush.config import GameConfig
from ...rush.rules import RULES_VERSION
from ..compiled.playouts import COUNTS
from ..compiled.state import Records
from ..experiment import Experiment
from ..feel import CHAIN_COLUMNS, TURN_COUNTS
from ..running.batches import Played
from . import estimates, measures


class Results:
    """The data of a `Runs`, and all that plots and captions need of it."""

    def __init__(self, experiment: Experiment, batches: list[Played]) -> None:
        self._take_settings(experiment)
        results = game_columns(batches)
        self.games: pd.DataFrame = self._table(results)
        self.games.index.name = "game"
        self.curves: pd.DataFrame | None = None
        if experiment.curves:
            whose = {"game": np.arange(experiment.games), "seed": results["seed"]}
            self.curves = self._table(
                {name: np.repeat(column, results["deals"]) for name, column in whose.items()}
                | _columns([batch.points for batch in batches])
            )

    def _take_settings(self, experiment: Experiment) -> None:
        self._experiment = experiment
        self.config: GameConfig = experiment.config
        self.bot: str = experiment.bot.name
        self.seed: int = experiment.seed
        self.moves_per_deal: int = experiment.moves_per_deal
        self.max_deals: int = experiment.max_deals
        self.rules_version: int = RULES_VERSION

    @classmethod
    def _of_tables(
        cls, experiment: Experiment, games: pd.DataFrame, curves: pd.DataFrame | None
    ) -> Self:
        made = cls.__new__(cls)
        cls._take_settings(made, experiment)
        made.games = cls._stamp(made, games)
        made.curves = None if curves is None else cls._stamp(made, curves)
        return made

    def band(self, percentiles: tuple[float, float] = (10, 90)) -> pd.DataFrame:
        """The `low`, `median` and `high` score at each deal. A finished game keeps its score."""
        edges = estimates.parse_percentiles(percentiles)
        games, curves = self._counted_tables()
        if curves is None:
            raise ValueError("a score band needs the curves; simulate again with curves=True")
        return self._stamp(estimates.score_band(games, curves, self.max_deals, edges))

    def survival(self) -> pd.DataFrame:
        """The share of games `alive` at each deal, with a 95% interval from `low` to `high`."""
        return self._stamp(estimates.survival(self._counted_tables()[0], self.max_deals))

    def summary(self) -> pd.DataFrame:
        """A row for each measure: its `estimate`, with a 95% interval from `low` to `high`."""
        games, _ = self._counted_tables()
        summary = self._stamp(measures.summarise(games))
        if "counted" in games:
            summary.attrs["left_out"] = left_out = len(self.games) - len(games)
            summary.columns.name = f"{len(games):,} counted, {left_out:,} left out"
        return summary

    def _counted_tables(self) -> tuple[pd.DataFrame, pd.DataFrame | None]:
        """Of people's games only some count, and those are numbered anew. A bot's all do."""
        if "counted" not in self.games:
            return self.games, self.curves
        games, curves = self.games[self.games["counted"]], self.curves
        if games.empty:
            raise ValueError("no game is finished and unaided; see `games` and `rejected`")
        if curves is not None:
            curves = curves[curves["game"].isin(games.index)]
            curves = curves.assign(game=games.index.get_indexer(pd.Index(curves["game"])))
        return games.reset_index(drop=True), curves

    def _measured(self) -> "Results":
        """What plots show."""
        return self._of_tables(self._experiment, *self._counted_tables())

    def _table(self, columns: dict[str, NDArray[Any]]) -> pd.DataFrame:
        return self._stamp(pd.DataFrame(columns, copy=False))

    def _stamp(self, table: pd.DataFrame) -> pd.DataFrame:
        table.attrs.update(self._experiment.provenance())
        return table


def game_columns(batches: list[Played]) -> dict[str, NDArray[Any]]:
    """The columns of version 0.1.0 keep their places."""
    results = _columns([batch.results for batch in batches])
    columns = {name: results[name] for name in ("seed", *COUNTS, "over")}
    columns["censored"] = ~results["over"]
    columns |= {name: results[name] for name in TURN_COUNTS}
    columns["first_merge"] = np.where(results["first_merge"], results["first_merge"], np.nan)
    return columns | dict(zip(CHAIN_COLUMNS, results["chains"].T, strict=True))


def _columns(parts: list[Records]) -> dict[str, NDArray[Any]]:
    names = parts[0].dtype.names or ()
    return {name: np.concatenate([part[name] for part in parts]) for name in names}
