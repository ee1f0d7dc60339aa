"""The tables of one experiment: built from played batches, or read back from saved ones."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from typing_extensions import Self

from ...core.checks import short_repr
from ...rush.bots.budget import parse_moves_per_deal
from ...rush.bots.master import Master
from ...rush.bots.table import BOTS, AnyBot, CompiledBot, PythonBot, parse_bot
from ...rush.config import GameConfig
from ...rush.formats import record
from ...rush.game import Game, game_from, timeline_of
from ...rush.rules import RULES_VERSION
from ..compiled.playouts import COUNTS
from ..compiled.state import Records
from ..feel import CHAIN_COLUMNS, TURN_COUNTS
from ..running.batches import Played
from ..running.experiment import UNSTATED_VERSION, Experiment, parse_max_deals
from . import measures


class Results:
    """The tables and statistics of a `Runs`. Plots and captions need only this base class."""

    def __init__(self, experiment: Experiment, batches: list[Played]) -> None:
        self._take_settings(experiment)
        results = game_columns(batches)
        self.games: pd.DataFrame = self._table(results)
        self.games.index.name = "game"
        self.curves: pd.DataFrame | None = None
        if experiment.curves:
            keys = {"game": np.arange(experiment.games), "seed": results["seed"]}
            self.curves = self._table(
                {name: np.repeat(column, results["deals"]) for name, column in keys.items()}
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
        results = cls.__new__(cls)
        cls._take_settings(results, experiment)
        results.games = cls._with_attrs(results, games)
        results.curves = None if curves is None else cls._with_attrs(results, curves)
        return results

    def band(self, percentiles: tuple[float, float] = (10, 90)) -> pd.DataFrame:
        """The `low`, `median` and `high` score at each deal. A finished game keeps its score."""
        edges = measures.parse_percentiles(percentiles)
        games, curves = with_curves(*self._counted_tables())
        return self._with_attrs(measures.score_band(games, curves, self.max_deals, edges))

    def median_curve(self) -> pd.DataFrame:
        """The `median` score at each deal, with that deal's 95% interval from `low` to `high`.

        `band` says how much games differ. This says how well their median is known.
        """
        games, curves = with_curves(*self._counted_tables())
        return self._with_attrs(measures.median_curve(games, curves, self.max_deals))

    def survival(self) -> pd.DataFrame:
        """The share of games `alive` at each deal, with a 95% interval from `low` to `high`."""
        return self._with_attrs(measures.survival(self._counted_tables()[0], self.max_deals))

    def hazard(self) -> pd.DataFrame:
        """For each deal, the share of the games that reached it which end there.

        `hazard` is `ended / reached`, with that deal's 95% interval from `low` to `high`. It is NaN
        at a deal that no game reached, and at the cap if games were stopped there.
        """
        return self._with_attrs(measures.hazard(self._counted_tables()[0], self.max_deals))

    def summary(self) -> pd.DataFrame:
        """A row for each measure: its `estimate`, with a 95% interval from `low` to `high`."""
        games, _ = self._counted_tables()
        summary = self._with_attrs(measures.summarise(games))
        if "counted" in games:
            summary.attrs["left_out"] = left_out = len(self.games) - len(games)
            summary.columns.name = f"{len(games):,} counted, {left_out:,} left out"
        return summary

    def _counted_tables(self) -> tuple[pd.DataFrame, pd.DataFrame | None]:
        """The games and curves that statistics use.

        Those are all of a bot's games. Of people's games they are the counted ones, renumbered from
        0.
        """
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
        """A copy with only the counted games, for plots."""
        return self._of_tables(self._experiment, *self._counted_tables())

    def _table(self, columns: dict[str, NDArray[Any]]) -> pd.DataFrame:
        return self._with_attrs(pd.DataFrame(columns, copy=False))

    def _with_attrs(self, table: pd.DataFrame) -> pd.DataFrame:
        table.attrs.update(self._experiment.provenance())
        return table


def with_curves(
    games: pd.DataFrame, curves: pd.DataFrame | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return both tables, or raise `ValueError` if the curves were turned off."""
    if curves is None:
        raise ValueError("a score curve needs the curves; simulate again with curves=True")
    return games, curves


def as_data(experiment: Experiment) -> Experiment:
    """Replace a user's bot by its name, and a subclass of `Game` by a plain game."""
    bot, start = experiment.bot, experiment.start
    is_ours = isinstance(bot, CompiledBot) or bot.name in BOTS
    return replace(
        experiment,
        bot=bot if is_ours else absent_bot(bot.name),
        start=start and game_from(timeline_of(start)),
    )


def game_columns(batches: list[Played]) -> dict[str, NDArray[Any]]:
    """The columns of the games table. Add new ones at the end, as users may index by position."""
    results = _columns([batch.results for batch in batches])
    columns = {name: results[name] for name in ("seed", *COUNTS, "over")}
    columns["censored"] = ~results["over"]
    columns |= {name: results[name] for name in TURN_COUNTS}
    columns["first_merge"] = np.where(results["first_merge"], results["first_merge"], np.nan)
    return columns | dict(zip(CHAIN_COLUMNS, results["chains"].T, strict=True))


def _columns(parts: list[Records]) -> dict[str, NDArray[Any]]:
    names = parts[0].dtype.names or ()
    return {name: np.concatenate([part[name] for part in parts]) for name in names}


_SETTINGS = ("config", "bot", "seed", "moves_per_deal", "max_deals")
_GAME_COLUMNS = ("seed", "score", "level", "deals", "merges", "best_chain", "moves", "censored")


class _Absent:
    """A placeholder bot for results whose player is known only by name."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, game: Game) -> NoReturn:
        raise ValueError(f"the tables don't hold the moves of {self.__name__}, so none is replayed")


def absent_bot(name: str) -> AnyBot:
    return PythonBot(_Absent(name))


def parse_tables(
    games: object, curves: object, attrs: Mapping[str, Any] | None
) -> tuple[Experiment, pd.DataFrame, pd.DataFrame | None]:
    """Validate tables that were saved from a `Runs`, and rebuild their experiment."""
    table = _parse_table("games", games, _GAME_COLUMNS)
    settings = table.attrs if attrs is None else attrs
    if absent := [name for name in _SETTINGS if name not in settings]:
        raise ValueError(
            f"the tables don't say how they were made ({', '.join(absent)}). CSV drops that: save "
            "runs.games.attrs as JSON too, and pass it as attrs"
        )
    if settings.get("rules_version", RULES_VERSION) != RULES_VERSION:
        raise ValueError("the tables are from another version of the rules")
    table = table.set_index("game") if "game" in table else table.rename_axis("game")
    points = None if curves is None else _parse_curves(curves, table)
    is_whole = table.index.equals(pd.RangeIndex(len(table)))
    config, start = GameConfig.from_dict(settings["config"]), settings.get("start")
    experiment = Experiment(
        config,
        _saved_bot(settings),
        len(table),
        int(settings["seed"]),
        parse_moves_per_deal(settings["moves_per_deal"]),
        parse_max_deals(settings["max_deals"]),
        points is not None,
        game_from(record.decode(start)) if start else None,
        str(settings.get("version", UNSTATED_VERSION)),
    )
    if not (is_whole and len(table) == settings.get("games", len(table))):
        raise ValueError("games must have all of its rows, in their order")
    return experiment, table, points


def _saved_bot(settings: Mapping[Any, Any]) -> AnyBot:
    """The bot that played, if this release has it. A master must have the same weights."""
    name, played, shipped = str(settings["bot"]), settings.get("master"), Master.general()
    if played and played["id"] == shipped.id:
        return parse_bot(shipped.with_width(played["width"]))
    if played and name in BOTS:
        return absent_bot("another master")
    return parse_bot(name) if name in BOTS else absent_bot(name)


def _parse_curves(curves: object, games: pd.DataFrame) -> pd.DataFrame:
    points = _parse_table("curves", curves, ("game", "deal", "score"))
    if not np.array_equal(points["game"], np.repeat(games.index, games["deals"])):
        raise ValueError("curves must have a row for each deal of each of these games")
    return points


def _parse_table(name: str, table: object, columns: tuple[str, ...]) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise TypeError(f"{name} must be a table, as pandas reads one, not {short_repr(table)}")
    for column in columns:
        if column not in table or table[column].dtype.kind not in "iub":
            raise ValueError(f"{name} must have a column {column}, with a value in each row")
    return table.drop(columns="Unnamed: 0", errors="ignore")
