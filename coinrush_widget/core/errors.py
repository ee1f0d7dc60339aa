"""The errors that users meet, and messages that a view can translate or point into a text."""

from __future__ import annotations

from dataclasses import dataclass


class ConfigError(ValueError):
    """A config field or its name, a seed, a starting position or a preset's name is not allowed."""


class IllegalMoveError(ValueError):
    """The rules forbid this action now. The game is unchanged."""


class RecordError(ValueError):
    """A record, a code or a master's file is cut short, foreign, newer, too large or impossible."""


def describe_error(error: BaseException) -> str:
    """The error's class and message, cut to a length that a widget can show."""
    return f"{type(error).__name__}: {error}"[:500]


class Fault(str):
    """An error's English message, with the `kind` and `facts` from which it can be translated.

    Raise it as any other message: `ConfigError(Fault("too_long", "at most 9 coins", most=9))`.
    """

    kind: str
    facts: dict[str, object]

    def __new__(cls, kind: str, message: str, /, **facts: object) -> Fault:
        fault = super().__new__(cls, message)
        fault.kind, fault.facts = kind, facts
        return fault

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.kind, str(self)


def fault_of(error: BaseException) -> Fault | None:
    return next((it for it in error.args if isinstance(it, Fault)), None)


@dataclass(frozen=True)
class TextPosition:
    """A line and column, counted from 1, with the text just `before` and `after` that point."""

    line: int
    column: int
    before: str
    after: str

    @classmethod
    def at(cls, text: str, offset: int) -> TextPosition:
        start = text.rfind("\n", 0, offset) + 1
        before = text[max(start, offset - _SHOWN) : offset].lstrip()
        after = text[offset : offset + _SHOWN].partition("\n")[0].rstrip()
        line, column = text.count("\n", 0, offset) + 1, offset - start + 1
        return cls(line, column, _printable(before), _printable(after))

    @property
    def excerpt(self) -> str:
        return f"{self.before}>>>{self.after}"

    def __str__(self) -> str:
        return f"line {self.line}, column {self.column}: {self.excerpt}"


class TextError(ValueError):
    """A parsing error, with its `place` in the text."""

    def __init__(self, message: str, place: TextPosition) -> None:
        super().__init__(message, place)
        self.place = place

    def __str__(self) -> str:
        return f"{self.args[0]}, at {self.place}"


_SHOWN = 30


def _printable(text: str) -> str:
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)
