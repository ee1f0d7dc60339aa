"""Error messages that keep their facts, so that a widget can say them in another language."""

from __future__ import annotations

from dataclasses import dataclass


class Fault(str):
    """An error's English message, with its `kind` and the `facts` that it was made from.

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
class Place:
    """A spot in a text, counted from 1, and what stands just `before` and `after` it."""

    line: int
    column: int
    before: str
    after: str

    @classmethod
    def at(cls, text: str, offset: int) -> Place:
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
    """A text is refused for what stands at `place`."""

    def __init__(self, message: str, place: Place) -> None:
        super().__init__(message, place)
        self.place = place

    def __str__(self) -> str:
        return f"{self.args[0]}, at {self.place}"


_SHOWN = 30


def _printable(text: str) -> str:
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)
