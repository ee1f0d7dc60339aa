"""The games in one text: records, or codes in prose, a web page or a notebook."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from html.parser import HTMLParser
from pathlib import PurePath

from ...core.codes import Code, find_codes
from ...rush.formats import record
from ...rush.game import Game

NO_GAME = "no game's code or record was found in it"
# What programs put into a long line: a soft break, Excel's return, a string's escapes and quotes.
_BREAK = re.compile(r"""=\r?\n|_x000D_|\\[nrt]|[\\"']""")
_UNREAD = {
    (".pdf", ".png", ".jpg", ".jpeg", ".heic"): "; PDFs and pictures are not read",
    (".msg",): "; save Outlook's messages as .eml",
}


@dataclass(frozen=True)
class Submitter:
    """What is known of who handed something in. `chosen` is the cell that `student=` names."""

    name: str = ""
    id: str = ""
    email: str = ""
    chosen: str = ""


@dataclass(frozen=True)
class HandIn:
    """A game, its code or the text of its record, or else why there is none."""

    source: str
    content: "Game | Code | str | Fault"
    submitter: Submitter | None = None
    name: str | None = None
    """The name in the same row, or the dict's key. It is the `player` of an unsigned game."""
    path: tuple[str, ...] = ()
    """The folders and the file that it was in, any of which may be named after a student."""
    sent: datetime | None = None


@dataclass(frozen=True)
class Fault:
    reason: str


class Markup(HTMLParser):
    """The `text` of a web page or a document's XML, and the `rows` of its tables."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._cell_start = 0
        self.rows: list[list[str]] = []
        self.feed(markup)
        self.close()
        self.text = " ".join(self._pieces)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("tr", "w:tr"):
            self.rows.append([])
        elif tag in ("td", "th", "w:tc"):
            self._cell_start = len(self._pieces)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("td", "th", "w:tc") and self.rows:
            self.rows[-1].append(" ".join(self._pieces[self._cell_start :]))

    def handle_data(self, data: str) -> None:
        self._pieces.append(data)


def has_markup(text: str) -> bool:
    return "</" in text or "<br" in text


def read_text(source: str, text: str) -> list[HandIn]:
    """Each game in `text`, or one hand-in that says why there is none."""
    games = games_in(text)
    if len(games) > 1:
        return [
            HandIn(f"{source}, {'code' if isinstance(it, Code) else 'game'} {number}", it)
            for number, it in enumerate(games, 1)
        ]
    return [HandIn(source, games[0] if games else why_no_game(source, text))]


def why_no_game(source: str, text: str) -> Fault:
    if _codes(text):
        return Fault("it has only a challenge's code; a game's begins with RUSH-G")
    suffix = PurePath(source).suffix.lower()
    return Fault(NO_GAME + "".join(it for kinds, it in _UNREAD.items() if suffix in kinds))


def games_in(text: str) -> list[Code | str]:
    """The games' records and codes. A record may have been pasted in, even beside a code."""
    records: list[str] = []
    is_json = text.lstrip().startswith("{")
    if record.FORMAT in text and '"cells"' not in text:
        text = text if is_json else _plain(text)
        pasted = text[max(0, text.find("{")) : text.rfind("}") + 1 or None]
        records, text = _records(pasted), text.replace(pasted, "")
    elif is_json:
        with suppress(ValueError, RecursionError):  # A broken notebook may still show a code.
            text = "\n;".join(_strings(json.loads(text)))
    return [*records, *(it for it in _codes(text) if it.kind == "game")]


def _records(text: str) -> list[str]:
    """The one record that `text` is, or those of a `keep` file, oldest first."""
    with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
        if (fields := json.loads(text))["format"] == "coinrush-kept":
            plays = reversed(fields["plays"])
            # The `result` is how a game first ended, which Undo may since have taken back.
            kept = (it for play in plays for it in (play.get("result"), play["record"]) if it)
            return list(dict.fromkeys(map(json.dumps, kept)))
    return [text]  # If it is broken, replaying says how.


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


def _plain(text: str) -> str:
    text = Markup(text).text if has_markup(text) else html.unescape(text)
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _codes(text: str) -> list[Code]:
    """Each once: a notebook or a reply often shows one code several times."""
    codes = find_codes(_BREAK.sub(" ", _plain(text)))
    return list(dict.fromkeys(replace(it, start=0) for it in codes))
