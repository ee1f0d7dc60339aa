"""Finding hand-ins in what a teacher has: objects, texts, files, folders, zips and mail."""

import io
import itertools
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from email.message import MIMEPart
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from ...core.checks import short_repr
from ...core.codes import find_codes
from ...core.errors import describe_error
from ...rush.game import Game
from . import mail, sheets
from .downloads import find_layout
from .hand_ins import GRADEBOOK, TEXT_SUFFIX, Author, Choice, HandIn, Piece, assign
from .tables import Table
from .texts import NO_GAME, QUOTED, Markup, Rows, has_markup, read_text

MAX_COUNT = 20_000
MAX_FILE_BYTES = 64_000_000
MAX_TOTAL_BYTES = 2_000_000_000
MAX_ZIP_DEPTH = 3

Found = list[HandIn]

# What operating systems and Jupyter leave among people's files.
_CLUTTER = re.compile(
    r"(^|/)((__MACOSX|\.DS_Store|Thumbs\.db|desktop\.ini|\.ipynb_checkpoints|\.git)(/|$)|\._|~\$)"
)
# A zip with one of these is a document of Microsoft Office, OpenDocument or Apple's iWork.
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "Index/Document.iwa"}
_HOW_TO_SAVE = "; unpack it, or save it as .txt, .docx, .xlsx or .eml"


class TooMuchError(ValueError):
    def __init__(self, source: str) -> None:
        super().__init__(
            f"{source} is too much: collect reads at most {MAX_COUNT:,} files or games and "
            f"{MAX_TOTAL_BYTES / 1e9:g} GB unpacked"
        )


def _as_path(given: object) -> Path | None:
    if isinstance(given, str):
        if os.path.exists(given):  # noqa: PTH110 (`Path.exists` raises for a long text)
            return Path(given)
        if "\n" in given or len(given) > 1000 or any(find_codes(given)):
            return None
    return Path(given).expanduser() if isinstance(given, str | os.PathLike) else None


def _suffix(source: str) -> str:
    suffix = re.search(r"(\.tar)?\.\w{1,7}$", source.lower())
    return suffix[0] if suffix else ""


def _unread(source: str) -> Found:
    suffix = _suffix(source)
    kind = "it is not text" if TEXT_SUFFIX.match(suffix or ".txt") else f"it is a {suffix} file"
    return [HandIn.rejected(source, f"{kind}, which is not read{_HOW_TO_SAVE}")]


def _open_whole(file: Path | io.BytesIO) -> zipfile.ZipFile:
    """`zipfile` lists what it can of a damaged index, or takes an inner zip for a cut-off one."""
    archive = zipfile.ZipFile(file)
    assert archive.fp
    archive.fp.seek(max(0, archive.fp.seek(0, os.SEEK_END) - 66_000))
    declared = int.from_bytes(archive.fp.read().rpartition(b"PK\x05\x06")[2][6:8], "little")
    offsets = [member.header_offset for member in archive.infolist()]
    if min(offsets, default=0) or declared not in (len(offsets), 0xFFFF):
        archive.close()
        raise zipfile.BadZipFile
    return archive


class Reader:
    """Reads one call's hand-ins. `remarks` say how, and `alarms` what may be missing."""

    def __init__(self, choice: Choice | None, encoding: str | None) -> None:
        self._choice, self._encoding = choice, encoding
        self._files = self._bytes = 0
        self._headings: list[str] = []
        self._has_chosen = False
        self.remarks: list[str] = []
        self.alarms: list[str] = []

    def gather(self, given: object) -> Found:
        """Only a fault in the arguments as a whole raises. One in any part is a `Rejection`."""
        if path := _as_path(given):
            path.stat()
        elif not isinstance(given, Game | Iterable):
            raise TypeError(
                "collect needs games, codes, or the name of a file, folder or zip, "
                f"not {short_repr(given)}"
            )
        found = self._read(given, "")
        if sum(len(hand_in.items) for hand_in in found) > MAX_COUNT:
            raise TooMuchError("this")
        has_game = any(hand_in.has_game for hand_in in found)
        if isinstance(self._choice, tuple) and has_game and not self._has_chosen:
            raise ValueError(
                f"no table has the column {' and '.join(map(repr, self._choice))}; the headings "
                f"are {', '.join(map(repr, dict.fromkeys(self._headings))) or 'none'}"
            )
        return found

    def _read(self, given: object, source: str) -> Found:
        if isinstance(given, Game):
            return [HandIn(source or "game", [Piece(source or "game", given.copy())])]
        if source and isinstance(given, str) and not given.strip():
            return [HandIn.rejected(source, "it is empty")]
        if path := _as_path(given):
            if not source:
                return self._path(path, path.name)
            return _within(path.absolute().parts, self._path(path, f"{source}: {path}"))
        if isinstance(given, str):
            return self._file(source or "text", len(given), partial(str, given), 0)
        if isinstance(given, bytes | memoryview):
            return self._file(source or "file", len(given), partial(bytes, given), 0)
        if isinstance(given, pd.DataFrame):
            return self._sheets(source or "table", {"": sheets.rows_of_frame(given)})
        if isinstance(given, Mapping):
            return [it for key, item in given.items() for it in self._keyed(str(key), item)]
        if hasattr(given, "read"):
            name = source or Path(str(getattr(given, "name", "file"))).name
            data = given.read(MAX_FILE_BYTES + 1)
            return self._file(name, len(data), lambda: data, 0)
        if isinstance(given, Iterable):
            return self._list(list(itertools.islice(given, MAX_COUNT + 1)), source)
        return [HandIn.rejected(source, f"{short_repr(given)} is not a game, a code or a file")]

    def _keyed(self, key: str, given: object) -> Found:
        found = self._read(given, key or "item")
        assign(found, Author(key, (), (key,) if "@" in key else (), key=object()))
        return found

    def _list(self, given: Sequence[object], source: str) -> Found:
        found: Found = []
        for number, item in enumerate(given, 1):
            found += self._read(item, f"{source}, item {number}".removeprefix(", "))
        if given and all(isinstance(item, Game) for item in given):
            return [HandIn(source or "unsigned", [hand_in.items[0] for hand_in in found])]
        return found

    def _path(self, path: Path, source: str) -> Found:
        if path.is_dir():
            return self._folder(path, source)
        if not path.is_file():
            return [HandIn.rejected(source, "it is not a game's code, nor a file that can be read")]
        if path.suffix.lower() == ".zip":  # It may be far larger than one hand-in.
            return self._zip(source, path, 1)
        return self._file(source, path.stat().st_size, path.read_bytes, 0)

    def _folder(self, folder: Path, source: str) -> Found:
        unreadable: list[OSError] = []
        paths: list[Path] = []
        for parent, folders, files in os.walk(folder, onerror=unreadable.append):
            folders[:] = [name for name in folders if not _CLUTTER.search(name)]
            paths += [Path(parent, name) for name in files if not _CLUTTER.search(name)]
            if not (folders or files) and Path(parent) != folder:
                unreadable.append(OSError(0, "it is empty", parent))
            if self._files + len(paths) > MAX_COUNT:
                raise TooMuchError(source)
        self._allow(source, [path.stat().st_size for path in paths if path.is_file()])
        members: list[tuple[str, Callable[[str], Found]]] = [
            (path.relative_to(folder).as_posix(), partial(self._path, path)) for path in paths
        ]
        for error in unreadable:
            name = Path(error.filename).relative_to(folder).as_posix()
            members.append((f"{name}/", partial(_rejected, str(error.strerror))))
        return self._download(source, members)

    def _download(self, source: str, members: list[tuple[str, Callable[[str], Found]]]) -> Found:
        """Read the files of a folder or a zip, with week 2 before week 10."""
        site, senders = find_layout([name for name, _ in members])
        if senders:
            self.remarks.append(f"{source}: read as a download from {site}")
        members.sort(key=lambda it: re.sub(r"\d+", lambda run: run[0].zfill(20), it[0]).split("/"))
        found: Found = []
        for name, read in members:
            place = f"{source}/{name}".strip("/")
            own = _within(name.split("/"), self._guarded(place, partial(read, place)))
            if name in senders:
                assign(own, senders[name])
            found += own
        return found

    def _file(self, source: str, size: int, read: Callable[[], bytes | str], depth: int) -> Found:
        if size > MAX_FILE_BYTES:
            return [HandIn.rejected(source, f"it is larger than {MAX_FILE_BYTES // 10**6} MB")]
        return self._guarded(source, lambda: self._contents(source, read(), depth))

    def _contents(self, source: str, data: bytes | str, depth: int) -> Found:
        raw = data.encode(errors="replace") if isinstance(data, str) else data
        if raw.startswith(b"PK\x03\x04") or _suffix(source) == ".zip":
            return self._zip(source, io.BytesIO(raw), depth + 1)
        if raw.startswith(b"\xd0\xcf") and _suffix(source) == ".xls":
            return self._sheets(source, sheets.sheets_of_xls(raw))
        if mail.is_mail(raw):
            return self._mailbox(source, raw, depth)
        text = data if isinstance(data, str) else self._decode(source, data)
        found = [] if text is None else self._text(source, text.removeprefix("\ufeff"))
        may_be_text = isinstance(data, str) or TEXT_SUFFIX.match(_suffix(source) or ".txt")
        is_read = found and (may_be_text or found[0].items != [(source, NO_GAME)])
        return found if is_read else _unread(source)

    def _decode(self, source: str, data: bytes) -> str | None:
        """The text in `data`, or None if it is not text."""
        import chardet

        words = re.sub(rb"RUSH-[\w-]+", b"", data)  # Codes would drown out the few names.
        era, size = chardet.EncodingEra.MODERN_WEB, len(words) or 1
        guess = chardet.detect(words, encoding_era=era, max_bytes=size, prefer_superset=True)
        if not (encoding := guess["encoding"]):
            return None
        if self._encoding:
            return data.decode(self._encoding)
        if not (data.isascii() or encoding.lower().startswith("utf")):
            self.remarks.append(
                f"{source}: read as {encoding}; if names look wrong, give encoding="
            )
        return data.decode(encoding, errors="backslashreplace")  # Two names never become one.

    def _text(self, source: str, text: str) -> Found:
        if _suffix(source) in (".csv", ".tsv"):
            return self._sheets(source, {"": sheets.rows_of_text(text)})
        found = read_text(source, text)
        candidates = [*filter(None, Markup(text).tables.values())] if has_markup(text) else []
        if not candidates and "\n" in text.strip() and not text.lstrip().startswith("{"):
            candidates = [sheets.rows_of_text(text)]
        tables = [it for rows in candidates if (it := Table(rows, self._choice)).is_unlike_prose]
        if sum(table.game_count for table in tables) < len(found):
            return found
        return [hand_in for table in tables for hand_in in self._table(source, table)]

    def _sheets(self, source: str, book: Mapping[str, Rows]) -> Found:
        found: Found = []
        book = {name: rows for name, rows in book.items() if rows}
        for name, rows in book.items():
            table = Table(rows, self._choice)
            place = f"{source}, {name}" if len(book) > 1 else source
            if table.game_count or table.names_students:
                found += self._table(place, table)
            elif len(book) > 1:
                self.remarks.append(f"{place}: left out, as it has no games and no students")
        cells = (cell for rows in book.values() for row in rows.values() for cell in row.values())
        return found or read_text(source, "\n".join(cells))

    def _table(self, source: str, table: Table) -> Found:
        if {"rank", "handed_in"} <= set(table.heading.values()):
            return [HandIn.rejected(source, GRADEBOOK.reason)]
        self._headings += table.heading.values()
        self._has_chosen |= table.has_choice
        self.remarks.append(f"{source}: {table.describe()}")
        if table.examples:
            self.remarks.append(f"{source}: a game in or above the heading is taken for an example")
        return table.hand_ins(source)

    def _zip(self, source: str, file: Path | io.BytesIO, depth: int) -> Found:
        if depth > MAX_ZIP_DEPTH:
            return [HandIn.rejected(source, f"zips may be nested {MAX_ZIP_DEPTH} deep")]
        try:
            archive = _open_whole(file)
        except (zipfile.BadZipFile, NotImplementedError, ValueError):
            reason = "it can't be read: the zip is damaged or cut short; get it again"
            self.alarms.append(f"{source}: {reason}")
            return [HandIn.rejected(source, reason)]
        with archive:
            if _DOCUMENT_PARTS.intersection(archive.namelist()) and isinstance(file, io.BytesIO):
                return self._document(source, archive, file.getvalue())
            return self._archive(source, archive, depth)

    def _archive(self, source: str, archive: zipfile.ZipFile, depth: int) -> Found:
        members = [it for it in archive.infolist() if it.file_size or not it.is_dir()]
        members = [it for it in members if not _CLUTTER.search(it.filename.replace("\\", "/"))]
        self._allow(source, [member.file_size for member in members])

        def read(member: zipfile.ZipInfo, place: str) -> Found:
            return self._file(place, member.file_size, partial(archive.read, member), depth)

        named = zip(self._member_names(source, members), members, strict=True)
        found = self._download(source, [(name, partial(read, it)) for name, it in named])
        return found or [HandIn.rejected(source, "it is empty")]

    def _member_names(self, source: str, members: Sequence[zipfile.ZipInfo]) -> list[str]:
        """Windows and macOS don't mark the encoding of names, which `zipfile` then misreads."""
        names = [member.filename for member in members]
        unmarked = [
            it.filename for it in members if not (it.flag_bits & 0x800 or it.filename.isascii())
        ]
        with suppress(ValueError):  # Python has already read them from a field for Unicode names.
            # All at once, since one name is too little to guess an encoding from.
            text = self._decode(f"the names in {source}", "\n".join(unmarked).encode("cp437"))
            proper = dict(zip(unmarked, (text or "").splitlines(), strict=True))
            names = [proper.get(name, name) for name in names]
        return [name.replace("\\", "/") for name in names]

    def _document(self, source: str, archive: zipfile.ZipFile, data: bytes) -> Found:
        """Workbooks, Word and OpenDocument files are zips of XML."""
        names = archive.namelist()
        size = sum(it.file_size for it in archive.infolist() if it.filename.endswith(".xml"))
        if size > MAX_FILE_BYTES:
            raise ValueError(f"unpacked, it is larger than {MAX_FILE_BYTES // 10**6} MB")
        self._allow(source, [size])
        if "xl/workbook.xml" in names:
            return self._sheets(source, sheets.sheets_of_xlsx(data))
        for part in {"word/document.xml", "content.xml"}.intersection(names):
            text = archive.read(part).decode()
            if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
                return self._sheets(source, Markup(text).tables)
            return self._text(source, text)
        return _unread(source)

    def _mailbox(self, source: str, data: bytes, depth: int) -> Found:
        found: Found = []
        messages = mail.messages_in(data)
        for number, message in enumerate(messages, 1):
            place = f"{source}, message {number}" if len(messages) > 1 else source
            found += self._guarded(place, partial(self._message, place, message, depth))
        return found

    def _message(self, source: str, message: MIMEPart, depth: int) -> Found:
        """The message's own hand-in, and those of attachments that name their own senders."""
        found: Found = []
        for part in mail.parts_of(message):
            name = part.get_filename()
            is_text = part.get_content_maintype() == "text" and part.get_content_charset()
            data: Any = part.get_content() if is_text else part.get_payload(decode=True)
            if part.get_content_type() == "message/rfc822":
                found += self._message(source, part.get_content(), depth)
            elif name:
                read: Any = partial(str if is_text else bytes, data)
                found += self._file(f"{source}/{name}", len(data), read, depth)
            else:
                text = data if is_text else self._decode(source, data) or ""
                found += read_text(source, text, is_mail=True)
        others = [hand_in for hand_in in found if hand_in.sender]
        own = {it.content: it for hand_in in found if not hand_in.sender for it in hand_in.items}
        items = [item for item in own.values() if item.content not in (NO_GAME, QUOTED)]
        if not (items or others):
            items = [own.get(QUOTED, Piece(source, NO_GAME))]
        hand_in = HandIn(source, items, mail.sender_of(message), sent=mail.date_of(message))
        return [hand_in, *others] if items else others

    def _allow(self, source: str, sizes: list[int]) -> None:
        """A zip never gives more than the sizes that it declares. Oversized files go unread."""
        files = self._files + len(sizes)
        total = self._bytes + sum(size for size in sizes if size <= MAX_FILE_BYTES)
        if files > MAX_COUNT or total > MAX_TOTAL_BYTES:
            raise TooMuchError(source)
        self._files, self._bytes = files, total

    def _guarded(self, source: str, read: Callable[[], Found]) -> Found:
        try:
            return read()
        except Exception as error:  # Each format and compression fails with errors of its own.
            self.alarms.append(f"{source}: it can't be read; see `rejected`")
            return [HandIn.rejected(source, f"it can't be read: {describe_error(error)}")]


def _rejected(reason: str, source: str) -> Found:
    return [HandIn.rejected(source, reason)]


def _within(path: Sequence[str], found: Found) -> Found:
    for hand_in in found:
        hand_in.path = (*path, *hand_in.path)
    return found
