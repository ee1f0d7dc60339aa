"""A row for each student, and that table as a file for a gradebook."""

import io
import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

import pandas as pd

from .students import Student, fold

# A spreadsheet takes a cell that starts so for a formula, even in quotes. Opened with another
# separator than ours, a cell starts after any of them.
_FORMULA = re.compile(r"""(^|[,;|\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])""")
_WHO = ["student", "id", "email"]
# New columns go at the end, as users may index by position.
COLUMNS = ["game", "player", "score", "deals", "handed_in", "note", "source", *_WHO]
_WIDEST_COLUMN = 60

Record = dict[Hashable, Any]


def labels(games: pd.DataFrame) -> "pd.Series[str]":
    """Who played each game. One without a name goes by where it was found."""
    return games["player"].where(games["player"].notna(), games["source"]).astype(str)


def students_by_player(games: pd.DataFrame) -> tuple[list[str], list[Student]]:
    """The `student` column and the students, where only the players' names are known."""
    students: dict[str, Student] = {}
    column = []
    for name, is_repeated in zip(labels(games), games["repeated"], strict=True):
        notes = ["same moves as an earlier hand-in"] if is_repeated else []
        column.append(students.setdefault(fold(name), Student(name, notes=notes)).label)
    return column, list(students.values())


def rank(games: pd.DataFrame, students: Sequence[Student]) -> pd.DataFrame:
    """Best first. Those with no game that counts come last, with the reason and no score.

    The index is the game's number. It is negative for a student with no game at all.
    """
    own: dict[str, list[Record]] = defaultdict(list)
    needed = ["student", "player", "score", "deals", "over", "assists", "counted", "source"]
    for game in games.assign(player=labels(games))[needed].reset_index().to_dict("records"):
        own[game["student"]].append(game)
    rows = [_row(it, own[it.label]) for it in students if own[it.label]]
    absent = [it for it in students if not own[it.label]]
    rows += [_row_without_game(it, -number) for number, it in enumerate(absent, 1)]
    table = pd.DataFrame(rows, columns=COLUMNS).astype({"score": "Int64", "deals": "Int64"})
    # As floats, because pandas 2 gives a missing integer a rank.
    ranks = table["score"].astype(float).rank(method="min", ascending=False)
    table.insert(0, "rank", ranks.astype("Int64"))
    return table.sort_values("rank", kind="stable").set_index("game")


def _row(student: Student, games: Sequence[Record]) -> list[Any]:
    best = max(games, key=lambda it: (it["counted"], it["score"]))
    notes = []
    if not best["counted"]:
        notes += [f"assisted ({best['assists']})"] if best["assists"] else []
        notes += [] if best["over"] else ["unfinished"]
        notes += [reason for _, reason in student.rejected]
    elif student.rejected:
        notes.append(f"{len(student.rejected):,} more rejected")
    result = (best["score"], best["deals"]) if best["counted"] else (None, None)
    return [
        best["game"],
        best["player"],
        *result,
        len(games),
        *_rest(student, notes, best["source"]),
    ]


def _row_without_game(student: Student, number: int) -> list[Any]:
    reasons = [reason for _, reason in student.rejected]
    return [number, student.label, None, None, 0, *_rest(student, reasons, student.rejected[0][0])]


def _rest(student: Student, notes: list[str], source: str) -> list[str]:
    note = "; ".join(dict.fromkeys(notes + student.notes))
    return [note, source, student.label, student.id, student.email]


def as_csv(ranking: pd.DataFrame) -> str:
    """With the byte order mark from which Excel learns that names are in UTF-8."""
    table = ranking.assign(
        **{
            name: [_FORMULA.sub(r"\1'", _encodable(it)) for it in ranking[name]]
            for name in ("player", "note", "source", *_WHO)
        }
    )
    return "\ufeff" + table.to_csv(index=False, float_format="%.0f", lineterminator="\r\n")


def as_workbook(ranking: pd.DataFrame) -> bytes:
    """One sheet that starts with the students. An ID is text, so it keeps its leading zeros."""
    from xlsxwriter import Workbook

    table = ranking[[*_WHO, *ranking.columns.drop(_WHO)]]
    with Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet("Gradebook")
        sheet.write_row(0, 0, table.columns, book.add_format({"bold": True}))
        sheet.freeze_panes(1, 1)
        for column, (name, cells) in enumerate(table.items()):
            for row, cell in enumerate(cells.tolist(), 1):
                if isinstance(cell, str):
                    sheet.write_string(row, column, _encodable(cell))
                elif pd.notna(cell):
                    sheet.write_number(row, column, cell)
            widest = max(len(str(it)) for it in [name, *cells])
            sheet.set_column(column, column, min(widest + 2, _WIDEST_COLUMN))
    return file.getvalue()


def _encodable(text: str) -> str:
    # A file's name may hold bytes that are no text at all.
    return text.encode(errors="replace").decode()
