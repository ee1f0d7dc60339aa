"""Finding hand-ins in what a teacher has: objects, texts, files, folders, zips and mail."""

import email
import email.policy
import io
import itertools
import os
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timezone
from email.message import MIMEPart
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import pandas as pd

from ...core.checks import short_repr
from ...core.codes import find_codes
from ...core.errors import describe_error
from ...rush.game import Game, warn_of_dropped_rules
from . import tables
from .headings import Row
from .tables import Table
from .texts import NO_GAME, Fault, HandIn, Markup, Submitter, has_markup, read_text

MAX_COUNT = 20_000
MAX_FILE_BYTES = 64_000_000
MAX_TOTAL_BYTES = 2_000_000_000
MAX_ZIP_DEPTH = 3
MAX_CELLS = 20_000_000

Found = Iterator[HandIn]

# What operating systems and Jupyter leave among people's files.
_CLUTTER = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".ipynb_checkpoints", ".git"}
# Word and OpenDocument files are zips, with their text in these parts.
_DOCUMENT_TEXTS = ("word/document.xml", "content.xml")
_MAIL = re.compile(rb"(From .*\n)?([\w-]+:.*\n([ \t].*\n)*)*?From:.*@")
_MAILBOX_BREAK = re.compile(rb"^From \S+ .*\d\d:\d\d.*\n", re.MULTILINE)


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


def _is_clutter(name: str) -> bool:
    parts = PurePosixPath(name.replace("\\", "/")).parts
    return any(part in _CLUTTER or part.startswith(("._", "~$")) for part in parts)


def _naturally(name: object) -> list[str]:
    """A sort key that puts week 2 before week 10."""
    return re.sub(r"\d+", lambda it: it[0].zfill(20), str(name)).replace("\\", "/").split("/")


def _within(path: Sequence[str], found: Iterable[HandIn]) -> Found:
    return (replace(it, path=(*path, *it.path)) for it in found)


def _member_names(members: Sequence[zipfile.ZipInfo], decode: Callable[[bytes], str]) -> list[str]:
    """Windows and macOS write names without marking their encoding, which `zipfile` misreads."""
    names = [it.filename for it in members]
    unmarked = [
        it.filename for it in members if not (it.flag_bits & 0x800 or it.filename.isascii())
    ]
    with suppress(ValueError):  # Python has already read them from a field for Unicode names.
        # All at once, since one name is too little to guess an encoding from.
        decoded = decode("\n".join(unmarked).encode("cp437")).splitlines()
        proper = dict(zip(unmarked, decoded, strict=True))
        return [proper.get(it, it) for it in names]
    return names


def _require_compact(archive: zipfile.ZipFile) -> None:
    """The workbook reader allocates every cell up to the furthest, and aborts if it can't."""
    for name in archive.namelist():
        with archive.open(name) as part:
            corner = re.search(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"', part.read(4096))
        if corner:
            columns = sum((it - 64) * 26**at for at, it in enumerate(reversed(corner[1])))
            if columns * int(corner[2]) > MAX_CELLS:
                raise ValueError(f"a sheet spans more than {MAX_CELLS:,} cells")


def _messages_in(data: bytes) -> list[bytes]:
    """Those of a mailbox, or of a text in which several were saved or pasted one after another."""
    if _MAILBOX_BREAK.match(data):
        return _MAILBOX_BREAK.split(data)[1:]
    if re.search(rb"(?im)^(MIME-Version|Received):", data):
        return [data]
    starts = [it.start() for it in re.finditer(rb"(?m)^From:.*@", data)]
    return [data[start:end] for start, end in itertools.pairwise([0, *starts[1:], len(data)])]


def _sender(message: MIMEPart) -> Submitter | None:
    """A form's notifications all come from one address, and may name the student to reply to."""
    for header in "From", "Reply-To":
        for it in getattr(message[header], "addresses", ()):
            if not re.search(r"no.?t?.?reply", it.username, re.IGNORECASE):
                return Submitter(it.display_name, email=it.addr_spec if it.domain else "")
    return None


class Reader:
    """Reads one call's hand-ins. `remarks` say what was guessed on the way."""

    def __init__(self, chosen: Sequence[str], encoding: str | None) -> None:
        self._chosen, self._encoding = chosen, encoding
        self._files = self._bytes = 0
        self._headings: list[str] = []
        self._has_chosen = False
        self.remarks: list[str] = []

    def gather(self, given: object) -> list[HandIn]:
        """Only a fault in the arguments as a whole raises. One in any part is a `Fault`."""
        if path := _as_path(given):
            path.stat()
        elif not isinstance(given, Game | Iterable):
            raise TypeError(
                "collect needs games, codes, or the name of a file, folder or zip, "
                f"not {short_repr(given)}"
            )
        found = list(itertools.islice(self._read(given, ""), MAX_COUNT + 1))
        if len(found) > MAX_COUNT:
            raise TooMuchError("this")
        if self._chosen and not self._has_chosen:
            headings = list(dict.fromkeys(filter(None, self._headings)))
            raise ValueError(
                f"no table has the column {' and '.join(map(repr, self._chosen))}; "
                f"the headings are {', '.join(map(repr, headings)) or 'none'}"
            )
        return found

    def _read(self, given: object, source: str) -> Found:
        if isinstance(given, Game):
            warn_of_dropped_rules(type(given), "Collecting games")
            yield HandIn(source or "game", given.copy())
        elif source and isinstance(given, str) and not given.strip():
            yield HandIn(source, Fault("it is empty"))
        elif path := _as_path(given):
            found = self._path(path, f"{source}: {path}" if source else path.name)
            # Of a list of paths, a folder's name too may tell two students apart.
            is_listed = source and os.path.exists(path)  # noqa: PTH110
            yield from _within(path.parts[-2:] if is_listed else (), found)
        elif isinstance(given, str):
            data = given.encode(errors="replace")
            if _MAIL.match(data[:100_000]):
                yield from self._mailbox(source or "text", data, 0)
            else:
                yield from self._text(source or "text", given)
        elif isinstance(given, bytes | memoryview):
            yield from self._file(source or "file", len(given), partial(bytes, given), 0)
        elif isinstance(given, pd.DataFrame):
            yield from self._sheets("table.csv", {"": tables.rows_of_frame(given)})
        elif isinstance(given, Mapping):
            for key, item in given.items():
                name = str(key)
                who = Submitter(email=name) if "@" in name else Submitter(name)
                for it in self._read(item, name or "item"):
                    owner = who if it.submitter in (None, Submitter()) else it.submitter
                    yield replace(it, submitter=owner, name=it.name or name)
        elif hasattr(given, "read"):
            name = source or Path(str(getattr(given, "name", "file"))).name
            data = given.read(MAX_FILE_BYTES + 1)
            yield from self._file(name, len(data), lambda: data, 0)
        elif isinstance(given, Iterable):
            for number, item in enumerate(given, 1):
                yield from self._read(item, f"{source}, item {number}".removeprefix(", "))
        else:
            yield HandIn(source, Fault(f"{short_repr(given)} is not a game, a code or a file"))

    def _path(self, path: Path, source: str) -> Found:
        if path.is_dir():
            yield from self._folder(path, source)
        elif not path.is_file():
            yield HandIn(source, Fault("it is not a game's code, nor a file that can be read"))
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            yield from self._zip(source, path, 1)  # It may be far larger than one hand-in.
        else:
            yield from self._file(source, path.stat().st_size, path.read_bytes, 0)

    def _folder(self, folder: Path, source: str) -> Found:
        unreadable: list[OSError] = []
        paths: list[Path] = []
        for parent, folders, files in os.walk(folder, onerror=unreadable.append):
            folders[:] = [it for it in folders if not _is_clutter(it)]
            paths += [Path(parent, it) for it in files if not _is_clutter(it)]
            if not (folders or files) and Path(parent) != folder:
                unreadable.append(OSError(0, "it is empty", parent))
            if self._files + len(paths) > MAX_COUNT:
                raise TooMuchError(source)
        self._allow(source, [it.stat().st_size for it in paths if it.is_file()])
        for error in unreadable:
            parts = Path(error.filename).relative_to(folder).parts
            yield HandIn("/".join([source, *parts]), Fault(str(error.strerror)), path=(*parts, ""))
        for path in sorted(paths, key=_naturally):
            parts = path.relative_to(folder).parts
            name = PurePosixPath(source, *parts).as_posix()
            yield from _within(parts, self._guarded(name, self._path(path, name)))

    def _file(self, source: str, size: int, read: Callable[[], bytes | str], depth: int) -> Found:
        def contents() -> Found:
            data = read()
            if isinstance(data, str):
                yield from self._text(source, data)
            elif data.startswith(b"PK\x03\x04"):
                yield from self._zip(source, io.BytesIO(data), depth + 1)
            elif data.startswith(b"\xd0\xcf") and source.lower().endswith(".xls"):
                yield from self._sheets(source, tables.sheets_of_workbook(data))
            elif _MAIL.match(data[:100_000]):
                yield from self._mailbox(source, data, depth)
            else:
                yield from self._text(source, self._decode(source, data))

        if size > MAX_FILE_BYTES:
            yield HandIn(source, Fault(f"it is larger than {MAX_FILE_BYTES // 10**6} MB"))
        else:
            yield from self._guarded(source, contents())

    def _decode(self, source: str, data: bytes) -> str:
        import chardet

        if self._encoding:
            return data.decode(self._encoding)
        words = re.sub(rb"RUSH-[\w-]+", b"", data)  # Codes would drown out the few names.
        era, size = chardet.EncodingEra.MODERN_WEB, len(words) or 1
        guess = chardet.detect(words, encoding_era=era, max_bytes=size, prefer_superset=True)
        encoding = guess["encoding"] or "utf-8"
        if not (data.isascii() or encoding.lower().startswith("utf")):
            self.remarks.append(
                f"{source}: read as {encoding}; if names look wrong, give encoding="
            )
        return data.decode(encoding, errors="backslashreplace")  # Two names never become one.

    def _text(self, source: str, text: str) -> Found:
        text = text.removeprefix("\ufeff")
        if source.lower().endswith((".csv", ".tsv")):
            yield from self._sheets(source, {"": tables.rows_of_text(text)})
            return
        found = read_text(source, text)
        rows: Sequence[Row] = Markup(text).rows if has_markup(text) else []
        if not rows and "\n" in text.strip() and not text.lstrip().startswith("{"):
            rows = tables.rows_of_text(text)
        table = Table(rows, self._chosen)
        is_table = table.is_unlike_prose and table.game_count >= len(found)
        yield from self._table(source, table) if is_table else found

    def _sheets(self, source: str, sheets: Mapping[str, Sequence[Row]]) -> Found:
        is_read = False
        for name, rows in sheets.items():
            table = Table(rows, self._chosen)
            place = f"{source}, {name}" if len(sheets) > 1 else source
            if table.game_count or table.names_students:
                is_read = True
                yield from self._table(place, table)
            elif len(sheets) > 1:
                self.remarks.append(f"{place}: left out, as it has no games and no students")
        if not is_read:
            cells = (cell for rows in sheets.values() for row in rows for cell in row)
            yield from read_text(source, "\n".join(cells))

    def _table(self, source: str, table: Table) -> Found:
        self._headings += table.heading or []
        self._has_chosen |= bool(table.columns.chosen)
        # A table that names nobody needs the teacher's attention first.
        place = len(self.remarks) if table.columns.used() else 0
        self.remarks.insert(place, f"{source}: {table.describe()}")
        return table.hand_ins(source)

    def _zip(self, source: str, file: Path | io.BytesIO, depth: int) -> Found:
        if depth > MAX_ZIP_DEPTH:
            yield HandIn(source, Fault(f"zips may be nested {MAX_ZIP_DEPTH} deep"))
            return
        with zipfile.ZipFile(file) as archive:
            members = [it for it in archive.infolist() if not it.is_dir()]
            members = [it for it in members if not _is_clutter(it.filename)]
            names, sizes = set(archive.namelist()), [it.file_size for it in members]
            if isinstance(file, io.BytesIO) and {"[Content_Types].xml", "mimetype"} & names:
                self._allow(source, [sum(sizes)])
                if (found := self._document(source, archive, file)) is not None:
                    yield from found
                    return
            self._allow(source, sizes)
            if not members:
                yield HandIn(source, Fault("it is empty"))
            proper = _member_names(members, partial(self._decode, f"the names in {source}"))
            for name, it in sorted(
                zip(proper, members, strict=True), key=lambda it: _naturally(it[0])
            ):
                read = partial(archive.read, it)
                inner = self._file(f"{source}/{name}", it.file_size, read, depth)
                yield from _within(re.split(r"[/\\]", name), inner)

    def _document(self, source: str, archive: zipfile.ZipFile, file: io.BytesIO) -> Found | None:
        """The hand-ins of a workbook or a text document. None for any other kind of zip."""
        names = archive.namelist()
        size = sum(it.file_size for it in archive.infolist() if it.filename.endswith(".xml"))
        if size > MAX_FILE_BYTES:
            raise ValueError(f"unpacked, it is larger than {MAX_FILE_BYTES // 10**6} MB")
        kind = archive.read("mimetype") if "mimetype" in names else b""
        if "xl/workbook.xml" in names or b"spreadsheet" in kind:
            _require_compact(archive)
            return self._sheets(source, tables.sheets_of_workbook(file.getvalue()))
        part = next((it for it in _DOCUMENT_TEXTS if it in names), None)
        return self._text(source, archive.read(part).decode()) if part else None

    def _mailbox(self, source: str, data: bytes, depth: int) -> Found:
        messages = _messages_in(data)
        for number, it in enumerate(messages, 1):
            place = f"{source}, message {number}" if len(messages) > 1 else source
            message = email.message_from_bytes(it, policy=email.policy.default)
            yield from self._guarded(place, self._message(place, message, depth))

    def _message(self, source: str, message: MIMEPart, depth: int) -> Found:
        """A game that is in both the plain and the HTML body, or also attached, is taken once."""
        found = dict.fromkeys(self._parts(source, message, depth))
        unique = list({(it.content, it.submitter): it for it in reversed(found)}.values())[::-1]
        kept = [it for it in unique if it.submitter or it.content != Fault(NO_GAME)]
        sent = getattr(message["Date"], "datetime", None)
        sent = sent and sent.replace(tzinfo=sent.tzinfo or timezone.utc)
        sender = _sender(message)
        for it in kept or [HandIn(source, Fault(NO_GAME))]:
            yield replace(it, submitter=it.submitter or sender, sent=it.sent or sent)

    def _parts(self, source: str, message: MIMEPart, depth: int) -> Found:
        name = message.get_filename()
        place = f"{source}/{name}" if name else source
        if message.get_content_type() == "message/rfc822":
            yield from self._message(place, message.get_content(), depth)
        elif message.is_multipart():
            for part in message.iter_parts():
                yield from self._parts(source, part, depth)
        elif message.get_content_maintype() != "image" or message.is_attachment():
            is_text = message.get_content_maintype() == "text" and message.get_content_charset()
            data: Any = message.get_content() if is_text else message.get_payload(decode=True)
            yield from self._file(place, len(data), lambda: data, depth)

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
        except Exception as error:  # Each format and compression fails with errors of its own.
            yield HandIn(source, Fault(f"it can't be read: {describe_error(error)}"))
