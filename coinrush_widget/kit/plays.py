"""What a game tells the kit about its play: the value that holds all that a person did on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from typing_extensions import TypedDict

Play = TypeVar("Play")


class Summary(TypedDict):
    """Enough for a player to know a game again."""

    score: int
    count: int
    unit: Literal["actions", "trials"]


@dataclass(frozen=True)
class PlayFormat(Generic[Play]):
    """A play never changes. `encode` gives JSON, and `decode` raises `ValueError` for a bad one.

    `summarize` gives None if nothing has been played. An `autosave` file holds one play alone, and
    has a pair of functions of its own.
    """

    name: str
    summarize: Callable[[Play], Summary | None]
    encode: Callable[[Play], str]
    decode: Callable[[str], Play]
    encode_autosave: Callable[[Play], str]
    decode_autosave: Callable[[bytes], Play]

    def is_same(self, one: Play, other: Play) -> bool:
        is_alike = self.summarize(one) == self.summarize(other)
        return is_alike and self.encode(one) == self.encode(other)
