"""File names, and writing so that a crash leaves the old content or the new, never a part."""

import os
import secrets
import shutil
from contextlib import suppress
from pathlib import Path

from .checks import short_repr


def parse_path(name: str, path: object) -> Path:
    if not isinstance(path, (str, os.PathLike)):
        raise TypeError(f"{name} must be a file name such as 'game.json', not {short_repr(path)}")
    return Path(path).expanduser()


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    target = parse_path("path", path).resolve()
    draft = target.with_name(f".coinrush-{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        # Name the user's file, not the draft.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):  # There is no draft after a success, or where none can be made.
            draft.unlink()
