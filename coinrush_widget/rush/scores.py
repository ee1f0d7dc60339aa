"""Best scores. Each unassisted game has one row, which follows its score as it rises."""

from __future__ import annotations

import json
import sqlite3
import warnings
import weakref
from collections.abc import Iterable
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, NamedTuple

from ..core import store
from ..core.acting import atomic
from ..core.checks import short_repr
from ..core.errors import ConfigError
from ..core.store import StoreBusyError, StoreError, database_path, transaction
from .config import GameConfig
from .game import Game
from .rules import RULES_VERSION


class Row(NamedTuple):
    rules: str
    seed: str
    score: int
    finished: bool
    played_at: str | None


def best_score(config: GameConfig | None = None) -> int:
    """The best score under `config` (the default one if left out), or 0. Colours don't matter."""
    if not isinstance(config, GameConfig | None):
        raise ConfigError(f"config must be a GameConfig, not {short_repr(config)}")
    key = rules_key(config or GameConfig())
    return next((int(row["score"]) for row in best_scores() if rules_key(row["config"]) == key), 0)


def best_scores() -> list[dict[str, Any]]:
    """For each config played, highest first: `config`, `score`, `seed` and `played_at`."""
    store.flush()
    try:
        return [_parse_row(row) for row in read_best_rows().values()]
    except StoreError as error:
        warnings.warn(str(error), stacklevel=2)
        unstored = _unstored_scores() if isinstance(error, StoreBusyError) else []
        return [_parse_row(row) for row in _best_of(it.wanted for it in unstored).values()]


def read_best_rows(leaving_out: GameScore | None = None) -> dict[str, Row]:
    """By rules, highest first. Scores that are waiting to be stored count as if they were."""
    unstored = [it for it in _unstored_scores() if it is not leaving_out]
    with transaction(write=False) as connection:
        outdated = [it.find_row(connection) for it in [*unstored, leaving_out] if it]
        rows = connection.execute(
            "SELECT rules, seed, MAX(score), finished, played_at FROM scores "
            f"WHERE rules_version = ? AND id NOT IN ({', '.join('?' * len(outdated))}) "
            "GROUP BY rules",
            [RULES_VERSION, *(id or 0 for id in outdated)],
        )
        stored = [Row(*row) for row in rows]
    if not all(isinstance(row.score, int) for row in stored):
        raise StoreError(f"a score in {database_path()} is damaged: it is not a whole number")
    return _best_of([*stored, *(it.wanted for it in unstored)])


def _best_of(rows: Iterable[Row | None]) -> dict[str, Row]:
    best: dict[str, Row] = {}
    for row in sorted(filter(None, rows), key=lambda row: -row.score):
        best.setdefault(row.rules, row)
    return best


def _parse_row(row: Row) -> dict[str, Any]:
    try:
        return {
            "config": GameConfig.from_json(row.rules),
            "score": row.score,
            "seed": int(row.seed),
            "played_at": datetime.fromisoformat(row.played_at or ""),
        }
    except (ValueError, TypeError) as error:
        raise StoreError(f"a score in {database_path()} is damaged: {error}") from error


def rules_key(config: GameConfig) -> str:
    return json.dumps(config.rules, sort_keys=True)


_unstored: weakref.WeakKeyDictionary[GameScore, Path] = weakref.WeakKeyDictionary()


@atomic
def _unstored_scores() -> list[GameScore]:
    return [score for score, path in _unstored.items() if path == database_path()]


class GameScore:
    """One game's row: there while the game is unassisted, and final once it is over.

    `update` is quick, and only notes what the row should be. `store` writes it.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self.wanted: Row | None = None
        self.update()
        # A game that was saved and is resumed may have a row already, of an unknown date.
        self._stored = _undated(self.wanted)

    @property
    def is_stored(self) -> bool:
        return self not in _unstored

    @atomic
    def update(self) -> None:
        game, before = self._game, self.wanted
        if before and before.finished:
            return
        row = None
        if game.score and game.terms.sets_best_score and not game.assists:
            now = datetime.now(timezone.utc).isoformat(timespec="seconds")
            rules = rules_key(game.timeline.opening.config)
            row = Row(rules, str(game.seed), game.score, game.over, now)
        if _undated(row) != _undated(before):
            self.wanted, _unstored[self] = row, database_path()

    def store(self) -> None:
        if self.is_stored:
            return
        wanted = self.wanted
        with transaction(write=True) as connection:
            id = self.find_row(connection)
            is_there = id is not None and _undated(wanted) == _undated(self._stored)
            if not is_there:
                connection.execute("DELETE FROM scores WHERE id = ?", [id])
            if wanted and not is_there:
                row = RULES_VERSION, *wanted
                connection.execute("INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?)", row)
        self._stored = self._stored if is_there else wanted
        self._note_stored(wanted)

    def find_row(self, connection: sqlite3.Connection) -> int | None:
        """By its values: in a file that was deleted and made anew, its id may be another's."""
        found = (
            self._stored
            and connection.execute(
                "SELECT id FROM scores WHERE (rules_version, rules, seed, score, finished, "
                "played_at) = (?, ?, ?, ?, ?, COALESCE(?, played_at)) ORDER BY id DESC",
                [RULES_VERSION, *self._stored],
            ).fetchone()
        )
        return found[0] if found else None

    @atomic
    def _note_stored(self, row: Row | None) -> None:
        if self.wanted is row:
            _unstored.pop(self, None)


def _undated(row: Row | None) -> Row | None:
    return row and row._replace(played_at=None)
