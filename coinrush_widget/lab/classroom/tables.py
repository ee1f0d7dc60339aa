"""The rows of CSV files, workbooks and data frames, and the hand-in that each row is."""

import csv
import io
import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

import pandas as pd

from .headings import Row, find_columns, find_heading
from .texts import Fault, HandIn, games_in, why_no_game

_DELIMITERS = "\t;,|"  # The earlier wins a tie, as it is the less likely within a cell.
_SAMPLE_ROWS = 200


def rows_of_text(text: str) -> list[Row]:
    """Split at the delimiter that gives the most regular table."""
    lines = io.StringIO(text, newline="").readlines()

    def regularity(delimiter: str) -> float:
        sample = itertools.islice(filter(any, _split(lines, delimiter)), _SAMPLE_ROWS)
        widths = [len(row) for row in sample]
        split = Counter(it for it in widths if it > 1)
        return (split.total() + max(split.values())) / len(widths) if split else 0

    return list(_split(lines, max(_DELIMITERS, key=regularity)))


def _split(lines: Sequence[str], delimiter: str) -> Iterator[Row]:
    """A line with a stray quote is split as it stands, so that it can't swallow the next ones."""
    at = 0
    while at < len(lines):
        rest = (lines[it] for it in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield next(reader)
            at += reader.line_num
        except csv.Error:
            yield [cell.strip().strip('"') for cell in lines[at].split(delimiter)]
            at += 1


def rows_of_frame(frame: pd.DataFrame) -> list[Row]:
    if any(frame.index.names) or pd.api.types.is_string_dtype(frame.index):
        frame = frame.reset_index(names=None if any(frame.index.names) else "name")
    rows = [frame.columns, *frame.astype(object).where(frame.notna(), "").to_numpy()]
    return [[_cell_text(cell) for cell in row] for row in rows]


def sheets_of_workbook(data: bytes) -> dict[str, list[Row]]:
    from python_calamine import CalamineWorkbook

    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
        sheets = {
            name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            for name in book.sheet_names
        }
    return {
        name: [[_cell_text(cell) for cell in row] for row in rows]
        for name, rows in sheets.items()
        if rows
    }


def _cell_text(cell: object) -> str:
    """A spreadsheet holds the ID 1001 as 1001.0."""
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


class Table:
    """Rows with their games, the heading, and the `columns` that say who handed each in."""

    def __init__(self, rows: Sequence[Row], chosen: Sequence[str]) -> None:
        filled = {number: row for number, row in enumerate(rows, 1) if "".join(row).strip()}
        self._is_regular = len({len(row) for row in filled.values()}) == 1
        width = max(map(len, filled.values()), default=0)
        self._rows = {
            number: [*(it.strip() for it in row), *[""] * (width - len(row))]
            for number, row in filled.items()
        }
        self._games = {
            number: {at: found for at, it in enumerate(row) if it and (found := games_in(it))}
            for number, row in self._rows.items()
        }
        self.game_count = sum(len(it) for row in self._games.values() for it in row.values())
        played = [self._rows[number] for number, games in self._games.items() if games]
        counts = Counter(at for games in self._games.values() for at in games)
        answers = {at for at, count in counts.items() if count > len(played) / 2}
        above = list(itertools.takewhile(lambda it: not self._games[it], self._rows))[:50]
        place = find_heading([self._rows[it] for it in above], played, answers, chosen)
        self._heading_row = 0 if place is None else above[place]
        self.heading: Row | None = self._rows.get(self._heading_row)
        self._body = {number: it for number, it in self._rows.items() if number > self._heading_row}
        self.columns = find_columns(self.heading, list(self._body.values()), answers, chosen)

    @property
    def names_students(self) -> bool:
        return bool(self.heading and self.columns.used())

    @property
    def is_unlike_prose(self) -> bool:
        """Whether a text of unknown kind is a table. A letter too may have "name" and commas."""
        if not (self.heading and self.names_students and self.game_count):
            return False
        is_terse = all(len(self.heading[at].split()) <= 2 for at in self.columns.used())
        played = [row for number, row in self._body.items() if self._games[number]]
        with_more = sum(sum(map(bool, row)) > 1 for row in played)
        if with_more <= len(played) / 2:  # Codes on lines of their own, as Copy result gives them.
            return False
        return all(self.heading[:2]) and (is_terse or (len(played) > 1 and self._is_regular))

    def describe(self) -> str:
        """Say which columns identify the students."""
        used = self.columns.used()
        if not self.heading:
            taken = ", ".join(str(at + 1) for at in used)
            first = _quoted([it[:30] for it in next(iter(self._rows.values()))])
            how = f"students are told by column {taken}" if used else "signed names decide"
            return f"no heading was recognised in {first}, so {how}"
        if used:
            columns = _quoted([self.heading[at] for at in used])
            return f"students are told by {columns} (the heading is row {self._heading_row})"
        return (
            "no column says who handed in, so signed names decide. "
            f"Give student= one of {_quoted(self.heading)}"
        )

    def hand_ins(self, source: str) -> Iterator[HandIn]:
        """Row by row, so that a row whose answer is no game is reported too."""
        if self.heading and {"rank", "handed_in"} <= set(self.heading):
            yield HandIn(source, Fault("it is a gradebook"))
            return
        for number, row in self._body.items():
            if row == self.heading:  # Two exports were joined.
                continue
            games, place = self._games[number], f"{source}, row {number}"
            who = self.columns.submitter(["" if at in games else it for at, it in enumerate(row)])
            for game in dict.fromkeys(itertools.chain(*games.values())):
                yield HandIn(place, game, who, who.name or None)
            if not games:
                yield HandIn(place, why_no_game("", ";".join(row)), who)


def _quoted(cells: Row) -> str:
    return ", ".join(repr(it) for it in cells if it)
