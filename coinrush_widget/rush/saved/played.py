"""The store's finished games. A row holds what a list shows, so listing replays nothing."""

import datetime
import functools
import sqlite3
import warnings
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ...core import store
from ...core.errors import RecordError
from ...core.store import StoreError, database_path, transaction
from ..challenge import Challenge, daily_date
from ..config import GameConfig
from ..formats import record
from ..formats.codes import decode_game, encode_game
from ..game import Game, game_from
from ..opening import parse_config
from ..rules import RULES_VERSION
from ..timeline import Timeline
from .scores import rules_key


class GameKey(NamedTuple):
    """Names a finished game. Two tabs can resume one game, and each reach its own score."""

    identity: str
    score: int


class PlayedGame(NamedTuple):
    key: GameKey
    ended_at: str
    """An ISO time in UTC. A daily that an earlier release stored has only its date."""
    config: GameConfig
    title: str | None
    day: datetime.date | None
    """The date of a daily challenge."""
    assists: frozenset[str]
    is_days_result: bool


def played_games(config: GameConfig | None = None) -> list[Game]:
    """The games finished on a board, oldest first: all of them, or those with `config`'s rules.

    Each is replayed as it first ended, which takes time. A damaged one is skipped with a
    warning.
    """
    rules = None if config is None else rules_key(parse_config(config))
    store.flush(wait=True)
    try:
        with transaction(write=False) as connection:
            query = "SELECT game FROM games WHERE rules = COALESCE(?, rules) ORDER BY ended_at"
            texts = [text for (text,) in connection.execute(query, [rules])]
    except StoreError as error:
        warnings.warn(str(error), stacklevel=2)
        return []
    games = []
    for text in texts:
        try:
            games.append(game_from(_decode(text)))
        except StoreError as error:
            warnings.warn(str(error), stacklevel=2)
    return games


def keep_game(identity: str, ended_at: str, result: Timeline, *, replaces: bool) -> None:
    """Store a finished game, unless it was deleted.

    Without `replaces`, a stored game keeps any signature or rating that `result` lacks.
    """
    key = GameKey(identity, result.position.score)
    if not replaces and (result.opening.player or result.rating):
        replaces = True
        if stored := read_game(key):
            result = result.with_player(result.opening.player or stored.opening.player)
            result = result.with_rating(result.rating or stored.rating)
    rules, opening = rules_key(result.position.config), result.opening
    shown = str(opening.seed), opening.title, " ".join(sorted(result.assists))
    row = *key, ended_at, RULES_VERSION, rules, *shown, _encode(result)
    with transaction(write=True) as connection:
        query = "SELECT 1 FROM deleted_games WHERE (identity, score) = (?, ?)"
        if not connection.execute(query, key).fetchone():
            marks = ", ".join("?" * len(row))
            verb = "REPLACE" if replaces else "IGNORE"
            connection.execute(f"INSERT OR {verb} INTO games VALUES ({marks})", row)


def amend_game(key: GameKey, change: Callable[[Timeline], Timeline]) -> None:
    """Change what a stored game says beside its play, such as its signature."""
    if stored := read_game(key):
        with transaction(write=True) as connection:
            query = "UPDATE games SET game = ? WHERE (identity, score) = (?, ?)"
            connection.execute(query, [_encode(change(stored)), *key])


def delete_game(key: GameKey) -> None:
    """Delete a game, and note its key, so that a `keep` file doesn't bring the game back."""
    with transaction(write=True) as connection:
        connection.execute("DELETE FROM games WHERE (identity, score) = (?, ?)", key)
        connection.execute("INSERT OR IGNORE INTO deleted_games VALUES (?, ?)", key)


def read_game(key: GameKey) -> Timeline | None:
    with transaction(write=False) as connection:
        query = "SELECT game FROM games WHERE (identity, score) = (?, ?)"
        row = connection.execute(query, key).fetchone()
    return _decode(row[0]) if row else None


def find_game(ended: Timeline) -> tuple[str, str, Timeline] | None:
    """The identity, time and result of the latest stored game that was played just as `ended`."""
    with transaction(write=False) as connection:
        query = "SELECT identity, ended_at, game FROM games WHERE (rules, score) = (?, ?)"
        values = rules_key(ended.position.config), ended.position.score
        rows = connection.execute(f"{query} ORDER BY ended_at DESC", values).fetchall()
    for identity, ended_at, text in rows:
        stored = _decode(text)
        if is_same_play(stored, ended):
            return identity, ended_at, stored
    return None


def find_result(challenge: Challenge) -> tuple[str, str, Timeline] | None:
    """The identity, time and result of the latest stored game of `challenge`."""
    with transaction(write=False) as connection:
        query = "SELECT identity, ended_at, game FROM games WHERE (rules, seed, title) = (?, ?, ?)"
        values = rules_key(challenge.config), str(challenge.seed), challenge.title
        rows = connection.execute(f"{query} ORDER BY ended_at DESC", values).fetchall()
    results = ((identity, ended_at, _decode(text)) for identity, ended_at, text in rows)
    return next((it for it in results if it[2].opening.is_playtest == challenge.playtest), None)


def find_unfinished_daily(date: datetime.date) -> tuple[str, Timeline] | None:
    """The identity and the game of that day's first try, if the try is still to be finished."""
    # If the file or the row can't be read, it is left as it is, and the day can still be played.
    with suppress(StoreError), store.using(database_path(), store.BRIEF_TIMEOUT):
        with transaction(write=False) as connection:
            query = "SELECT identity, code FROM dailies WHERE date = ? AND NOT finished"
            row = connection.execute(query, [str(date)]).fetchone()
        if row:
            return str(row[0]), _decode(row[1])
    return None


def is_same_play(one: Timeline, other: Timeline) -> bool:
    """Whether two games have the same challenge and actions, whoever has signed them."""
    starts = [(it.opening.seed, it.opening.title, it.opening.is_playtest) for it in (one, other)]
    return starts[0] == starts[1] and one.played == other.played


def count_games() -> int:
    with transaction(write=False) as connection:
        return int(connection.execute("SELECT COUNT(*) FROM games").fetchone()[0])


def read_latest(count: int, skip: int = 0, config: GameConfig | None = None) -> list[PlayedGame]:
    """The latest games, newest first: any, or those with the rules of `config`."""
    where = "WHERE (rules, rules_version) = (:rules, :version)" if config else ""
    values = {"count": count, "skip": skip, "version": RULES_VERSION}
    with transaction(write=False) as connection:
        connection.row_factory = sqlite3.Row
        rows = connection.execute(
            "SELECT *, (identity, score) IN (SELECT identity, score FROM dailies WHERE finished) "
            f"AS is_days_result FROM games {where} "
            "ORDER BY ended_at DESC LIMIT :count OFFSET :skip",
            values | {"rules": config and rules_key(config)},
        ).fetchall()
    try:
        return [_parse_row(row) for row in rows]
    except (ValueError, TypeError) as error:
        raise _damaged(error) from error


def _parse_row(row: sqlite3.Row) -> PlayedGame:
    text, assists = str(row["game"]), row["assists"]
    config = GameConfig.from_json(row["rules"])
    title = None if row["title"] is None else str(row["title"])
    return PlayedGame(
        GameKey(str(row["identity"]), int(row["score"])),
        str(row["ended_at"]),
        config,
        title,
        _day_of(row, config, title),
        _assists_in(text) if assists is None else frozenset(str(assists).split()),
        bool(row["is_days_result"]),
    )


def _day_of(row: sqlite3.Row, config: GameConfig, title: str | None) -> datetime.date | None:
    if row["seed"] is None:  # Only the dailies of an earlier release have no seed.
        return datetime.date.fromisoformat(row["ended_at"])
    return daily_date(Challenge(config, int(row["seed"]), title)) if title else None


@functools.cache
def _assists_in(code: str) -> frozenset[str]:
    """The assists of a daily that an earlier release stored, which only its code holds."""
    with suppress(RecordError):  # A damaged game is still listed, so that it can be deleted.
        return decode_game(code).assists
    return frozenset()


def _encode(timeline: Timeline) -> str:
    """The game's code, which is small, or its record if the game is too long for a code."""
    try:
        return encode_game(timeline)
    except RecordError:
        return record.encode(timeline)


def _decode(text: object) -> Timeline:
    try:
        return record.decode(str(text)) if _is_record(str(text)) else decode_game(str(text))
    except ValueError as error:
        raise _damaged(error) from error


def _is_record(text: str) -> bool:
    return text.startswith("{")


def _damaged(error: Exception) -> StoreError:
    return StoreError(f"a game in {database_path()} is damaged: {error}")
