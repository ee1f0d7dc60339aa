"""Finding hand-ins in what a teacher has: objects, texts, files, folders and zips."""

import io
import itertools
import json
import os
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath

import pandas as pd

from ...core.checks import short_repr
from ...core.codes import find_codes
from ...core.errors import describe_error
from ...rush.game import Game, warn_of_dropped_rules
from .texts import HandIn, Rejected, read_text

MAX_COUNT = 20_000
MAX_FILE_BYTES = 64_000_000
MAX_TOTAL_BYTES = 2_000_000_000
MAX_ZIP_DEPTH = 3

Found = Iterator[HandIn | Rejected]

# What operating systems and Jupyter leave among people's files.
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints", ".git"}
# Word, Excel and OpenDocument files are zips, with their text in these parts.
_DOCUMENT_TEXTS = ("word/document.xml", "xl/sharedStrings.xml", "xl/worksheets/", "content.xml")


class TooMuchError(ValueError):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"{source} is too much: collect reads at most {MAX_COUNT:,} files or games and "
            f"{MAX_TOTAL_BYTES / 1e9:g} GB unpacked"
        )


def gather(given: object) -> list[HandIn | Rejected]:
    """Only a fault in the argument as a whole raises. One in any part of it is `Rejected`."""
    if path := _as_path(given):
        path.stat()
    elif not isinstance(given, Game | Iterable):
        raise TypeError(
            "collect needs games, codes, or the name of a file, folder or zip, "
            f"not {short_repr(given)}"
        )
    found = list(itertools.islice(_Reader().read(given, ""), MAX_COUNT + 1))
    if len(found) > MAX_COUNT:
        raise TooMuchError("this")
    return found


def _as_path(given: object) -> Path | None:
    if isinstance(given, str):
        if os.path.exists(given):  # noqa: PTH110 (`Path.exists` raises for a long text)
            return Path(given)
        if "\n" in given or len(given) > 1000 or any(find_codes(given)):
            return None
    return Path(given).expanduser() if isinstance(given, str | os.PathLike) else None


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return any(part in _CLUTTER or part.startswith(("._", "~$")) for part in parts)


def _decoded(data: bytes) -> str:
    return data.decode(json.detect_encoding(data), errors="replace")


class _Reader:
    def __init__(self) -> None:
        self._files = self._bytes = 0

    def read(self, given: object, source: str) -> Found:
        if isinstance(given, Game):
            warn_of_dropped_rules(type(given), "Collecting games")
            yield HandIn(source or "game", given.copy())
        elif source and isinstance(given, str) and not given.strip():
            yield Rejected(source, "it is empty")
        elif path := _as_path(given):
            yield from self._path(path, f"{source}: {path}" if source else path.name)
        elif isinstance(given, str):
            yield from read_text(source or "text", given)
        elif isinstance(given, bytes | memoryview):
            yield from self._file(source or "file", len(given), partial(bytes, given), 0)
        elif isinstance(given, pd.DataFrame):
            yield from read_text("table.csv", given.to_csv(index=False))
        elif isinstance(given, Mapping):
            for name, item in given.items():
                for it in self.read(item, str(name) or "item"):
                    yield replace(it, name=it.name or str(name)) if isinstance(it, HandIn) else it
        elif isinstance(given, io.BufferedIOBase | io.TextIOBase):
            yield from self.read(given.read(MAX_FILE_BYTES + 1), source or "file")
        elif isinstance(given, Iterable):
            for number, item in enumerate(given, 1):
                yield from self.read(item, f"{source}, item {number}".removeprefix(", "))
        else:
            yield Rejected(source, f"{short_repr(given)} is not a game, a code or a file")

    def _path(self, path: Path, source: str) -> Found:
        if path.is_dir():
            yield from self._folder(path, source)
        elif not path.is_file():
            yield Rejected(source, "it is not a game's code, nor a file that can be read")
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            yield from self._zip(source, path, 1)  # It may be far larger than one hand-in.
        else:
            yield from self._file(source, path.stat().st_size, path.read_bytes, 0)

    def _folder(self, folder: Path, source: str) -> Found:
        def name(path: str | Path) -> str:
            return PurePosixPath(source, *Path(path).relative_to(folder).parts).as_posix()

        unreadable: list[OSError] = []
        paths: list[Path] = []
        for parent, folders, files in os.walk(folder, onerror=unreadable.append):
            folders[:] = [it for it in folders if not _is_clutter(it)]
            paths += [Path(parent, it) for it in files if not _is_clutter(it)]
            if self._files + len(paths) > MAX_COUNT:
                raise TooMuchError(source)
        self._allow(source, [it.stat().st_size for it in paths if it.is_file()])
        yield from (Rejected(name(it.filename), str(it.strerror)) for it in unreadable)
        for path in sorted(paths):
            yield from self._guarded(name(path), self._path(path, name(path)))

    def _file(self, source: str, size: int, read: Callable[[], bytes], depth: int) -> Found:
        def contents() -> Found:
            data = read()
            if data.startswith(b"PK\x03\x04"):
                yield from self._zip(source, io.BytesIO(data), depth + 1)
            else:
                yield from read_text(source, _decoded(data))

        if size > MAX_FILE_BYTES:
            yield Rejected(source, f"it is larger than {MAX_FILE_BYTES // 10**6} MB")
        else:
            yield from self._guarded(source, contents())

    def _zip(self, source: str, file: Path | io.BytesIO, depth: int) -> Found:
        if depth > MAX_ZIP_DEPTH:
            yield Rejected(source, f"zips may be nested {MAX_ZIP_DEPTH} deep")
            return
        with zipfile.ZipFile(file) as archive:
            members = [it for it in archive.infolist() if not it.is_dir()]
            members = [it for it in members if not _is_clutter(it.filename)]
            self._allow(source, [it.file_size for it in members])
            texts = [it for it in members if it.filename.startswith(_DOCUMENT_TEXTS)]
            if texts and {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                size = sum(it.file_size for it in texts)
                yield from self._file(
                    source, size, lambda: b"".join(map(archive.read, texts)), depth
                )
                return
            if not members:
                yield Rejected(source, "it is empty")
            for it in sorted(members, key=lambda it: it.filename):
                read = partial(archive.read, it)
                yield from self._file(f"{source}/{it.filename}", it.file_size, read, depth)

    def _allow(self, source: str, sizes: list[int]) -> None:
        """A zip never gives more than the sizes that it declares. Oversized files go unread."""
        files = self._files + len(sizes)
        total = self._bytes + sum(size for size in sizes if size <= MAX_FILE_BYTES)
        if files > MAX_COUNT or total > MAX_TOTAL_BYTES:
            raise TooMuchError(source)
        self._files, self._bytes = files, total

    def _guarded(self, source: str, found: Found) -> Found:
        try:
            yield from found
        except Exception as error:  # Each kind of compression fails with errors of its own.
            yield Rejected(source, f"it can't be read: {describe_error(error)}")
