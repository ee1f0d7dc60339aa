"""Jobs on the database that play must not wait for. While it is locked, they are tried again."""

import atexit
import functools
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from .acting import atomic
from .scheduler import Task, Work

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


def has_flag(name: str) -> bool:
    with transaction(write=False) as connection:
        return bool(connection.execute("SELECT 1 FROM flags WHERE name = ?", [name]).fetchone())


def set_flag(name: str) -> None:
    with transaction(write=True) as connection:
        connection.execute("INSERT OR IGNORE INTO flags VALUES (?)", [name])


Job = Callable[[], None]
"""`StoreBusyError` has it tried again. Any other `StoreError` ends it, unless it reports that."""

SECONDS_BETWEEN_TRIES = 0.1
# Long enough for another kernel's transaction to end, and too short for a player to notice.
BRIEF_PATIENCE = 0.1

_waiting: dict[tuple[Job, Path], None] = {}
_worker: Task | None = None
_running_jobs = threading.RLock()


@atomic
def postpone(job: Job) -> None:
    """A job that is waiting already runs only once."""
    global _worker
    _waiting[job, database_path()] = None
    with suppress(RuntimeError):  # With no background at all, it waits for the next `flush`.
        _worker = _worker or Task("store", _work())


def now_or_later(job: Job, patience: float = BRIEF_PATIENCE) -> None:
    try:
        with using(database_path(), patience):
            job()
    except StoreBusyError:
        postpone(job)
    except StoreError:
        pass


def flush(*, patiently: bool = False) -> None:
    """Try each waiting job now. Jobs are `@atomic` in part, so this must be called outside that."""
    patience = USUAL_PATIENCE if patiently else 0
    with _running_jobs:
        for job, path in _waiting.copy():
            _waiting.pop((job, path), None)
            try:
                with using(path, patience):
                    job()
            except (StoreBusyError, KeyboardInterrupt) as error:
                _waiting[job, path] = None
                if isinstance(error, KeyboardInterrupt):
                    raise
                patience = 0  # The others would wait for the same lock.
            except StoreError:
                pass


def _work() -> Work:
    try:
        while _keep_working():
            yield SECONDS_BETWEEN_TRIES
            flush()
    except Exception:
        _retire()
        raise


@atomic
def _keep_working() -> bool:
    if not _waiting:
        _retire()
    return bool(_waiting)


def _retire() -> None:
    global _worker
    _worker = None


def _start_afresh_in_child() -> None:
    """The parent does the jobs that were waiting, on a thread that the child lacks."""
    _waiting.clear()
    _retire()
    _running_jobs.release()


atexit.register(flush, patiently=True)
if hasattr(os, "register_at_fork"):  # A child must inherit neither this lock nor SQLite's.
    os.register_at_fork(
        before=_running_jobs.acquire,
        after_in_parent=_running_jobs.release,
        after_in_child=_start_afresh_in_child,
    )
