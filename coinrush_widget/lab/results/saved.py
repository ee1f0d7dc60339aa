"""Checking tables that were saved from a `Runs`, so that it can be made again."""

from collections.abc import Mapping
from typing import Any, NoReturn

import numpy as np
import pandas as pd

from ...core.checks import short_repr
from ...rush import record
from ...rush.bots.play import parse_moves_per_deal
from ...rush.bots.table import BOTS, AnyBot, PythonBot, parse_bot
from ...rush.config import GameConfig
from ...rush.game import Game
from ...rush.rules import RULES_VERSION
from ..experiment import Experiment, parse_max_deals

_SETTINGS = ("config", "bot", "seed", "moves_per_deal", "max_deals")
_GAME_COLUMNS = ("seed", "score", "level", "deals", "merges", "best_chain", "moves", "censored")


class _Absent:
    """Stands for a player of whom only the name is known."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, game: Game) -> NoReturn:
        raise ValueError(f"the tables don't hold the moves of {self.__name__}, so none is replayed")


def absent_bot(name: str) -> AnyBot:
    return PythonBot(_Absent(name))


def parse_tables(
    games: object, curves: object, attrs: Mapping[str, Any] | None
) -> tuple[Experiment, pd.DataFrame, pd.DataFrame | None]:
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
    bot, start = str(settings["bot"]), settings.get("start")
    experiment = Experiment(
        GameConfig.from_dict(settings["config"]),
        parse_bot(bot) if bot in BOTS else absent_bot(bot),
        len(table),
        int(settings["seed"]),
        parse_moves_per_deal(settings["moves_per_deal"]),
        parse_max_deals(settings["max_deals"]),
        points is not None,
        Game.from_timeline(record.decode(start)) if start else None,
    )
    if not (is_whole and len(table) == settings.get("games", len(table))):
        raise ValueError("games must have all of its rows, in their order")
    return experiment, table, points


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
