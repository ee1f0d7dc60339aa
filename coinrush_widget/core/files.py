"""Reading files within size limits, and writing them atomically."""

import errno
import os
import secrets
import shutil
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from .checks import short_repr
from .errors import RecordError

# Python needs some hundred bytes for each list or object, however few it takes in the file.
# So their number is limited too, to more than any valid file of ours has.
MOST_CONTAINERS = 3_001_000
MOST_VALUES = 8_000_000
ABANDONED_AFTER_SECONDS = 3600
# Follows a file's name in that of its side file, which the site's saved-folder.ts makes when two
# tabs have written at the same moment.
SIDE_FILE_MARK = ".other-tab-"


def parse_path(name: str, path: object) -> Path:
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"{name} must be a file name such as 'game.json', not {short_repr(path)}")
    return Path(path).expanduser()


def read_within(path: str | os.PathLike[str], most_bytes: int) -> bytes | None:
    """Read a JSON file, or return None if it is over `most_bytes` or has too many values."""
    with parse_path("path", path).open("rb") as file:
        data = file.read(most_bytes + 1)
    return data if can_be_parsed(data, most_bytes) else None


def can_be_parsed(data: bytes, most_bytes: int) -> bool:
    containers, values = data.count(b"[") + data.count(b"{"), data.count(b",")
    return len(data) <= most_bytes and containers <= MOST_CONTAINERS and values <= MOST_VALUES


def write_atomically(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write a draft and rename it to `path`, so that a crash leaves the old content or the new."""
    target = parse_path("path", path).resolve()
    data = content.encode() if isinstance(content, str) else content
    try:
        _require_writable(target)
        while not _replace(target, data):
            pass
    except OSError as error:
        # Name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    _remove_leftover_drafts(target)


def _require_writable(target: Path) -> None:
    """Refuse a read-only file or a device, which a rename would replace without complaint."""
    if target.exists() and not (target.is_file() or target.is_dir()):
        raise PermissionError(errno.EACCES, "Not a regular file")
    if target.is_file() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def _replace(target: Path, data: bytes) -> bool:
    """Replace `target` once. Return False if another process deleted our draft as a leftover."""
    draft = target.with_name(f"{_draft_prefix(target)}{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        try:
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        except FileNotFoundError:
            if draft.exists():
                raise
            return False
        return True
    finally:
        with suppress(OSError):  # There is no draft after a success, or where none can be made.
            draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".coinrush-{zlib.crc32(os.fsencode(target.name)):08x}-"


def _remove_leftover_drafts(target: Path) -> None:
    """Delete the drafts of processes that were killed while saving."""
    for draft in target.parent.glob(".coinrush-*.tmp"):
        with suppress(OSError):
            is_old = time.time() - draft.stat().st_mtime > ABANDONED_AFTER_SECONDS
            if is_old or draft.name.startswith(_draft_prefix(target)):
                draft.unlink()


Decoded = TypeVar("Decoded")

MAX_BYTES = 64_000_000
_TOO_LARGE = f"it may hold at most {MAX_BYTES // 10**6} MB, and a few million entries"


def read_record(
    path: str | os.PathLike[str], decode: Callable[[bytes], Decoded], too_large: str = _TOO_LARGE
) -> Decoded:
    """Read and `decode` a saved game. A bad one raises `RecordError`, which names the file."""
    data = read_within(path, MAX_BYTES)
    try:
        if data is None:
            raise ValueError(too_large)
        return decode(data)
    except ValueError as error:
        raise RecordError(f"cannot open {os.fspath(path)}: {error}") from None


def write_record(path: str | os.PathLike[str], text: str) -> None:
    """Write a saved game atomically, unless it is too large to be read back."""
    if not can_be_parsed(text.encode(), MAX_BYTES):
        raise RecordError(f"cannot save {os.fspath(path)}: {_TOO_LARGE}")
    write_atomically(path, text)
