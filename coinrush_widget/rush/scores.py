"""Best scores. Each unassisted game has one row, which follows its score as it rises."""

import json
import warnings
from datetime import datetime, timezone
from typing import Any

from ..core.checks import short_repr
from ..core.database import StoreError, database_path, transaction
from ..core.errors import ConfigError
from .config import GameConfig
from .game import Game
from .rules import RULES_VERSION


def best_score(config: GameConfig | None = None) -> int:
    """The best score under `config` (the default one if left out), or 0. Colours don't matter."""
    if not isinstance(config, GameConfig | None):
        raise ConfigError(f"config must be a GameConfig, not {short_repr(config)}")
    key = rules_key(config or GameConfig())
    return next((int(row["score"]) for row in best_scores() if rules_key(row["config"]) == key), 0)


def best_scores() -> list[dict[str, Any]]:
    """For each config played, highest first: `config`, `score`, `seed` and `played_at`."""
    try:
        return read_best_scores()
    except StoreError as error:
        warnings.warn(str(error), stacklevel=2)
        return []


def read_best_scores() -> list[dict[str, Any]]:
    with transaction(write=False) as connection:
        rows = connection.execute(
            "SELECT rules, MAX(score), seed, played_at FROM scores WHERE rules_version = ? "
            "GROUP BY rules ORDER BY 2 DESC",
            [RULES_VERSION],
        ).fetchall()
    try:
        return [
            {
                "config": GameConfig.from_json(rules),
                "score": int(score),
                "seed": int(seed),
                "played_at": datetime.fromisoformat(played_at),
            }
            for rules, score, seed, played_at in rows
        ]
    except (ValueError, TypeError, OverflowError) as error:
        raise StoreError(f"a score in {database_path()} is damaged: {error}") from error


def rules_key(config: GameConfig) -> str:
    return json.dumps(config.rules, sort_keys=True)


class ScoreKeeper:
    """Keeps one game's row true: there while the game is unassisted, and final once it is over."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._rules = rules_key(game.timeline.opening.config)
        self._row: int | None = None
        self._stored_score = 0
        self._finished = False

    def resume(self) -> None:
        """Take over the row that this game had before it was saved, if any."""
        game = self._game
        if game.assists or not game.score:
            return
        with transaction(write=False) as connection:
            row = connection.execute(
                "SELECT id FROM scores "
                "WHERE (rules_version, rules, seed, score, finished) = (?, ?, ?, ?, ?)",
                [RULES_VERSION, self._rules, str(game.seed), game.score, game.over],
            ).fetchone()
        if row:
            self._row, self._stored_score, self._finished = row[0], game.score, game.over

    def update(self) -> bool:
        """Returns whether there was anything to write."""
        game = self._game
        score = 0 if game.assists or not game.terms.sets_best_score else game.score
        finished = game.over and score > 0
        if self._finished or (score, finished) == (self._stored_score, False):
            return False
        with transaction(write=True) as connection:
            connection.execute("DELETE FROM scores WHERE id = ?", [self._row])
            row = None
            if score:
                now = datetime.now(timezone.utc).isoformat(timespec="seconds")
                row = connection.execute(
                    "INSERT INTO scores VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                    [RULES_VERSION, self._rules, str(game.seed), score, finished, now],
                ).lastrowid
        self._row, self._stored_score, self._finished = row, score, finished
        return True

    def best_of_other_games(self) -> int:
        """Under the game's present rules. A finished game counts, whatever came after its end."""
        with transaction(write=False) as connection:
            (best,) = connection.execute(
                "SELECT MAX(score) FROM scores WHERE rules_version = ? AND rules = ? "
                "AND typeof(score) = 'integer' AND (id IS NOT ? OR finished)",
                [RULES_VERSION, rules_key(self._game.config), self._row],
            ).fetchone()
        return int(best or 0)
