"""Keeping a session's play: in an `autosave` or `keep` file, and across runs of its cell.

A play is one game as an immutable value, such as a board's timeline. In a kernel, a file has one
keeper and one session, however many widgets show it. A play that another has replaced is on offer.
"""

import hashlib
import itertools
import json
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, Protocol, TypeVar

from typing_extensions import TypedDict

from ..core.acting import atomic, then_notify
from ..core.checks import items, short_repr
from ..core.errors import ConfigError, RecordError
from ..core.jsontext import check_version, parse_json
from .cells import earlier_keepers
from .intents import Refusal
from .saved_file import SavedFile

Play = TypeVar("Play")


class Summary(TypedDict):
    """What a player needs in order to recognise an earlier game."""

    score: int
    count: int
    unit: Literal["actions", "trials"]


@dataclass(frozen=True)
class PlayFormat(Generic[Play]):
    """How one kind of game's plays are summarised and saved.

    `summarize` gives None if nothing has been played. `encode` gives JSON for a `keep` file, and
    `decode` raises `ValueError` for bad JSON. An `autosave` file holds a single play, and has its
    own pair of functions.
    """

    name: str
    summarize: Callable[[Play], Summary | None]
    encode: Callable[[Play], str]
    decode: Callable[[str], Play]
    encode_autosave: Callable[[Play], str]
    decode_autosave: Callable[[bytes], Play]

    def is_blank(self, play: Play) -> bool:
        """Whether `play` has nothing that is worth making a `keep` file for."""
        return self.summarize(play) is None

    def is_same(self, one: Play, other: Play) -> bool:
        """Whether the same was played in both, even if as two games with their own identities."""
        is_alike = self.summarize(one) == self.summarize(other)
        return is_alike and self.encode_autosave(one) == self.encode_autosave(other)


FORMAT = "coinrush-kept"
VERSION = 2
MOST_EARLIER = 20


class KeptFile(Generic[Play]):
    """The format of a `keep` file: a digest of the cell's arguments, and a list of plays."""

    def __init__(self, format: PlayFormat[Play]) -> None:
        self._format = format
        # A cache, as earlier plays don't change. It holds each play so that its id stays unique.
        self._encoded: dict[int, tuple[Play, str]] = {}

    def encode(self, asked: str, plays: Sequence[Play]) -> str:
        header = {"format": FORMAT, "version": VERSION, "game": self._format.name, "asked": asked}
        self._encoded = {
            id(play): self._encoded.get(id(play)) or (play, self._format.encode(play).strip())
            for play in plays
        }
        texts = ",\n".join(self._encoded[id(play)][1] for play in plays)
        return f'{json.dumps(header).removesuffix("}")}, "plays": [\n{texts}\n]}}\n'

    def decode(self, data: bytes) -> tuple[str, list[Play]]:
        """Return the digest of the cell's arguments, and the plays, with the current one first."""
        fields = parse_json(data)
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise ValueError(f'it was not written by keep=, whose files have "format": "{FORMAT}"')
        check_version(fields, "version", VERSION)
        if (game := fields.get("game")) != self._format.name:
            raise ValueError(f"it is a file of {short_repr(game)}, not of {self._format.name}")
        most = MOST_EARLIER + 1
        plays = items('"plays"', fields.get("plays"), f"a list of 1 to {most} games", most)
        if not (plays and isinstance(fields.get("asked"), str)):
            raise ValueError('it must have "asked", and a game in "plays"')
        return fields["asked"], [self._format.decode(json.dumps(play)) for play in plays]


class Problems:
    """What a widget is failing to save. `messages` has the cause for each subject."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self.messages: dict[str, str] = {}
        self._on_change = on_change

    @atomic
    def report(self, subject: str, error: Exception | None) -> None:
        """Show `error` and warn of it, once, until None says that `subject` works again."""
        if error is None:
            if self.messages.pop(subject, None):
                self._on_change()
        elif subject not in self.messages:
            self.messages[subject] = str(error)
            self._on_change()
            # `warnings.warn` would say the same thing only once, however often it came back.
            warning = f"Coin Rush goes on without {subject}: {error}"
            then_notify(partial(warnings.warn_explicit, warning, UserWarning, "coinrush_widget", 0))


FileName = str | os.PathLike[str] | None


class EarlierPlay(Summary):
    id: int


class Offer(TypedDict):
    plays: Annotated[list[EarlierPlay], "The latest first."]
    isNews: Annotated[bool, "Show it prominently: a rerun of the cell just replaced a game."]


class Keepable(Protocol[Play]):
    """What a session gives in order to have its play kept."""

    def current_play(self) -> Play: ...

    def show_play(self, play: Play) -> None: ...

    def changed(self) -> None: ...


_live: dict[tuple[Path, str, bool], "Keeper[Any]"] = {}


def keeper_for(format: PlayFormat[Play], autosave: FileName, keep: FileName) -> "Keeper[Play]":
    """Return the file's keeper. It has a `session` if a widget in this kernel shows that file."""
    keeper = Keeper(format, autosave, keep)
    return _live.get(keeper.key, keeper) if keeper.key else keeper


class Keeper(Generic[Play]):
    """Saves a session's play to its file, and holds the earlier plays that it can take back.

    An `autosave` file has one play, which always resumes. A `keep` file has the earlier ones too,
    so another kernel or tab may write it: the last to play saves last, with the other's on offer.
    """

    def __init__(self, format: PlayFormat[Play], autosave: FileName, keep: FileName) -> None:
        if autosave is not None and keep is not None:
            raise ConfigError("give autosave or keep, not both: each names the game's file")
        argument, path = ("autosave", autosave) if keep is None else ("keep", keep)
        self.session: Any = None
        self._format = format
        self._file = None if path is None else SavedFile(argument, path)
        self._kept = None if keep is None else KeptFile(format)
        self.key = self._file and (self._file.path.resolve(), format.name, keep is None)
        self._asked = ""
        self._earlier: dict[int, Play] = {}
        self._ids = itertools.count(1)
        self._just_replaced: set[int] = set()
        self._saved: tuple[str, list[Play]] | None = None
        self._played_elsewhere: Play | None = None
        self._handed_over: list[Play] = []

    def resume(self, asked: str, given: Play) -> Play | None:
        """Return the file's play, if it should be shown instead of the cell's own, `given`.

        `asked` is the cell's arguments as text. A `keep` file resumes only if they are unchanged,
        and nothing has been played on `given`.
        """
        if not self._file:
            return None
        versions = self._read_others()
        if self._saved and not self._file.path.exists():
            self._saved = None  # Deleting the file is a way to start afresh.
        elif self.session and not versions and not self._is_unplayed(given):
            versions = [(self._asked, self._plays())]
        if not self._kept:
            return versions[-1][1][0] if versions else None
        self._asked = hashlib.sha256(asked.encode()).hexdigest()[:16]
        resumed = next((plays[0] for key, plays in versions[::-1] if key == self._asked), None)
        if self._format.summarize(given):
            resumed = None
        self._just_replaced.clear()
        for _, plays in versions:
            self._set_aside(*plays[:0:-1], is_news=False)
            if plays[0] is not resumed:
                self._set_aside(plays[0])
        if len(versions) == 1 and not self.session:
            self._saved = versions[0]
        return resumed

    def open(self, session: Keepable[Play], problems: Problems) -> None:
        """Begin to keep the play of `session`. An `autosave` that can't be written raises."""
        self._current, self._problems = session.current_play, problems
        if self._file and not self._kept and not self._file.path.exists():
            self._file.write(self._format.encode_autosave(self._current()))
        if not self._kept:
            self._saved = "", [self._current()]
        self.session = session
        if self.key:
            _live[self.key] = self
        self._join_cell()

    @atomic
    def reopen(self, asked: str, given: Play, show_given: Callable[[], None]) -> Play | None:
        """`resume` for one more widget of an open session, which is made to show the outcome."""
        before, resumed = self._current(), self.resume(asked, given)
        if resumed != before:
            if resumed is None:
                show_given()
            else:
                self.session.show_play(resumed)
            self._set_aside(before)
        self._join_cell()
        self.session.changed()
        return resumed

    def close(self) -> None:
        """Let go of the session. Its plays stay, for the cell's next run."""
        last = self._current()
        self.session, self._current = None, lambda: last
        if self.key:
            _live.pop(self.key, None)

    def offer(self) -> Offer | None:
        current = self._current()
        self._earlier = {
            id: play
            for id, play in self._earlier.items()
            if not self._format.is_same(play, current)
        }
        summary = self._format.summarize(current)
        self._is_prominent &= summary == self._at_opening
        plays = [
            EarlierPlay(id=id, **earlier)
            for id, play in reversed(self._earlier.items())
            if (earlier := self._format.summarize(play))
        ]
        if not plays:
            return None
        is_missed = summary is None or plays[0]["id"] in self._just_replaced
        return Offer(plays=plays, isNews=self._is_prominent and is_missed)

    def earlier_plays(self) -> list[Play]:
        """The plays on offer, the latest first."""
        return list(reversed(self._earlier.values()))

    def take_back(self, id: int) -> None:
        """Show an earlier play, and put the current one on offer instead."""
        if id not in self._earlier:
            raise Refusal("stale")
        current = self._current()
        self.session.show_play(self._earlier[id])
        del self._earlier[id]
        self._set_aside(current)
        self._is_prominent = False

    def replace(self, play: Play) -> None:
        """Show `play`, and put what has been played on offer."""
        current = self._current()
        self.session.show_play(play)
        self._set_aside(current)

    def forget_arguments(self) -> None:
        """Let no later run of the cell resume: its arguments no longer describe the play."""
        self._asked = ""

    def hand_over(self, key: object) -> list[Play]:
        """Return the plays that are new since the last call, for the keeper of the file `key`.

        Plays that are safe in a `keep` file don't follow to another, which may be another person's.
        """
        if self._kept and key not in (None, self.key) and self._saved == self._to_save():
            return []
        before, self._handed_over = self._handed_over, self._plays()
        return [play for play in self._handed_over if not self._is_among(play, before)]

    def save(self) -> None:
        is_blank = not (self._saved or self._earlier) and self._format.is_blank(self._current())
        if not self._file or self._saved == self._to_save() or (self._kept and is_blank):
            return
        try:
            if self._kept:
                self._offer_others()
                self._file.write(self._kept.encode(*self._to_save()))
            else:
                self._file.write(self._format.encode_autosave(self._current()))
        except (RecordError, OSError) as error:
            self._problems.report("autosave", error)
        else:
            self._saved = self._to_save()
            self._problems.report("autosave", None)

    def _read_others(self) -> list[tuple[str, list[Play]]]:
        """What others have saved since we last looked, oldest first, as `KeptFile` decodes it."""
        assert self._file
        if not self._kept:
            play = self._file.read_if_changed(self._format.decode_autosave)
            return [] if play is None else [("", [play])]
        main = self._file.read_if_changed(self._kept.decode)
        return [*([main] if main else []), *self._file.read_side_files(self._kept.decode)]

    def _offer_others(self) -> None:
        """Put on offer what another kernel or tab has saved, so that saving over it loses none."""
        own = self._saved[1][:1] if self._saved else []
        found = [play for _, plays in self._read_others() for play in reversed(plays)]
        if theirs := [play for play in found if not self._is_among(play, own)]:
            # Their game has gone on since they last saved it, or else it is still in their list.
            self._earlier = {
                id: play for id, play in self._earlier.items() if play is not self._played_elsewhere
            }
            self._played_elsewhere = None if self._is_among(found[-1], own) else found[-1]
            self._set_aside(*theirs)
            self.session.changed()

    def _join_cell(self) -> None:
        """Put on offer what was played on the widgets that this cell made in earlier runs."""
        keepers = earlier_keepers(self._format.name)
        others = [keeper for keeper in keepers if keeper is not self]
        for keeper in others:
            self._set_aside(*keeper.hand_over(self.key)[::-1])
        # A replaced widget that is still open may yet be played on.
        keepers[:] = [*(keeper for keeper in others if keeper.session), self]
        self._at_opening, self._is_prominent = self._format.summarize(self._current()), True

    def _is_unplayed(self, given: Play) -> bool:
        """Whether the session only shows what `given` would, which may be a game of the user's."""
        current = self._current()
        return self._format.is_blank(current) and self._format.is_same(current, given)

    def _to_save(self) -> tuple[str, list[Play]]:
        return self._asked, self._plays() if self._kept else [self._current()]

    def _plays(self) -> list[Play]:
        return [self._current(), *self.earlier_plays()]

    def _is_among(self, play: Play, others: Iterable[Play]) -> bool:
        return any(other is play or self._format.is_same(play, other) for other in others)

    def _set_aside(self, *plays: Play, is_news: bool = True) -> None:
        for play in plays:
            if self._format.summarize(play) and not self._is_among(play, self._earlier.values()):
                id = next(self._ids)
                self._earlier = dict([*self._earlier.items(), (id, play)][-MOST_EARLIER:])
                if is_news:
                    self._just_replaced.add(id)
