"""Keeping a widget's play: in an `autosave` or `keep` file, and across runs of its cell.

A play is one game as an immutable value, such as a board's timeline. When a new widget replaces
one that was played on, it offers to take the earlier play back.
"""

import glob
import hashlib
import itertools
import json
import os
import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Annotated, Generic, Literal, Protocol, TypeVar
from weakref import WeakValueDictionary

from typing_extensions import TypedDict

from ..core import IN_BROWSER
from ..core.acting import atomic, then_notify
from ..core.checks import items, short_repr
from ..core.errors import ConfigError, RecordError
from ..core.files import parse_path, read_record, write_record
from ..core.jsontext import check_version, parse_json
from .cells import take_position
from .hosts import off_the_drive
from .intents import Refusal

Saved = TypeVar("Saved")

# Between the main file's name and a time, in a side file's name. saved-folder.ts writes it too.
SIDE_FILE_MARK = ".other-tab-"

# Running a cell again leaves the old widget alive, and it must not save over the new one.
_newest: WeakValueDictionary[Path, "Autosave"] = WeakValueDictionary()


class Autosave:
    """The file that a widget saves to after every action, and resumes from.

    Only content that this widget has read or written is overwritten, so nobody's game is lost.
    On the site, a tab whose `keep` file another tab has changed saves to a side file instead.
    """

    def __init__(self, path: str | os.PathLike[str], argument: str, *, makes_folder: bool) -> None:
        # Absolute, so that a later `%cd` doesn't move it.
        self._path = parse_path(argument, path).absolute()
        if argument == "keep":  # Nothing else reads such a file, so it may be anywhere.
            self._path = off_the_drive(self._path)
        self._makes_folder = makes_folder
        # The contents that may be overwritten. A file's date is too coarse to tell.
        self.replaceable: list[bytes] = []
        self._may_step_aside = IN_BROWSER and argument == "keep"
        self._target = self._path  # Or this tab's side file.
        self._gathered: dict[Path, bytes] = {}

    @property
    def path(self) -> Path:
        return self._path.resolve()

    def resume(self, decode: Callable[[bytes], Saved]) -> Saved | None:
        """Decode the file, if there is one. If `decode` refuses it, raise `RecordError`."""
        if not self._path.exists():
            return None
        content, saved = read_record(self._path, lambda content: (content, decode(content)))
        self.replaceable = [content]
        return saved

    def gather(self, decode: Callable[[bytes], Saved]) -> list[Saved]:
        """Decode the side files. The next save removes them, so it must hold their games.

        A side file that can't be read is left alone.
        """
        found = []
        for path in self._side_files():
            with suppress(RecordError, OSError):
                self._gathered[path], saved = read_record(path, lambda it: (it, decode(it)))
                found.append(saved)
        return found

    def create(self, text: str) -> None:
        """Make the file, unless it was resumed."""
        if not self.replaceable:
            self._write(text)

    def take_over(self, current_play: Callable[[], object]) -> None:
        """Keep older widgets from saving to the file."""
        self.current_play = current_play
        if older := _newest.get(self.path):
            self.replaceable += older.replaceable  # Its bot may have saved since we resumed.
        _newest[self.path] = self

    def save(self, text: str) -> None:
        newest = _newest.get(self.path, self)
        if newest is self:
            if self._may_step_aside:
                self._step_aside_if_changed()
            self._write(text)
            self._remove_gathered()
        elif newest.current_play() != self.current_play():  # Two boards may show one game.
            raise RecordError(f"a newer board saves to {self._path}")

    def _side_files(self) -> list[Path]:
        return sorted(self._path.parent.glob(f"{glob.escape(self._path.name)}{SIDE_FILE_MARK}*"))

    def _step_aside_if_changed(self) -> None:
        if self._target.exists() and not _holds(self._target, self.replaceable):
            # The site may already have moved our last save to a side file.
            ours = (path for path in self._side_files() if _holds(path, self.replaceable))
            self._target = next(
                ours, Path(f"{self._path}{SIDE_FILE_MARK}{time.time_ns() // 10**6}")
            )

    def _remove_gathered(self) -> None:
        while self._gathered:
            path, content = self._gathered.popitem()
            with suppress(OSError):  # A file that stays is only gathered again.
                if path != self._target and _holds(path, [content]):
                    path.unlink()

    def _write(self, text: str) -> None:
        # A file that is missing may come back, with the drive that it is on.
        before, after = self._read_ours() or self.replaceable[:2], text.encode()
        self.replaceable = [*before, after]  # An interrupt may leave either.
        if self._makes_folder:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        write_record(self._target, text)
        self.replaceable = [after]

    def _read_ours(self) -> list[bytes]:
        """The file's content in a list, or [] if there is none. Raises if it is not ours."""
        if not self._target.exists():
            return []
        may_be_ours = self._target.stat().st_size in map(len, self.replaceable)
        if may_be_ours and (content := self._target.read_bytes()) in self.replaceable:
            return [content]
        raise RecordError(
            "another tab has saved its game here. Reload this page to go on from that one"
            if IN_BROWSER
            else f"{self._path} was changed elsewhere, perhaps by another notebook, and is "
            "kept as it is. Run the cell again to go on from that file"
        )


def _holds(path: Path, contents: list[bytes]) -> bool:
    return path.stat().st_size in map(len, contents) and path.read_bytes() in contents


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


class Keeper(Generic[Play]):
    """Saves a session's play to its file, and holds the earlier plays that it can take back.

    An `autosave` file has one play, which always resumes. A `keep` file has the earlier ones too.
    """

    def __init__(
        self, format: PlayFormat[Play], autosave: FileName = None, keep: FileName = None
    ) -> None:
        if autosave is not None and keep is not None:
            raise ConfigError("give autosave or keep, not both: each names the game's file")
        name, path = ("autosave", autosave) if keep is None else ("keep", keep)
        self._format = format
        self._file = None if path is None else Autosave(path, name, makes_folder=name == "keep")
        self._kept = None if keep is None else KeptFile(format)
        self._asked = ""
        self._earlier: dict[int, Play] = {}
        self._ids = itertools.count(1)
        self._just_replaced: set[int] = set()
        self._saved: object = None

    def resume(self, asked: str, given: Play) -> Play | None:
        """The file's play, if it should be shown instead of `given`, which the cell has made.

        `asked` is the cell's arguments as text. A `keep` file resumes only if they are unchanged,
        and nothing has been played on `given`.
        """
        if not self._file:
            return None
        if not self._kept:
            return self._file.resume(self._format.decode_autosave)
        self._asked = hashlib.sha256(asked.encode()).hexdigest()[:16]
        asked_before, plays = self._file.resume(self._kept.decode) or ("", [])
        for play in reversed(plays[1:]):
            self._set_aside(play)
        self._just_replaced.clear()
        other_tabs = self._file.gather(self._kept.decode)
        for _, their_plays in other_tabs:
            for play in reversed(their_plays):
                self._set_aside(play)
        if asked_before == self._asked and not self._format.summarize(given):
            self._saved = None if other_tabs else (plays[0], list(self._earlier))
            return plays[0]
        if plays:
            self._set_aside(plays[0])
        return None

    def open(self, game: Keepable[Play], problems: Problems) -> None:
        self._game, self._problems = game, problems
        self._at_opening: Summary | None = self._format.summarize(game.current_play())
        if self._file and not self._kept:
            self._file.create(self._encode())
            self._saved = game.current_play(), []
        if self._file:
            self._file.take_over(game.current_play)
        path = self._file.path if self._file else None
        self._cell_position, inherited = take_position(self._format.name, self._plays, path)
        self._note_whether_kept(True)
        for play in reversed(inherited):
            self._set_aside(play)
        self._is_prominent = True

    def close(self) -> None:
        self._cell_position.leave()

    def offer(self) -> Offer | None:
        current = self._game.current_play()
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
        current = self._game.current_play()
        self._game.show_play(self._earlier[id])
        del self._earlier[id]
        self._set_aside(current)
        self._is_prominent = False

    def replace(self, play: Play) -> None:
        """Show `play`, and put what has been played on offer."""
        current = self._game.current_play()
        self._game.show_play(play)
        self._set_aside(current)

    def save(self) -> None:
        current = self._game.current_play()
        wanted = current, list(self._earlier) if self._kept else []
        is_blank = self._saved is None and not self._earlier and self._format.is_blank(current)
        if self._file and wanted != self._saved and not is_blank:
            try:
                self._file.save(self._encode())
            except (RecordError, OSError) as error:
                self._note_whether_kept(False)
                self._problems.report("autosave", error)
            else:
                self._saved = wanted
                self._note_whether_kept(True)
                self._problems.report("autosave", None)

    def _note_whether_kept(self, is_kept: bool) -> None:
        if self._file and self._kept:
            self._cell_position.kept_in = self._file.path if is_kept else None

    def _encode(self) -> str:
        if self._kept:
            return self._kept.encode(self._asked, self._plays())
        return self._format.encode_autosave(self._game.current_play())

    def _plays(self) -> list[Play]:
        return [self._game.current_play(), *self.earlier_plays()]

    def _set_aside(self, play: Play) -> None:
        is_known = any(map(partial(self._format.is_same, play), self._earlier.values()))
        if self._format.summarize(play) and not is_known:
            id = next(self._ids)
            self._earlier = dict([*self._earlier.items(), (id, play)][-MOST_EARLIER:])
            self._just_replaced.add(id)
