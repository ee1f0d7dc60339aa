"""The cells of CSV files, workbooks and data frames."""

import csv
import io
import itertools
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

import pandas as pd

from .texts import Rows

_DELIMITERS = "\t;,|"  # The earlier wins a tie, as it is the less likely within a cell.
_SAMPLE_ROWS = 200


def rows_of_text(text: str) -> Rows:
    """Split at the delimiter that gives the most regular table."""
    lines = io.StringIO(text, newline="").readlines()

    def regularity(delimiter: str) -> float:
        sample = itertools.islice(filter(any, _split(lines, delimiter)), _SAMPLE_ROWS)
        widths = [len(row) for row in sample]
        split = Counter(width for width in widths if width > 1)
        return (split.total() + max(split.values())) / len(widths) if split else 0

    return _filled(_split(lines, max(_DELIMITERS, key=regularity)))


def _split(lines: Sequence[str], delimiter: str) -> Iterator[list[str]]:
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


def rows_of_frame(frame: pd.DataFrame) -> Rows:
    if any(frame.index.names) or pd.api.types.is_string_dtype(frame.index):
        frame = frame.reset_index(names=None if any(frame.index.names) else "name")
    return _filled([frame.columns, *frame.astype(object).where(frame.notna(), "").to_numpy()])


def sheets_of_xlsx(data: bytes) -> dict[str, Rows]:
    import openpyxl

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # It warns of styles and other parts that we don't use.
        with closing(openpyxl.load_workbook(io.BytesIO(data), True, data_only=True)) as book:
            for sheet in book.worksheets:
                sheet.reset_dimensions()  # Or every row is as wide as the widest.
            return {sheet.title: _filled(sheet.values) for sheet in book.worksheets}


def sheets_of_xls(data: bytes) -> dict[str, Rows]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, ragged_rows=True, logfile=io.StringIO())
    return {it.name: _filled(map(it.row_values, range(it.nrows))) for it in book.sheets()}


def _filled(rows: Iterable[Iterable[object]]) -> Rows:
    filled: Rows = {}
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row):
            # A spreadsheet holds the ID 1001 as 1001.0.
            value = int(cell) if isinstance(cell, float) and cell.is_integer() else cell
            if value is not None and (text := str(value).strip()):
                filled.setdefault(number, {})[column] = text
    return filled
