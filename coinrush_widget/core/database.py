"""Opening the SQLite file, and bringing its schema up to date."""

import functools
import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from contextvars import ContextVar
from pathlib import Path

APPLICATION_ID = 0x434F494E  # "COIN"
USUAL_PATIENCE = 10  # Seconds to wait while another connection has the file locked.

# Entry n takes the schema from version n to n + 1. Released entries never change.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE scores (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            rules_version INTEGER NOT NULL,
            rules TEXT NOT NULL,
            seed TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            played_at TEXT NOT NULL
        )""",
        "CREATE TABLE flags (name TEXT PRIMARY KEY)",
    ),
    (
        "CREATE TABLE profiles (name TEXT PRIMARY KEY, team TEXT, shuffles_spent INTEGER NOT NULL)",
        """CREATE TABLE wins (
            id INTEGER PRIMARY KEY,
            profile TEXT NOT NULL,
            run TEXT NOT NULL,
            city TEXT,
            stage INTEGER,
            stars INTEGER NOT NULL,
            moves INTEGER NOT NULL,
            score INTEGER NOT NULL,
            emblems TEXT NOT NULL,
            magnet TEXT,
            shuffles INTEGER NOT NULL,
            won_at TEXT NOT NULL,
            UNIQUE (profile, run)
        )""",
    ),
    (
        """CREATE TABLE dailies (
            date TEXT PRIMARY KEY,
            code TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL
        )""",
    ),
    (
        """CREATE TABLE runs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            profile TEXT NOT NULL,
            run TEXT NOT NULL,
            city TEXT,
            stage INTEGER,
            record TEXT NOT NULL
        )""",
    ),
)


class StoreError(OSError):
    """The file can't be used. It has been left as it is."""


class StoreBusyError(StoreError):
    """Another connection has the file locked. The same call may work later."""


_using: ContextVar[tuple[Path | None, float]] = ContextVar("using", default=(None, USUAL_PATIENCE))
# How each file looked when it was last known to be sound. Checking one means reading all of it.
_sound: dict[Path, tuple[int, ...] | None] = {}


def database_path() -> Path:
    import platformdirs  # Here, so that the engines can be imported without it.

    if path := _using.get()[0]:
        return path
    home = os.environ.get("COINRUSH_HOME") or platformdirs.user_data_dir("coinrush", False)
    return _as_first_found(home) / "coinrush.sqlite3"


@functools.cache
def _as_first_found(folder: str) -> Path:
    """A relative folder stays where it was, even after `%cd`."""
    return Path(folder).expanduser().absolute()


@contextmanager
def using(path: Path, patience: float) -> Iterator[None]:
    """In the block, transactions use `path`, and wait `patience` seconds for a lock."""
    token = _using.set((path, patience))
    try:
        yield
    finally:
        _using.reset(token)


@contextmanager
def transaction(*, write: bool) -> Iterator[sqlite3.Connection]:
    """All or nothing, on a connection of its own, so that any thread may call it."""
    path = database_path()
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size == 1:  # SQLite takes that for empty.
            raise sqlite3.DatabaseError("it is damaged")
        # Reading must not create the file; an empty database gives the same answers.
        source = path if write or path.exists() else ":memory:"
        with ExitStack() as stack:
            connection = _connect(source, stack)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            is_outdated = _pragma(connection, "user_version") != len(MIGRATIONS)
            if _sound.get(path, ()) != _stamp(path):
                _check(connection)
            if is_outdated and not write:
                # A copy is migrated, so that an older file can be read even if it is read-only.
                original, connection = connection, _connect(":memory:", stack)
                original.backup(connection)
            _migrate(connection)
            yield connection
            connection.commit()
            _sound[path] = _stamp(path)
    # SQLite quotes a damaged schema in its message, which Python then fails to decode.
    except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
        kind = StoreBusyError if str(error) == "database is locked" else StoreError
        raise kind(f"cannot use {path}: {error}; the file is left as it is") from error


def _connect(source: Path | str, stack: ExitStack) -> sqlite3.Connection:
    connection = stack.enter_context(closing(sqlite3.connect(source, timeout=_using.get()[1])))
    connection.isolation_level = None
    return connection


def _stamp(path: Path) -> tuple[int, ...] | None:
    if not path.exists():
        return None
    status = path.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _pragma(connection: sqlite3.Connection, name: str) -> object:
    return connection.execute(f"PRAGMA {name}").fetchone()[0]


def _check(connection: sqlite3.Connection) -> None:
    if _pragma(connection, "quick_check") != "ok":
        raise sqlite3.DatabaseError("it is damaged")
    is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
    if not is_empty and _pragma(connection, "application_id") != APPLICATION_ID:
        raise sqlite3.DatabaseError("it belongs to another program")


def _migrate(connection: sqlite3.Connection) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise sqlite3.DatabaseError("it is from a newer release; upgrade coinrush-widget")
    for number, statements in enumerate(MIGRATIONS[version:], version + 1):
        for statement in statements:
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {number}")
