"""Writing a file so that a crash leaves the old content or the new, never a part."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: str | os.PathLike[str], text: str) -> None:
    target = Path(path).expanduser().resolve()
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
        draft.unlink(missing_ok=True)
