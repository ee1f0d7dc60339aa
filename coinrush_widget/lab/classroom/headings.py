"""Finding a table's heading, and the columns that say who handed each row in."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from .texts import Submitter

Row = Sequence[str]

EMAIL = re.compile(r"[^\s@<>,;]+@[^\s@<>,;]+")
_TIME = re.compile(r"\d:\d\d")
_NO_ANSWER = re.compile(r"\W*(anonym\w*|an[oó]nim\w|匿名|n/?a|none|null|无|0)?\W*", re.IGNORECASE)

# These patterns see a heading as `_words` gives it. The first kind that matches is the column's.
_SOMEBODY_ELSES = re.compile(
    r"\b(teacher|instructor|tutor|parent|guardian|partner)|\b(team|group|class|course|section"
    r"|file|quiz|assignment|challenge|response|submission|game|school(?= name))"
    r"( s)? (name|id|e ?mail|sis)|\b(name|nom|nombre) (of|de|du|del) (?!(the )?student|famil|l e"
    r"|estudiante|alumn|usuario)|^(points|feedback) |(老师|教师|班级|小组|课程|家长)的?(姓名|名|邮)"
)
_KINDS = {
    "email": r"mail|correo|courriel|e posta|[邮郵][箱件]|メール|메일|почт",
    "id": r"(student|pupil|candidate|participant|matric\w*|roll|registration|user|sis|id) ?"
    r"(id|number|no|nr|num|code)\b|matri[ck]|\bnumero d? ?(etudiant|identifica)|identifi(er|ant)"
    r"|[学學][号號]|学籍番号|学生番号|학번|^(net|s|u)id$",
    "login": r"\bid\b|\buser ?name|\blogin|anmeldename|de usuario|用户名",
    "first": r"\b(first|given|fore) ?names?\b|\bvorname|\bprenom|\bvoornaam|^名$|^имя$",
    "last": r"\b(last|family|sur) ?names?\b|\b(nach|familien)name|de famille|\bapellido|\bcognome"
    r"|\bsobrenome|\bachternaam|\bnazwisko|^姓氏?$|фамилия",
    "nickname": r"\b(player|nick ?name|alias)\b|昵称",
    "name": r"\b(full|student)?(names?|nom|nombres?|nome|naam|navn|namn|nimi|imie)\b|\bsoyad"
    r"|姓名|名字|氏名|名前|이름|성명|фио|\bимя|^(student|pupil|participant|who|who are you|学生"
    r"|schuler\w*|eleve|etudiante?|estudiante|alumn[oa])$",
}
_WHOLE_NAME = re.compile(
    r"\b(first|given|vor|nombres?|nome?|name|prenom|imie)( name)? (and |und |y |e |et |i )?"
    r"(last|family|sur|nach|apellido|cognome|sobrenome|prenom|nom\b|vorname|nazwisko)"
    r"|\b(last|family|sur) ?(name)? (and )?(first|given)"
)
_OTHER_HEADING = re.compile(
    r"((your|the|game|result) )*(code|codigo|result|answer|response|game|timestamp|代码|结果)s?"
    r"( \d+)?|paste .*"
)


def _words(heading: str) -> str:
    """In lower case, with no punctuation and no Latin accents."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:300])
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", spaced))
    return " ".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", bare).casefold()))


def _kind(heading: str) -> str | None:
    words = _words(heading)
    if _SOMEBODY_ELSES.search(words) or EMAIL.fullmatch(heading):
        return None
    if _WHOLE_NAME.search(words):
        return "name"
    return next((kind for kind, pattern in _KINDS.items() if re.search(pattern, words)), None)


def chosen_columns(heading: Row, chosen: Sequence[str]) -> list[int]:
    """Where the headings that `student=` gave are, or [] unless all are there."""
    words = [_words(it) for it in heading] if chosen else []
    wanted = [_words(it) for it in chosen]
    return [words.index(it) for it in wanted] if set(wanted) <= set(words) else []


def find_heading(
    above: Sequence[Row], played: Sequence[Row], answers: Collection[int], chosen: Sequence[str]
) -> int | None:
    """Which of the rows `above` the first game is the heading. Games are in columns `answers`."""
    numeric = [
        at
        for at in range(len(played[0]) if played else 0)
        if at not in answers and all(re.search(r"\d", row[at]) for row in played)
    ]

    def likeness(row: Row) -> tuple[bool, int, int]:
        cells = {at: it for at, it in enumerate(row) if it}
        if len(cells) < min(2, len(row)) and not (answers and set(answers) <= set(cells)):
            return False, 0, 0  # A title.
        known = sum(bool(_kind(it)) for at, it in cells.items() if at not in answers)
        others = sum(
            bool(
                _OTHER_HEADING.fullmatch(_words(it)) or (at in numeric and not re.search(r"\d", it))
            )
            for at, it in cells.items()
        )
        is_aligned = set(answers) <= set(cells)
        return bool(chosen_columns(row, chosen)), known + others if is_aligned else 0, known

    scores = [likeness(row) for row in above]
    return scores.index(max(scores)) if any(map(any, scores)) else None


@dataclass(frozen=True)
class Columns:
    """The columns that identify a student. Of several ways to a name, the first that is filled."""

    names: list[list[int]]
    ids: list[int]
    emails: list[int]
    chosen: list[int]

    def used(self) -> list[int]:
        named = (at for way in self.names for at in way)
        return self.chosen or sorted({*named, *self.ids, *self.emails})

    def submitter(self, row: Row) -> Submitter:
        names = (_joined(row, way) for way in self.names)
        emails = (found[0] for at in self.emails if (found := EMAIL.search(row[at][:300])))
        name = next(filter(None, names), "")
        id = _joined(row, self.ids).removesuffix(".0")  # As a table with gaps exports its numbers.
        return Submitter(name, id, next(emails, ""), _joined(row, self.chosen))


def _joined(row: Row, columns: Sequence[int]) -> str:
    text = ""
    for at in columns:
        cell = " ".join(re.sub(r"[\x00-\x1f]", " ", row[at]).split())
        if not _NO_ANSWER.fullmatch(cell) and f" {cell} " not in f"{text} ":
            text += f" {cell}"
    return text.strip()


def find_columns(
    heading: Row | None, body: Sequence[Row], answers: Collection[int], chosen: Sequence[str]
) -> Columns:
    """Go by the heading, and by what the cells hold where the heading doesn't tell."""
    kinds: dict[str | None, list[int]] = {kind: [] for kind in (*_KINDS, None)}
    filled = [[cell for cell in column if cell] for column in zip(*body, strict=True)]
    for at, cells in enumerate(filled):
        if at in answers or not cells:
            continue
        kind = _kind(heading[at]) if heading else None
        is_theirs = not (heading and _SOMEBODY_ELSES.search(_words(heading[at])))
        if is_theirs and all(EMAIL.fullmatch(it[:300]) for it in cells):
            kind = "email"
        elif not heading and len(set(cells)) > len(body) / 2:
            kind = _kind_of_cells(cells)
        elif at == 0 and kind == "login" and _are_times(filled[1:3]):
            kind = None  # Microsoft Forms numbers its responses under "ID", before two times.
        kinds[kind].append(at)
    whole, parts = kinds["name"], kinds["first"][:1] + kinds["last"][:1]
    if len(parts) == 1 and whole:  # As in "Nom" and "Prénom", or "Name" and "Surname".
        parts = parts + whole[:1] if kinds["first"] else whole[:1] + parts
    names = [parts, *([at] for at in (whole if heading else whole[:1]) + kinds["nickname"])]
    # One column only, since a number in another may be another student's.
    ids = sorted(kinds["id"] + kinds["login"], key=lambda at: -len(filled[at]))[:1]
    return Columns(names, ids, kinds["email"], chosen_columns(heading or [], chosen))


def _are_times(columns: Sequence[Row]) -> bool:
    return len(columns) == 2 and all(cells and _TIME.search(cells[0]) for cells in columns)


def _kind_of_cells(cells: Row) -> str | None:
    if all(re.fullmatch(r"[A-Za-z]{0,3}\d{4,}", it) for it in cells):
        return "id"
    return "name" if all(len(it) < 60 and not re.search(r"\d", it) for it in cells) else None
