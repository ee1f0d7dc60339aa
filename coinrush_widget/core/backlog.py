"""Jobs on the database that play must not wait for. While it is locked, they are tried again."""

import atexit
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from .acting import atomic
from .database import USUAL_PATIENCE, StoreBusyError, StoreError, database_path, using
from .scheduler import Task, Work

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
