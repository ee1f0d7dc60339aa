"""A playtest's tables: moves, a form's answers, and each person's first game."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ...core.checks import whole_number
from ...rush.actions import Move
from ...rush.game import Game, timeline_of
from ..results import captions
from ..running.experiment import Experiment
from ..simulation import Runs
from .students import Student, fold

_MOVE_COLUMNS: dict[str, Any] = {
    "game": int,
    "student": object,
    "deal": int,
    "action": object,
    "points": int,
    "seconds": float,
    "from_slot": "Int64",
    "to_slot": "Int64",
}
# With a leading zero or many digits it is an ID, which a number would change.
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d+)?", re.ASCII)


def ratings_and_times(games: Sequence[Game]) -> dict[str, list[float]]:
    """The columns `rating` and `seconds` of a table of games. What a game lacks is NaN."""
    times = ([time for time in game.seconds if time is not None] for game in games)
    return {
        "rating": [float(game.rating or np.nan) for game in games],
        "seconds": [round(sum(own), 1) if own else np.nan for own in times],
    }


def moves_table(games: Sequence[Game], students: Sequence[str]) -> pd.DataFrame:
    rows = []
    for number, (game, student) in enumerate(zip(games, students, strict=True)):
        start = timeline_of(game).position_after(0)
        deal, score = start.deals, start.score
        for step, seconds in zip(timeline_of(game).replay(), game.seconds, strict=True):
            action, points = step.action, step.position.score - score
            slots = (action.source, action.target) if isinstance(action, Move) else (None, None)
            rows.append(
                (number, student, deal, type(action).__name__.lower(), points, seconds, *slots)
            )
            deal, score = step.position.deals, step.position.score
    return pd.DataFrame(rows, columns=list(_MOVE_COLUMNS)).astype(_MOVE_COLUMNS)


def answers_table(answers: Sequence[Mapping[str, str | None]], index: pd.Index) -> pd.DataFrame:
    """A column whose cells are all numbers is numeric."""
    table = pd.DataFrame(list(answers), index, dtype=object)
    for name in table:
        if all(map(_NUMBER.fullmatch, table[name].dropna())):
            table[name] = pd.to_numeric(table[name])
    return table


class FirstGames(Runs):
    """Each person's first finished, unaided game of a `Collection`, and its `students`."""

    def __init__(
        self,
        source: Runs,
        experiment: Experiment,
        games: Sequence[Game],
        students: Sequence[Student],
        title: str,
    ) -> None:
        table, curves, by_label = source.games, source.curves, {it.label: it for it in students}
        assert curves is not None
        is_nameless = table["student"].map(lambda label: by_label[label].is_nameless).astype(bool)
        is_fair = table["over"] & (table["assists"] == "") & ~(is_nameless & table["repeated"])
        # A result may have been copied once before the question was answered, and once after.
        plays = pd.Series([hash((game.seed, game.actions)) for game in games], table.index)
        ratings = table["rating"].groupby([table["student"], plays]).transform("last")
        first = table.assign(rating=ratings)[is_fair].drop_duplicates("student")
        if first.empty:
            which = title or "a collection"
            raise ValueError(f"no game of {which} is finished and unaided; see its `rejected`")
        curves = curves[curves["game"].isin(first.index)].reset_index(drop=True)
        self._take_settings(replace(experiment, games=len(first)))
        self._games: list[Game] = [games[number] for number in first.index]
        self.title = title
        self.students = [by_label[label] for label in first["student"]]
        numbers = first.index.get_indexer(pd.Index(curves["game"]))
        self.curves = self._with_attrs(curves.assign(game=numbers))
        first = first.drop(columns="counted").reset_index(drop=True).rename_axis("game")
        self.games = self._with_attrs(first)

    def replay(self, game: int) -> Game:
        """The game in that row of `games`."""
        return self._games[whole_number("game", game, 0, len(self._games) - 1, ValueError)].copy()

    def _name(self) -> str:
        return f"the first finished, unaided game of {captions.people(len(self.games))}"

    def __repr__(self) -> str:
        return f"<Runs: {self._name()}>"


def line_up(a: Sequence[Student], b: Sequence[Student]) -> list[list[int]]:
    """Number the people on two sides, so that one who is on both has one number.

    People are matched as a gradebook's rows are. Names alone serve only if every name is once on
    each side, which two different groups would hardly manage.
    """
    names = [[fold(student.name) for student in side] for side in (a, b)]
    keys: list[list[object]] = []
    for side in a, b:
        counts = Counter(student.identity for student in side)
        keys.append(
            [it.identity if counts[it.identity] == 1 and it.identity else object() for it in side]
        )
    are_distinct = len(set(names[0]) - {""}) == len(a)
    if set(keys[0]) != set(keys[1]) and are_distinct and sorted(names[0]) == sorted(names[1]):
        keys = [[*side] for side in names]
    numbers: dict[object, int] = {}
    return [[numbers.setdefault(key, len(numbers)) for key in side] for side in keys]
