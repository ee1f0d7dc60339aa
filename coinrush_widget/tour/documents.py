"""Reading the JSON files of cities and profiles, so that an error names the file and the field."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, TypeVar

from ..core.checks import real_number, short_repr, unknown_name, whole_number
from ..core.files import read_within
from ..core.jsontext import check_version, parse_json

Parsed = TypeVar("Parsed")


class TourError(ValueError):
    """Something is locked or already chosen, or a city's or a profile's file is broken."""


class Text(NamedTuple):
    """A text in English and in Chinese."""

    en: str
    zh: str


@dataclass(frozen=True)
class Node:
    """A JSON value with its path in the file, such as `stages[0].goal`, which errors name."""

    value: object
    place: str = ""

    def refuse(self, expected: str) -> ValueError:
        """The error to raise when the value is not what was `expected`."""
        return ValueError(f"{self.place} must be {expected}, not {short_repr(self.value)}")

    def fields(self, *names: str, optional: Sequence[str] = ()) -> dict[str, Node]:
        """The fields of an object, which must have all of `names` and no unknown ones."""
        if not isinstance(self.value, dict):
            raise self.refuse(f"an object with {', '.join(names)}")
        inside = self.place and f"{self.place}."
        for name in self.value:
            if name not in (*names, *optional):
                where = self.place and f"{self.place}: "
                raise ValueError(where + unknown_name("field", name, (*names, *optional)))
        for name in names:
            if name not in self.value:
                raise ValueError(f"{inside}{name} is missing")
        return {name: Node(self.value.get(name), inside + name) for name in (*names, *optional)}

    def items(self, least: int, most: int) -> list[Node]:
        if not isinstance(self.value, list):
            raise self.refuse("a list")
        if not least <= len(self.value) <= most:
            allowed = str(most) if least == most else f"{least} to {most:,}"
            raise ValueError(f"{self.place} must have {allowed} entries, not {len(self.value):,}")
        return [Node(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def whole(self, low: int, high: int) -> int:
        return whole_number(self.place, self.value, low, high)

    def real(self, low: float, high: float) -> float:
        return real_number(self.place, self.value, low, high)

    def matching(self, pattern: str, expected: str) -> str:
        if not (isinstance(self.value, str) and re.fullmatch(pattern, self.value)):
            raise self.refuse(expected)
        return self.value

    def id(self) -> str:
        return self.matching("[a-z0-9-]{1,60}", "lower-case letters, digits and hyphens")

    def text(self) -> Text:
        """Parse an object with the keys en and zh. English stands in for a missing zh."""
        given = self.fields("en", optional=["zh"])
        english, chinese = given["en"], given["en"] if given["zh"].value is None else given["zh"]
        line = r"[^\x00-\x1f\ud800-\udfff]{1,200}", "a line of up to 200 characters"
        return Text(english.matching(*line), chinese.matching(*line))

    def parsed(self, parse: Callable[..., Parsed]) -> Parsed:
        """Parse the value with `parse`, and add the path to any error that it raises."""
        try:
            return parse(self.value)
        except ValueError as error:
            raise ValueError(f"{self.place}: {error}") from None

    def unless_null(self, parse: Callable[[Node], Parsed]) -> Parsed | None:
        return None if self.value is None else parse(self)


@contextmanager
def reading(path: Path, kind: str, version: int, most_bytes: int) -> Iterator[Node]:
    """Yield a file's content, after checking its size, format and version.

    A `ValueError` in the block becomes a `TourError` that names the file.
    """
    data = read_within(path, most_bytes)
    try:
        if data is None:
            raise ValueError(f"it may be at most {most_bytes // 10**6} MB, of a {kind}'s data")
        content = parse_json(data)
        if not isinstance(content, dict) or content.get("format") != f"coinrush-{kind}":
            raise ValueError(f'it is not a {kind}, which has "format": "coinrush-{kind}"')
        check_version(content, "version", version)
        yield Node({key: content[key] for key in content if key not in ("format", "version")})
    except ValueError as error:
        raise TourError(f"cannot open {path}: {error}") from None
