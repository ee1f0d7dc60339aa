"""The store: one SQLite file for all that is remembered, and the queue of writes to it.

`transaction` uses the file at once, and may wait for a lock. Play must not wait, so widgets call
`enqueue` instead, and the write happens in the background:

    store.enqueue(("flag", name), partial(set_flag, name))
"""

import atexit
import functools
import math
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from .acting import atomic
from .scheduler import Task, Work

APPLICATION_ID = 0x434F494E  # "COIN"

# Seconds to wait while another connection has the file locked. The brief timeout is long enough
# for another kernel's transaction to end, and too short for a player to notice.
USUAL_TIMEOUT = 10
BRIEF_TIMEOUT = 0.1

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
    (
        """CREATE TABLE games (
            identity TEXT NOT NULL,
            score INTEGER NOT NULL,
            ended_at TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            rules TEXT NOT NULL,
            seed TEXT,
            title TEXT,
            assists TEXT,
            game TEXT NOT NULL,
            PRIMARY KEY (identity, score)
        )""",
        "CREATE INDEX games_by_time ON games (ended_at)",
        "CREATE INDEX games_by_rules ON games (rules, ended_at)",
        """CREATE TABLE deleted_games (
            identity TEXT NOT NULL,
            score INTEGER NOT NULL,
            PRIMARY KEY (identity, score)
        )""",
        "ALTER TABLE dailies ADD COLUMN identity TEXT",
        # An identity that follows from the date is the same in every tab that migrates the file.
        "UPDATE dailies SET identity = 'daily ' || date",
        """INSERT INTO games SELECT identity, score, date, 1,
            '{"dealBatchMultiplier": 1.5, "levelUpFrequency": 5, "mergeThreshold": 7, '
            || '"moveLimit": 4, "scoreMultiplier": 100, "slotCapacity": 10, '
            || '"startingSlots": 5, "tierCount": 7}',
            NULL, 'Daily ' || date, NULL, code FROM dailies WHERE finished""",
    ),
    (
        """CREATE TABLE puzzle_log (
            made_at TEXT NOT NULL,
            identity TEXT PRIMARY KEY,
            puzzle INTEGER NOT NULL,
            day TEXT,
            kind TEXT NOT NULL,
            score INTEGER NOT NULL
        )""",
    ),
)


class StoreError(OSError):
    """The file can't be used. It has been left as it is."""


class StoreBusyError(StoreError):
    """Another connection has the file locked. The same call may work later."""


_using: ContextVar[tuple[Path | None, float]] = ContextVar("using", default=(None, USUAL_TIMEOUT))
# Each file's stamp when it last passed the integrity check, which has to read the whole file.
_checked: dict[Path, tuple[int, ...] | None] = {}


def database_path() -> Path:
    import platformdirs  # Here, so that the engines can be imported without it.

    if path := _using.get()[0]:
        return path
    home = os.environ.get("COINRUSH_HOME") or platformdirs.user_data_dir("coinrush", False)
    return _absolute_folder(home) / "coinrush.sqlite3"


@functools.cache
def _absolute_folder(folder: str) -> Path:
    """Resolve `folder` once, so that a later `%cd` doesn't move a relative one."""
    return Path(folder).expanduser().absolute()


@contextmanager
def using(path: Path, timeout: float) -> Iterator[None]:
    """In the block, transactions use `path`, and wait `timeout` seconds for a lock."""
    token = _using.set((path, timeout))
    try:
        yield
    finally:
        _using.reset(token)


@contextmanager
def transaction(*, write: bool) -> Iterator[sqlite3.Connection]:
    """Open a transaction, which commits if the block succeeds. Failures raise `StoreError`.

    Each has its own connection, so any thread may call this.
    """
    path = database_path()
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size == 1:  # SQLite would overwrite it as empty.
            raise sqlite3.DatabaseError("it is damaged")
        # Reading must not create the file; an empty database gives the same answers.
        source = path if write or path.exists() else ":memory:"
        with ExitStack() as stack:
            connection = _connect(source, stack)
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            is_outdated = _pragma(connection, "user_version") != len(MIGRATIONS)
            if _checked.get(path, ()) != _stamp(path):
                _check(connection)
            if is_outdated and not write:
                # A copy is migrated, so that an older file can be read even if it is read-only.
                original, connection = connection, _connect(":memory:", stack)
                original.backup(connection)
            _migrate(connection)
            yield connection
            connection.commit()
            _checked[path] = _stamp(path)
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


def has_flag(name: str) -> bool:
    with transaction(write=False) as connection:
        return bool(connection.execute("SELECT 1 FROM flags WHERE name = ?", [name]).fetchone())


def set_flag(name: str) -> None:
    with transaction(write=True) as connection:
        connection.execute("INSERT OR IGNORE INTO flags VALUES (?)", [name])


# The queue

Operation = Callable[[], object]
"""A function that uses `transaction`: a write, or a read that play must not wait for."""

Report = Callable[[StoreError | None], None]
"""Receives the error of a failed operation, or None once all of its operations have succeeded."""

Key = TypeVar("Key")

SECONDS_BETWEEN_TRIES = 0.1
# A lock that lasts is reported, and tried less often. A file system that has no locks, as some
# network folders, looks just the same to SQLite.
LASTING_LOCK_SECONDS = 5
SECONDS_BETWEEN_LATE_TRIES = 2


@dataclass
class _QueuedWrite:
    operation: Operation
    report: Report | None
    has_failed: bool = False
    """The last try failed for a reason other than a lock, so an immediate retry is pointless."""


_queue: dict[tuple[Path, Hashable], _QueuedWrite] = {}
_locked_since: dict[Path, float] = {}
_worker: Task | None = None
_flushing = threading.RLock()


@atomic
def enqueue(key: Hashable, operation: Operation, report: Report | None = None) -> None:
    """Run `operation` in the background. It takes the place of a queued one with the same key.

    An operation stays queued until it succeeds. While the file is locked it is retried, and
    `report` hears of a lock that lasts. Any other `StoreError`, such as a full disk, goes to
    `report` at once, and the operation is retried at each later flush: with the next write, when a
    board closes, and when Python exits.
    """
    global _worker
    _queue[database_path(), key] = _QueuedWrite(operation, report)
    with suppress(RuntimeError):  # With no thread and no event loop, it waits for a `flush`.
        _worker = _worker or Task("store", _work())


def run_or_enqueue(key: Hashable, operation: Operation, timeout: float = BRIEF_TIMEOUT) -> None:
    """Run `operation` now, or queue it if it fails or the file stays locked for `timeout`."""
    try:
        with using(database_path(), timeout):
            operation()
    except StoreError:
        enqueue(key, operation)


@atomic
def queued_keys(kind: type[Key]) -> list[Key]:
    """The queued keys of that class, oldest first. Reads use them to see unfinished writes."""
    return [key for path, key in _queue if path == database_path() and isinstance(key, kind)]


def flush(*, wait: bool = False) -> None:
    """Try every queued operation now, in order. With `wait`, wait for a locked file.

    Never call this from an `@atomic` function: operations take that lock, so it could deadlock.
    """
    with _flushing:
        errors: dict[Report, StoreError | None] = {}
        locked: dict[Path, float] = {}
        for (path, key), entry in _queue.copy().items():
            began = time.monotonic()
            is_worth_waiting = wait and path not in locked and not _is_lock_lasting(path)
            error = _try(path, key, entry, USUAL_TIMEOUT if is_worth_waiting else 0)
            if isinstance(error, StoreBusyError):
                locked[path] = _locked_since.setdefault(path, began)
            if entry.report:
                errors[entry.report] = errors.get(entry.report) or error
        for path in _locked_since.keys() - locked:
            del _locked_since[path]
        for report, error in errors.items():
            if not isinstance(error, StoreBusyError) or any(map(_is_lock_lasting, locked)):
                report(error)


def _is_lock_lasting(path: Path) -> bool:
    return time.monotonic() - _locked_since.get(path, math.inf) >= LASTING_LOCK_SECONDS


def _try(path: Path, key: Hashable, entry: _QueuedWrite, timeout: float) -> StoreError | None:
    try:
        with using(path, timeout):
            entry.operation()
    except StoreError as error:
        entry.has_failed = not isinstance(error, StoreBusyError)
        return error
    except Exception:  # Not the store's failure: retrying would only block the rest of the queue.
        _dequeue(path, key, entry)
        raise
    _dequeue(path, key, entry)
    return None


@atomic
def _dequeue(path: Path, key: Hashable, entry: _QueuedWrite) -> None:
    if _queue.get((path, key)) is entry:  # A newer one may have been queued while this one ran.
        del _queue[path, key]


def _work() -> Work:
    try:
        while _keep_working():
            is_late = any(map(_is_lock_lasting, _locked_since.copy()))
            yield SECONDS_BETWEEN_LATE_TRIES if is_late else SECONDS_BETWEEN_TRIES
            flush()
    except Exception:
        _forget_worker()
        raise


@atomic
def _keep_working() -> bool:
    if all(entry.has_failed for entry in _queue.values()):
        _forget_worker()
        return False
    return True


def _forget_worker() -> None:
    global _worker
    _worker = None


def _reset_after_fork() -> None:
    """Empty the child's queue. The parent still does those writes."""
    _queue.clear()
    _forget_worker()
    _flushing.release()


atexit.register(flush, wait=True)
if hasattr(os, "register_at_fork"):  # A child must inherit neither this lock nor SQLite's.
    os.register_at_fork(
        before=_flushing.acquire,
        after_in_parent=_flushing.release,
        after_in_child=_reset_after_fork,
    )
