"""The games in one text: records, or codes in prose, a web page or a notebook."""

import html
import json
import re
from contextlib import suppress
from dataclasses import replace
from html.parser import HTMLParser
from typing import Any

from ...core.codes import Code, find_codes
from ...rush.formats import record
from .hand_ins import Content, HandIn, Piece, Rejection

Rows = dict[int, dict[int, str]]
"""The filled cells of a table, by the row's number from 1 and the column's from 0."""

NO_GAME = Rejection("no game's code or record was found in it")
QUOTED = Rejection("its game is only quoted from an earlier message")
PASTED = Rejection("its game was opened on the board, and not played there")
_KEEP_FORMAT = "coinrush-kept"
_MOST_REPEATS = 1000
# What programs put into a long line: a soft break, Excel's return, and a notebook's punctuation.
_BREAK = re.compile(r"""=\r?\n|_x000D_|",\s*"|\\[nrt]|[\\"']""")
# Most mail programs mark each quoted line. Outlook puts the earlier message below its headers.
_QUOTE = re.compile(
    r"^[ \t]*>.*|\n[ \t*]*(From|Von|De|Van|发件人) ?[:：].*\s+"
    r"\**(Sent|Date|To|Gesendet|Envoyé|Enviado( el)?|Verzonden|发送时间|日期) ?[:：](?s:.*)",
    re.MULTILINE,
)


class Markup(HTMLParser):
    """The `text` of a web page or a document's XML, and the rows of its `tables`, by name."""

    _TABLES = ("table", "w:tbl", "table:table")
    _ROWS = ("tr", "w:tr", "table:table-row")
    _CELLS = ("td", "th", "w:tc", "table:table-cell", "table:covered-table-cell")
    _LINES = ("p", "div", "br", "w:p", "text:p")
    _WITHIN_WORDS = re.compile(r"w:(?!br|tab|tc)|text:span")

    def __init__(self, markup: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._rows: Rows = {}
        self._row = self._column = self._cell_start = self._quotes = 0
        self._height = self._width = 1
        self.tables: dict[str, Rows] = {"": self._rows}
        self.feed(markup)
        self.close()
        self.text = "".join(self._pieces)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = dict(attrs)
        if tag in self._TABLES:
            name = given.get("table:name") or f"table {len(self.tables)}"
            self._rows, self._row, self._height = self.tables.setdefault(name, {}), 0, 1
        elif tag in self._ROWS:
            self._row, self._column = self._row + self._height, 0
            self._height = int(given.get("table:number-rows-repeated") or 1)
        elif tag in self._CELLS:
            self._cell_start = len(self._pieces)
            self._width = int(given.get("table:number-columns-repeated") or 1)
        self._quotes += tag == "blockquote"
        self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in self._CELLS:
            # A repeated row says nothing new, and a sheet's blank rest is a million repeats.
            if cell := "".join(self._pieces[self._cell_start :]).strip():
                columns = range(self._column, self._column + min(self._width, _MOST_REPEATS))
                self._rows.setdefault(self._row, {}).update(dict.fromkeys(columns, cell))
            self._column += self._width
        self._quotes -= tag == "blockquote"
        self._separate(tag)

    def handle_data(self, data: str) -> None:
        self._pieces.append(data.replace("\n", "\n> ") if self._quotes > 0 else data)

    def _separate(self, tag: str) -> None:
        if tag in (*self._LINES, "blockquote"):
            self.handle_data("\n")
        elif not self._WITHIN_WORDS.match(tag):
            self.handle_data(" ")


def has_markup(text: str) -> bool:
    return "</" in text or "<br" in text


def read_text(source: str, text: str, *, is_mail: bool = False) -> list[HandIn]:
    """A hand-in for each game in `text`, one for a `keep` file, or one that says why none is."""
    games = games_in(text)
    if record.FORMAT not in text and not text.lstrip().startswith("{"):
        own = games_in(_QUOTE.sub("", _plain(text)))
        # A text that is all quotation may be the student's own, unless it is a reply.
        if own or is_mail or re.search("wrote:|Original Message", text):
            games = own + [QUOTED] * bool(set(games) - set(own))
    items = [
        Piece(f"{source}, {'code' if isinstance(game, Code) else 'game'} {number}", game)
        for number, game in enumerate(games, 1)
    ]
    if len(items) < 2:
        return [HandIn(source, [Piece(source, games[0] if games else why_no_game(text))])]
    if _KEEP_FORMAT in text:
        return [HandIn(source, items)]
    return [HandIn(item.source, [item]) for item in items]


def why_no_game(text: str) -> Rejection:
    if _codes(text):
        return Rejection("it has only a challenge's code; a game's begins with RUSH-G")
    return NO_GAME


def games_in(text: str) -> list[Content]:
    """The games' records and codes. A record may have been pasted in, even beside a code."""
    records: list[Content] = []
    if record.FORMAT in text and '"cells"' not in text:
        text = text if text.lstrip().startswith("{") else _plain(text)
        pasted = text[max(0, text.find("{")) : text.rfind("}") + 1 or None]
        records, text = _records(pasted), text.replace(pasted, "")
    return [*records, *(code for code in _codes(text) if code.kind == "game")]


def _records(text: str) -> list[Content]:
    """The one record that `text` is, or those of a `keep` file, oldest first."""
    with suppress(ValueError, RecursionError, LookupError, TypeError, AttributeError):
        if (fields := json.loads(text))["format"] == _KEEP_FORMAT:
            kept = (game for play in reversed(fields["plays"]) for game in _kept_games(play))
            return list(dict.fromkeys(kept))
    return [text]  # If it is broken, replaying says how.


def _kept_games(play: dict[str, Any]) -> list[Content]:
    if not play["setsBestScore"] or play.get("attempt", {}).get("cameSigned"):
        return [PASTED]
    # The `result` is how a game first ended, which Undo may since have taken back.
    return [json.dumps(game) for game in (play.get("result"), play["record"]) if game]


def _plain(text: str) -> str:
    text = Markup(text).text if has_markup(text) else html.unescape(text)
    return text.replace("\N{NO-BREAK SPACE}", " ")


def _codes(text: str) -> list[Code]:
    """Each once: a notebook or a reply often shows one code several times."""
    codes = find_codes(_BREAK.sub(" ", _plain(text)))
    return list(dict.fromkeys(replace(code, start=0) for code in codes))
