"""The games in one text: a record, or codes in prose, a table, a web page or a notebook."""

import csv
import html
import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import PurePath

from ...core.codes import Code, find_codes
from ...rush import record
from ...rush.game import Game

_TABLES = (".csv", ".tsv")
_TAG = re.compile(r"<[A-Za-z/?!][^<>]*>")
# What programs put into a long line: an e-mail's soft break, and a string's escapes and quotes.
_BREAK = re.compile(r"""=\r?\n|\\[nrt]|[\\"']""")
_NAME_HEADING = re.compile(
    r"((first|last|full|given|family|your|student|player)[ _]?)?name|surname|student|player|姓名"
)


@dataclass(frozen=True)
class HandIn:
    """`content` is a game, its code, or the text of its record. `name` is one that stood by it."""

    source: str
    content: Game | Code | str
    name: str | None = None


@dataclass(frozen=True)
class Rejected:
    source: str
    reason: str


def read_text(source: str, text: str) -> list[HandIn | Rejected]:
    suffix = PurePath(source).suffix.lower()
    if record.FORMAT in text and '"cells"' not in text and suffix not in _TABLES:
        # It may have been pasted into a message or a web form, even beside a code.
        plain = text if text.lstrip().startswith("{") else _without_markup(text)
        pasted = plain[max(0, plain.find("{")) : plain.rfind("}") + 1 or None]
        beside = [
            HandIn(source, it) for it in _codes(plain.replace(pasted, "")) if it.kind == "game"
        ]
        return [HandIn(source, pasted), *beside]
    if text.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):  # A broken notebook may still show a code.
            text = "\n;".join(_strings(json.loads(text)))
    return _in_table(source, text) if suffix in _TABLES else _in_prose(source, text)


def _strings(value: object) -> Iterator[str]:
    """A notebook keeps each text as a list of its lines."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in ("source", "text", "text/plain", "text/html") and isinstance(item, list):
                yield "".join(map(str, item))
            else:
                yield from _strings(item)
    elif isinstance(value, list):
        for item in value:
            yield from _strings(item)


def _without_markup(text: str) -> str:
    if "</" in text or "<br" in text:
        text = _TAG.sub(" ", text)
    return html.unescape(text).replace("\N{NO-BREAK SPACE}", " ")


def _codes(text: str) -> list[Code]:
    """Each once: a notebook or a reply often shows one code several times."""
    codes = find_codes(_BREAK.sub(" ", _without_markup(text)))
    return list(dict.fromkeys(replace(it, start=0) for it in codes))


def _in_prose(source: str, text: str) -> list[HandIn | Rejected]:
    codes = _codes(text)
    games = [it for it in codes if it.kind == "game"]
    if len(games) > 1:
        return [HandIn(f"{source}, code {number}", it) for number, it in enumerate(games, 1)]
    return [HandIn(source, games[0]) if games else _no_game(source, codes)]


def _in_table(source: str, text: str) -> list[HandIn | Rejected]:
    """Row by row, so that a row whose answer is no code is reported too."""
    try:
        delimiter = max(",;\t", key=text[:10_000].count)
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error:
        return _in_prose(source, text)
    codes = [_codes(";".join(row)) for row in rows]
    games = [[it for it in row if it.kind == "game"] for row in codes]
    if not any(games):
        return _in_prose(source, text)
    first = next(index for index, row in enumerate(games) if row)
    heading = next((index for index in range(first) if _name_columns(rows[index])), None)
    columns = [] if heading is None else _name_columns(rows[heading])
    found: list[HandIn | Rejected] = []
    for index in range(min(1, first) if heading is None else heading + 1, len(rows)):
        row, place = rows[index], f"{source}, row {index + 1}"
        cells = " ".join(row[it] for it in columns if it < len(row))
        name = " ".join(re.sub(r"[\x00-\x1f]", " ", cells).split())
        found += [HandIn(place, code, name or None) for code in games[index]]
        if not games[index] and "".join(row).strip():
            found.append(_no_game(f"{place} ({name})" if name else place, codes[index]))
    return found


def _name_columns(row: list[str]) -> list[int]:
    return [at for at, cell in enumerate(row) if _NAME_HEADING.fullmatch(cell.strip().lower())]


def _no_game(source: str, codes: list[Code]) -> Rejected:
    if codes:
        return Rejected(source, "it has only a challenge's code; a game's begins with RUSH-G")
    is_picture = PurePath(source).suffix.lower() in (".pdf", ".png", ".jpg", ".jpeg")
    advice = "; PDFs and pictures are not read" if is_picture else ""
    return Rejected(source, f"no game's code or record was found in it{advice}")
