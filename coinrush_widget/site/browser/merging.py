"""A three-way merge of the SQLite store, for when two tabs have changed it at the same time."""

import sqlite3
import tempfile
from pathlib import Path
from typing import Any

from ...core.store import USUAL_TIMEOUT, transaction, using

Rows = dict[tuple[object, ...], None]
"""A set that keeps its order."""


def merge_arrays(*versions: Any) -> bytes:
    """`merge` for JavaScript, which passes each argument as a `Uint8Array`."""
    return merge(*(it.to_bytes() for it in versions))


def merge(base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Apply to `theirs` the rows that `ours` has added and removed since `base`.

    Rows are told apart by their values, because both tabs give out the same ids.
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "merged.sqlite3")
        before, after = _read(path, base), _read(path, ours)
        path.write_bytes(theirs)
        with using(path, USUAL_TIMEOUT), transaction(write=True) as connection:
            for (table, columns), rows in after.items():
                names, marks = ", ".join(columns), ", ".join("?" * len(columns))
                old, present = before[table, columns], _rows(connection, table, columns)
                connection.executemany(
                    f"DELETE FROM {table} WHERE ({names}) IS ({marks})", old.keys() - rows.keys()
                )
                connection.executemany(
                    f"INSERT OR REPLACE INTO {table} ({names}) VALUES ({marks})",
                    [row for row in rows if row not in old and row not in present],
                )
        return path.read_bytes()


def _read(path: Path, content: bytes) -> dict[tuple[str, tuple[str, ...]], Rows]:
    path.write_bytes(content)
    with using(path, USUAL_TIMEOUT), transaction(write=False) as connection:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
        tables = [(name, _columns(connection, name)) for (name,) in connection.execute(query)]
        return {table: _rows(connection, *table) for table in tables}


def _columns(connection: sqlite3.Connection, table: str) -> tuple[str, ...]:
    query = "SELECT name FROM pragma_table_info(?) WHERE name != 'id'"
    return tuple(name for (name,) in connection.execute(query, [table]))


def _rows(connection: sqlite3.Connection, table: str, columns: tuple[str, ...]) -> Rows:
    query = f"SELECT {', '.join(columns)} FROM {table} ORDER BY rowid"
    return dict.fromkeys(connection.execute(query))
