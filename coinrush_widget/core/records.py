"""A file of saved play. One that would be too large to open is not written."""

import os
from collections.abc import Callable
from typing import TypeVar

from .errors import RecordError
from .files import can_be_parsed, read_within, write_atomically

Decoded = TypeVar("Decoded")

MAX_BYTES = 64_000_000
_TOO_LARGE = f"it may hold at most {MAX_BYTES // 10**6} MB, and a few million entries"


def read_record(
    path: str | os.PathLike[str], decode: Callable[[bytes], Decoded], too_large: str = _TOO_LARGE
) -> Decoded:
    data = read_within(path, MAX_BYTES)
    try:
        if data is None:
            raise ValueError(too_large)
        return decode(data)
    except ValueError as error:
        raise RecordError(f"cannot open {os.fspath(path)}: {error}") from None


def write_record(path: str | os.PathLike[str], text: str) -> None:
    if not can_be_parsed(text.encode(), MAX_BYTES):
        raise RecordError(f"cannot save {os.fspath(path)}: {_TOO_LARGE}")
    write_atomically(path, text)
