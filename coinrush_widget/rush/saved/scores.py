"""Best scores. Each unassisted game has one row, which follows its score as it rises."""

from __future__ import annotations

import json
import sqlite3
import warnings
from collections.abc import Iterable
from datetime import datetime, timezone
from functools import partial
from typing import Any, NamedTuple

from ...core import store
from ...core.checks import short_repr
from ...core.errors import ConfigError
from ...core.store import StoreBusyError, StoreError, database_path, transaction
from ..config import GameConfig, mechanics_used, tables_used
from ..game import Game, terms_of, timeline_of
from ..rules import RULES_VERSION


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
    """A dict for each config played, highest first.

    The keys are `config`, `score`, `seed`, and `played_at` as a UTC `datetime`.
    """
    store.flush()
    try:
        return [_parse_row(row) for row in read_best_rows().values()]
    except StoreError as error:
        warnings.warn(str(error), stacklevel=2)
        queued = store.queued_keys(GameScore) if isinstance(error, StoreBusyError) else []
        return [_parse_row(row) for row in _best_of(it.row for it in queued).values()]


def read_best_rows(leaving_out: GameScore | None = None) -> dict[str, Row]:
    """The best row for each set of rules, highest first. Queued scores count as stored."""
    queued = [it for it in store.queued_keys(GameScore) if it is not leaving_out]
    with transaction(write=False) as connection:
        outdated = [it.find_row(connection) for it in [*queued, leaving_out] if it]
        rows = connection.execute(
            "SELECT rules, seed, MAX(score), finished, played_at FROM scores "
            f"WHERE ABS(rules_version) % 1000 = ? AND id NOT IN ({', '.join('?' * len(outdated))}) "
            "GROUP BY rules",
            [RULES_VERSION, *(id or 0 for id in outdated)],
        )
        stored = [Row(*row) for row in rows]
    if not all(isinstance(row.score, int) for row in stored):
        raise StoreError(f"a score in {database_path()} is damaged: it is not a whole number")
    return _best_of([*stored, *(it.row for it in queued)])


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


class GameScore:
    """One game's row. It is deleted when the game is assisted, and final once the game is over."""

    def __init__(self, game: Game, report: store.Report | None = None) -> None:
        self.game = game
        self._report = report
        self.row = _row_of(game)
        # A game that was saved and is resumed may have a row already, of an unknown date.
        self._stored = _undated(self.row)

    def save(self) -> None:
        """Queue a write of the score that the game already has, if any."""
        if self.row:
            self._enqueue(self.row)

    def update(self) -> bool:
        """Queue a write if the game's row has changed, and return whether it has."""
        if self.row and self.row.finished:
            return False
        row = _row_of(self.game)
        if has_changed := _undated(row) != _undated(self.row):
            self._enqueue(row)
        return has_changed

    def find_row(self, connection: sqlite3.Connection) -> int | None:
        """The id of the stored row. Ids aren't remembered, since a recreated file reuses them."""
        if not self._stored:
            return None
        found = connection.execute(
            "SELECT id FROM scores WHERE (rules_version, rules, seed, score, finished, "
            "played_at) = (?, ?, ?, ?, ?, COALESCE(?, played_at)) ORDER BY id DESC",
            [_version_column(self._stored), *self._stored],
        ).fetchone()
        return found[0] if found else None

    def _enqueue(self, row: Row | None) -> None:
        store.enqueue(self, partial(self._write, row), self._report)
        self.row = row

    def _write(self, row: Row | None) -> None:
        with transaction(write=True) as connection:
            id = self.find_row(connection)
            if id is not None and _undated(row) == _undated(self._stored):
                return  # The row keeps the date on which its score was reached.
            connection.execute("DELETE FROM scores WHERE id = ?", [id])
            if row:
                values = _version_column(row), *row
                connection.execute("INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?)", values)
        self._stored = row


def _row_of(game: Game) -> Row | None:
    if not game.score or game.assists or not terms_of(game).sets_best_score:
        return None
    now = datetime.now(timezone.utc).isoformat(timespec="seconds")
    return Row(
        rules_key(timeline_of(game).opening.config), str(game.seed), game.score, game.over, now
    )


def _version_column(row: Row) -> int:
    """Marks mechanics and own rules, so that an older release skips a row that it can't read."""
    config = GameConfig.from_json(row.rules)
    if tables_used(config):
        return 1000 + RULES_VERSION
    return -RULES_VERSION if mechanics_used(config) else RULES_VERSION


def _undated(row: Row | None) -> Row | None:
    return row and row._replace(played_at=None)
