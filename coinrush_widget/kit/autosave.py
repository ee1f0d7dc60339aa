"""The file that a widget saves to after every action, and resumes from."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from ..core.errors import RecordError
from ..core.extras import IN_BROWSER
from ..core.files import parse_path, read_record, write_record
from .hosts import off_the_drive

Saved = TypeVar("Saved")

# Running a cell again leaves the old widget alive, and it must not save over the new one.
_newest: WeakValueDictionary[Path, "Autosave"] = WeakValueDictionary()


class Autosave:
    """It replaces only what it has itself read or written, so it can't lose anybody's work."""

    def __init__(self, path: str | os.PathLike[str], argument: str, *, makes_folder: bool) -> None:
        # Absolute, so that a later `%cd` doesn't move it.
        self._path = parse_path(argument, path).absolute()
        if argument == "keep":  # Nothing else reads such a file, so it may be anywhere.
            self._path = off_the_drive(self._path)
        self._makes_folder = makes_folder
        # Contents, because a file's date may not change within one tick of the disk's clock.
        self.replaceable: list[bytes] = []

    def resume(self, decode: Callable[[bytes], Saved]) -> Saved | None:
        """What is in the file, if there is one. One that `decode` refuses raises `RecordError`."""
        if not self._path.exists():
            return None
        content, saved = read_record(self._path, lambda content: (content, decode(content)))
        self.replaceable = [content]
        return saved

    def create(self, text: str) -> None:
        """Make the file, unless it was resumed."""
        if not self.replaceable:
            self._write(text)

    def take_over(self, current_play: Callable[[], object]) -> None:
        """Keep older widgets from saving to the file."""
        self.current_play = current_play
        if older := _newest.get(self._path.resolve()):
            self.replaceable += older.replaceable  # Its bot may have saved since we resumed.
        _newest[self._path.resolve()] = self

    def save(self, text: str) -> None:
        newest = _newest.get(self._path.resolve(), self)
        if newest is self:
            self._write(text)
        elif newest.current_play() != self.current_play():  # Two boards may show one game.
            raise RecordError(f"a newer board saves to {self._path}")

    def _write(self, text: str) -> None:
        # A file that is missing may come back, with the drive that it is on.
        before, after = self._read_ours() or self.replaceable[:2], text.encode()
        self.replaceable = [*before, after]  # An interrupt may leave either.
        if self._makes_folder:
            self._path.parent.mkdir(parents=True, exist_ok=True)
        write_record(self._path, text)
        self.replaceable = [after]

    def _read_ours(self) -> list[bytes]:
        """The file's content, if there is a file. Raises if somebody else has written it."""
        if not self._path.exists():
            return []
        may_be_ours = self._path.stat().st_size in map(len, self.replaceable)
        if may_be_ours and (content := self._path.read_bytes()) in self.replaceable:
            return [content]
        raise RecordError(
            "another tab has saved its game here. Reload this page to go on from that one"
            if IN_BROWSER
            else f"{self._path} was changed elsewhere, perhaps by another notebook, and is "
            "kept as it is. Run the cell again to go on from that file"
        )
