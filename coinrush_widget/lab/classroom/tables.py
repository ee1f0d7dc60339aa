"""A table's heading, and the hand-in that each row below it is."""

import functools
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable

from .hand_ins import Author, Choice, HandIn, Piece, Rejection
from .texts import Rows, games_in, why_no_game

_EMAIL = re.compile(r"[^\s@<>,;]+@[^\s@<>,;]+")
# The last is what a spreadsheet leaves of a long number, which many IDs may share.
_NO_ANSWER = re.compile(r"\W*(anonymous|匿名|n/a|none|null|无|\d(\.\d+)?E\+\d+)?\W*", re.IGNORECASE)
_EXAMPLE = Rejection("its game is the example in the heading")
_MOST_TITLE_ROWS = 50

# A whole heading must match, as `_words` gives it. So "TA email" and "Name [Score]" are nobody's.
_ASKING = (
    r"(\d+ )?((what|is|s|please|enter|type|your|student|pupil|participant|full) ?)*"
    r"(请输入|请填写)?([您你]的|学生)?"
)
_KINDS = {
    "email": r"(school |university )?e ?mail( ?ad+res+e?)?( ?\d)?|(adresse (de )?)?courriel"
    r"|adresse e mail|(direccion de )?correo( electronico)?|(电子)?[邮郵][箱件](地址)?|이메일"
    r"|メール(アドレス)?",
    "id": r"(student|pupil|candidate|participant|matric\w*|roll|registration|id|sis( user)?) ?"
    r"(id( number)?|number|no|code)|matri[ck]\w+|numero (d )?etudiant|[学學][号號]|学籍番号|학번",
    "login": r"(net ?|user )?id|identifier|user ?name|login( id)?|(be)?nutzername|用户名",
    "first": r"(first|given|fore)( ?names?)?|vorname|prenom|voornaam|名|имя",
    "last": r"(last|family|sur)( ?names?)?|(nach|familien)name|nom de famille|apellidos?|cognome"
    r"|sobrenome|achternaam|nazwisko|姓氏?|фамилия",
    "name": r"(first (name )?(and )?last )?name( ?\d| and surname)?|vor und nachname|naam|navn|namn"
    r"|nom( et prenom)?|nom(br)?e( completo| y apellidos?)?|nimi|imie( i nazwisko)?|姓名|名字|氏名"
    r"|名前|이름|성명|фио|student|pupil|participant|who are you|学生",
    "nickname": r"player( name)?|nick ?name|昵称",
    "answer": r"(game )?(code|codigo|result|answer|response|game)s?( \d+)?|timestamp|代码|结果"
    r"|paste .*",
}


def _words(heading: str) -> str:
    """In lower case, with no punctuation and no Latin accents."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", heading[:300]))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).casefold()))


@functools.lru_cache(1000)
def _kind(heading: str) -> str | None:
    words = _words(re.sub(r"[(（].*", "", heading[:300]))
    return next((it for it in _KINDS if re.fullmatch(f"{_ASKING}(?:{_KINDS[it]})", words)), None)


class Table:
    """The `heading` of some rows, and the columns that say who handed each row in."""

    def __init__(self, rows: Rows, choice: Choice | None) -> None:
        self._wanted = choice if isinstance(choice, tuple) else ()
        self._games = {
            number: {column: games for column, cell in row.items() if (games := games_in(cell))}
            for number, row in rows.items()
        }
        self.game_count = sum(len(it) for row in self._games.values() for it in row.values())
        # The heading, or a title above it, may show a game as an example.
        played = [number for number, games in self._games.items() if games]
        top = [it for it in rows if len(played) < 2 or it <= played[1]][:_MOST_TITLE_ROWS]
        start = max([0, *top], key=lambda it: self._likeness(rows.get(it, {})))
        self._start, self.heading = start, rows.get(start, {})
        above = (cell for it in played if it <= start for cell in self._games[it].values())
        self.examples = [game for cell in above for game in cell]
        self._body = {
            number: {column: row[column] for column in row if column not in self._games[number]}
            for number, row in rows.items()
            if number > start and row != self.heading  # Two exports may have been joined.
        }
        self._chosen = self._columns_of(self.heading)
        self.has_choice = bool(self._chosen)
        kinds = self._find_columns()
        whole, parts = kinds["name"], kinds["first"][:1] + kinds["last"][:1]
        if len(parts) == 1 and whole:  # As in "Nom" and "Prénom", or "Name" and "Surname".
            parts = parts + whole[:1] if kinds["first"] else whole[:1] + parts
        self._names = [it for it in (parts, *([it] for it in whole + kinds["nickname"])) if it]
        self._ids, self._emails = kinds["id"] + kinds["login"], kinds["email"]
        self._others = whole + kinds["address"] if len(self._names) > 1 else kinds["address"]
        self._ways = [*([column] for column in self._ids + self._emails), *self._names]

    def _likeness(self, row: dict[int, str]) -> tuple[bool, int, int]:
        known = sum(bool(_kind(cell)) for cell in row.values())
        return bool(self._columns_of(row)), known, known and len(row)

    def _columns_of(self, heading: dict[int, str]) -> list[int]:
        """Where the headings that `student=` gave are, or [] unless all are there."""
        exact = {cell: column for column, cell in heading.items()}
        loose = {_words(cell): column for column, cell in reversed(heading.items())}
        columns = [exact.get(it, loose.get(_words(it), -1)) for it in self._wanted]
        return [] if -1 in columns else columns

    def _find_columns(self) -> dict[str | None, list[int]]:
        cells: dict[int, list[str]] = defaultdict(list)
        for row in self._body.values():
            for column, cell in row.items():
                cells[column].append(cell[:300])
        has_times = all(re.search(r"\d:\d\d|^\d{5}\.\d", "".join(cells[it][:1])) for it in (1, 2))
        kinds: dict[str | None, list[int]] = defaultdict(list)
        for column in sorted(filter(cells.get, cells)):
            kind = _kind(self.heading.get(column, ""))
            if all(map(_EMAIL.fullmatch, cells[column])):
                kind = "email" if kind in ("email", "login") else kind or "address"
            elif column == 0 and kind == "login" and has_times:
                kind = None  # Microsoft Forms numbers its responses under "ID", before two times.
            elif not (self.heading or kinds["name"] or re.search(r"\d", "".join(cells[column]))):
                kind = "name"
            kinds[kind].append(column)
        return kinds

    @property
    def names_students(self) -> bool:
        return bool(self.heading and (self._chosen or self._ways))

    @property
    def is_unlike_prose(self) -> bool:
        """Whether a text of unknown kind is a table, and not a letter or one filled-in form."""
        first_cells = (row.get(0, "") for row in self._body.values())
        is_one_form = any(_kind(cell) in ("answer", "email", "id") for cell in first_cells)
        is_wide = any(row and self._games[it] for it, row in self._body.items())
        return len(self.heading) > 1 and is_wide and not is_one_form

    def describe(self) -> str:
        """Say which columns name the students."""
        if not self.heading:
            return "no heading was recognised; name its columns with student="
        used = self._chosen or sorted({column for way in self._ways for column in way})
        shown = ", ".join(repr(self.heading[it][:60]) for it in used or self.heading)
        if used:
            return f"students are named by {shown} (the heading is row {self._start})"
        return f"no column says who handed in. Give student= one of {shown}"

    def hand_ins(self, source: str) -> list[HandIn]:
        """Row by row, so that a row whose answer is no game is reported too."""
        ways = {tuple(self.heading[it] for it in way): way for way in self._ways if self.heading}
        ways |= {self._wanted: self._chosen} if self._chosen else {}
        questions, found = self._questions(), []
        for number, row in self._body.items():
            place = f"{source}, row {number}"
            games = dict.fromkeys(game for cell in self._games[number].values() for game in cell)
            contents = [_EXAMPLE if game in self.examples else game for game in games]
            items = [Piece(place, it) for it in contents or [why_no_game(";".join(row.values()))]]
            hand_in = HandIn(place, items, self._sender(row) if self._ways else None)
            choices = {headings: _cells(row, way) for headings, way in ways.items()}
            hand_in.choices = {headings: it for headings, it in choices.items() if all(it)}
            hand_in.answers = {name: row.get(column) for name, column in questions.items()}
            found.append(hand_in)
        return found

    def _questions(self) -> dict[str, int]:
        """The columns that aren't mostly games, by heading. A repeated heading gets a number."""
        games = Counter(column for number in self._body for column in self._games[number])
        others = Counter(column for row in self._body.values() for column in row)
        questions: dict[str, int] = {}
        for column, name in self.heading.items():
            if games[column] <= others[column]:
                questions[f"{name} ({column + 1})" if name in questions else name] = column
        return questions

    def _sender(self, row: dict[int, str]) -> Author:
        names = (" ".join(filter(None, _cells(row, way))) for way in self._names)
        emails = tuple("".join(_EMAIL.findall(it[:300])[:1]) for it in _cells(row, self._emails))
        ids, others = _cells(row, self._ids), _cells(row, self._others)
        return Author(next(filter(None, names), ""), ids, emails, others)


def _cells(row: dict[int, str], columns: Iterable[int]) -> tuple[str, ...]:
    """Each on one line, and blank if it is no answer. A table with gaps exports 12 as 12.0."""
    cells = (" ".join(re.sub(r"[\x00-\x1f]", " ", row.get(it, "")).split()) for it in columns)
    return tuple(
        "" if _NO_ANSWER.fullmatch(it) else re.sub(r"^(\d+)\.0$", r"\1", it) for it in cells
    )
