"""A hand-in as it was found: its games, and all that is known of who sent it."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ...core.codes import Code
from ...rush.game import Game

TEXT_SUFFIX = re.compile(r"\.(txt|md|json|html?|rtf|ipynb|py|[ct]sv|docx|odt)$", re.IGNORECASE)


@dataclass(frozen=True)
class Rejection:
    reason: str


GRADEBOOK = Rejection("it is a gradebook")

Content = Game | Code | str | Rejection
"""A game, its code or the text of its record, or else why there is none."""

Choice = str | tuple[str, ...]
"""A value of `student=`: "folder", "file" or "signature", or some headings."""


class Piece(NamedTuple):
    source: str
    content: Content


@dataclass(frozen=True)
class Author:
    """Who a table's row, a message, a course site or a dict says that a hand-in is from."""

    name: str = ""
    ids: tuple[str, ...] = ()
    emails: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    """Further names and addresses in the row. They can keep hand-ins apart, but never join any."""
    key: object = None
    """A token that only the hand-ins under one key of one dict share."""

    @property
    def id(self) -> str:
        return next(filter(None, self.ids), "")

    @property
    def email(self) -> str:
        return next(filter(None, self.emails), "")

    @property
    def label(self) -> str:
        return self.name or self.email or self.id


@dataclass(eq=False)
class HandIn:
    """A table's row, a message, a `keep` file, a list of `Game`s, or else one code or record."""

    source: str
    items: list[Piece]
    sender: Author | None = None
    path: tuple[str, ...] = ()
    """The folders and the file that the hand-in was in."""
    choices: dict[Choice, tuple[str, ...]] = field(default_factory=dict)
    """A row's cells under each set of headings that may tell students apart, if all are filled."""
    answers: dict[str, str | None] = field(default_factory=dict)
    """A row's cells by heading, without the columns that hold games."""
    sent: datetime | None = None

    @classmethod
    def rejected(cls, source: str, reason: str) -> "HandIn":
        return cls(source, [Piece(source, Rejection(reason))])

    @property
    def has_game(self) -> bool:
        return not all(isinstance(item.content, Rejection) for item in self.items)


def assign(hand_ins: list[HandIn], owner: Author) -> None:
    """Make `owner` the sender. A form of a whole class, or an inner dict, keeps its own senders."""
    names_several = len({hand_in.sender for hand_in in hand_ins} - {None}) > 1
    for hand_in in hand_ins:
        if not (hand_in.sender and (names_several or hand_in.sender.key)):
            hand_in.sender = owner
