"""City Tour's profiles, in the store and in exported files.

A profile records only what happened. What that unlocks and earns is worked out on each read.
"""

import dataclasses
import json
import os
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ..core.files import parse_path, write_atomically
from ..core.store import transaction
from .city import STAGES
from .documents import Node, TourError, reading
from .stages import TIERS

# The format version and the limits of an exported profile.
VERSION = 1
MAX_BYTES = 64_000_000
MAX_WINS = 100_000
MAX_COUNT = 2**53


@dataclass(frozen=True)
class Win:
    """A won run. A Mashup has no `city` or `stage`, and only a Mashup draws a `magnet`."""

    run: str
    city: str | None
    stage: int | None
    stars: int
    moves: int
    score: int
    emblems: tuple[str, ...]
    magnet: str | None
    shuffles: int
    won_at: str

    def merged_with(self, later: "Win") -> "Win":
        """The better of two wins of one run, with the emblems of both and the first's prize."""
        best = max(self, later, key=lambda win: (win.stars, -win.moves))
        emblems = tuple(dict.fromkeys(self.emblems + later.emblems))
        return dataclasses.replace(
            best, emblems=emblems, magnet=self.magnet, shuffles=self.shuffles
        )


@dataclass
class Profile:
    name: str
    team: str | None = None
    shuffles_spent: int = 0
    wins: list[Win] = field(default_factory=list)

    @property
    def shuffles(self) -> int:
        return sum(win.shuffles for win in self.wins) - self.shuffles_spent

    def win_of(self, run: str) -> Win | None:
        return next((win for win in self.wins if win.run == run), None)

    def has_wins_of(self, other: "Profile") -> bool:
        """Whether this profile has each of `other`'s wins, or a later improvement of it."""
        own = {win.run: win for win in self.wins}
        return all(
            win.run in own and win.merged_with(own[win.run]) == own[win.run] for win in other.wins
        )

    @property
    def is_blank(self) -> bool:
        return self == Profile(self.name)


WIN_FIELDS = tuple(it.name for it in dataclasses.fields(Win))
_COLUMNS = ", ".join(WIN_FIELDS)
_COLUMN_TYPES = [str if it.name == "emblems" else it.type for it in dataclasses.fields(Win)]


def read_profile(name: str) -> Profile:
    with transaction(write=False) as connection:
        return _read(connection, name)


def read_team_members() -> list[Profile]:
    with transaction(write=False) as connection:
        names = connection.execute("SELECT name FROM profiles WHERE team IS NOT NULL").fetchall()
        return [_read(connection, name) for (name,) in names]


@contextmanager
def changing_profile(name: str) -> Iterator[Profile]:
    """Yield a profile to change, and store the changes, all in one transaction."""
    with transaction(write=True) as connection:
        profile = _read(connection, name)
        before = set(profile.wins)
        yield profile
        connection.executemany(
            "DELETE FROM wins WHERE profile = ? AND run = ?",
            [(name, win.run) for win in before - set(profile.wins)],
        )
        connection.executemany(
            f"INSERT INTO wins (profile, {_COLUMNS}) VALUES (?{', ?' * len(WIN_FIELDS)})",
            [(name, *_to_row(win)) for win in profile.wins if win not in before],
        )
        connection.execute("DELETE FROM profiles WHERE name = ?", [name])
        if not profile.is_blank:
            row = name, profile.team, profile.shuffles_spent
            connection.execute("INSERT INTO profiles VALUES (?, ?, ?)", row)


def _read(connection: sqlite3.Connection, name: str) -> Profile:
    own = connection.execute("SELECT team, shuffles_spent FROM profiles WHERE name = ?", [name])
    team, shuffles_spent = own.fetchone() or (None, 0)
    _require_types([team, shuffles_spent], [str | None, int])
    rows = connection.execute(f"SELECT {_COLUMNS} FROM wins WHERE profile = ? ORDER BY id", [name])
    return Profile(name, team, shuffles_spent, [_from_row(row) for row in rows])


def _to_row(win: Win) -> list[object]:
    return list((vars(win) | {"emblems": json.dumps(win.emblems)}).values())


def _from_row(row: tuple[object, ...]) -> Win:
    _require_types(row, _COLUMN_TYPES)
    values = dict(zip(WIN_FIELDS, row, strict=True))
    try:
        values["emblems"] = emblems = tuple(json.loads(str(values["emblems"])))
    except (ValueError, TypeError) as error:
        raise sqlite3.DatabaseError(f"a profile in it is damaged ({error})") from error
    _require_types(emblems, [str] * len(emblems))
    return Win(**values)  # type: ignore[arg-type]


def _require_types(values: Sequence[object], types: Sequence[Any]) -> None:
    """Refuse a damaged row. SQLite itself allows a value of any type in any column."""
    for value, expected in zip(values, types, strict=True):
        if not isinstance(value, expected):
            raise sqlite3.DatabaseError(f"a profile in it is damaged (it holds {value!r:.40})")


def write_profile_file(path: str | os.PathLike[str], profile: Profile) -> None:
    """Export a profile as JSON. One that could not be imported again is refused."""
    content = {
        "name": profile.name,
        "team": profile.team,
        "shuffles_spent": profile.shuffles_spent,
        "wins": [vars(win) | {"emblems": list(win.emblems)} for win in profile.wins],
    }
    header = {"format": "coinrush-profile", "version": VERSION}
    text = json.dumps(header | content, ensure_ascii=False, indent=1) + "\n"
    try:
        _parse_profile(Node(content), profile.name)
        if len(text.encode()) > MAX_BYTES:
            raise ValueError(f"it would be over {MAX_BYTES // 10**6} MB")
    except ValueError as error:
        raise TourError(f"cannot export {profile.name!r}: {error}") from None
    write_atomically(path, text)


def read_profile_file(path: str | os.PathLike[str], name: str) -> Profile:
    """Read an exported profile, and give it the name `name`."""
    with reading(parse_path("path", path), "profile", VERSION, MAX_BYTES) as root:
        return _parse_profile(root, name)


def _parse_profile(root: Node, name: str) -> Profile:
    fields = root.fields("team", "shuffles_spent", "wins", optional=["name"])
    wins = [_parse_win(node) for node in fields["wins"].items(0, MAX_WINS)]
    for run, count in Counter(win.run for win in wins).most_common(1):
        if count > 1:
            raise ValueError(f"wins lists the run {run} {count} times")
    spent = fields["shuffles_spent"].whole(0, sum(win.shuffles for win in wins))
    return Profile(name, fields["team"].unless_null(Node.id), spent, wins)


def _parse_win(node: Node) -> Win:
    fields = node.fields(*WIN_FIELDS)
    city = fields["city"].unless_null(Node.id)
    if city is None and fields["stage"].value is not None:
        raise fields["stage"].refuse("null, as the city is")
    return Win(
        fields["run"].id(),
        city,
        None if city is None else fields["stage"].whole(0, STAGES - 1),
        fields["stars"].whole(1, 3),
        fields["moves"].whole(0, MAX_COUNT),
        fields["score"].whole(0, MAX_COUNT),
        tuple(map(_item_id, fields["emblems"].items(0, TIERS))),
        fields["magnet"].unless_null(_item_id),
        fields["shuffles"].whole(0, 1),
        fields["won_at"].matching(r"\d{4}-\d\d-\d\d[T ][\d:.+Z-]{8,30}", "an ISO date and time"),
    )


def _item_id(node: Node) -> str:
    return node.matching("[a-z0-9-]{1,60}/[a-z0-9-]{1,60}", "an id like 'kyoto/torii'")
