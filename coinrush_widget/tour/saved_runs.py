"""Runs in progress, in the store. A run's game record holds its help and its shuffles too."""

import sqlite3
from typing import NamedTuple

from ..core.database import transaction
from ..rush import record
from ..rush.timeline import Timeline
from .run import Ticket


class SavedRun(NamedTuple):
    row: int
    ticket_id: str
    place: tuple[str, int] | None
    timeline: Timeline


def read_saved_runs(profile: str) -> list[SavedRun]:
    """The latest first. One that can't be read is left out, and left in the store."""
    with transaction(write=False) as connection:
        rows = connection.execute(
            "SELECT id, run, city, stage, record FROM runs WHERE profile = ? "
            "AND run NOT IN (SELECT run FROM wins WHERE profile = runs.profile) ORDER BY id DESC",
            [profile],
        ).fetchall()
    runs = []
    for row, ticket_id, city, stage, text in rows:
        try:
            timeline = record.decode(str(text))
        except ValueError:
            continue
        runs.append(SavedRun(row, str(ticket_id), city and (city, stage), timeline))
    return runs


def replace_saved_run(
    old: tuple[int, str] | None, new: tuple[Ticket, Timeline] | None
) -> tuple[int, str] | None:
    """Delete the `old` row and add a `new` one, whose key is returned.

    A row is never updated. So if two widgets play on from one row, each keeps a row of its own.
    """
    with transaction(write=True) as connection:
        if old:
            connection.execute("DELETE FROM runs WHERE id = ? AND run = ?", old)
        return new and _insert(connection, *new)


def _insert(connection: sqlite3.Connection, ticket: Ticket, timeline: Timeline) -> tuple[int, str]:
    row = ticket.profile, ticket.id, *(ticket.place or (None, None)), record.encode(timeline)
    cursor = connection.execute("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?)", row)
    return cursor.lastrowid or 0, ticket.id


def erase_saved_runs(profile: str) -> None:
    with transaction(write=True) as connection:
        connection.execute("DELETE FROM runs WHERE profile = ?", [profile])
