"""The file that a widget saves to after every action, and resumes from."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar
from weakref import WeakValueDictionary

from ..core.errors import RecordError
from ..core.extras import IN_BROWSER
from ..core.files import parse_path

Saved = TypeVar("Saved")

# Running a cell again leaves the old widget alive, and it must not save over the new one.
_newest: WeakValueDictionary[Path, "Autosave"] = WeakValueDictionary()


class Autosave:
    """It replaces only what it has itself read or written, so it can't lose anybody's work."""

    def __init__(self, path: str | os.PathLike[str], argument: str) -> None:
        # Absolute, so that a later `%cd` doesn't move it.
        self._path = parse_path(argument, path).absolute()
        self._content: bytes | None = None

    def resume(self, load: Callable[[Path], Saved]) -> Saved | None:
        """What is in the file, if there is one. If `load` can't read it, that error is raised."""
        if not self._path.exists():
            return None
        saved = load(self._path)
        self._content = self._path.read_bytes()
        return saved

    def take_over(self, write: Callable[[Path], object]) -> None:
        """Make the file, unless it was resumed, and keep older widgets from saving to it."""
        if self._content is None:
            self._write(write)
        self.claim()

    def claim(self) -> None:
        _newest[self._path.resolve()] = self

    def save(self, write: Callable[[Path], object]) -> None:
        if _newest.get(self._path.resolve(), self) is not self:
            raise RecordError(f"a newer board saves to {self._path}")
        self._write(write)

    def _write(self, write: Callable[[Path], object]) -> None:
        if self._path.exists() and not self._is_as_we_left_it():
            raise RecordError(
                "another tab has saved its game here. Reload this page to go on from that one"
                if IN_BROWSER
                else f"{self._path} was changed elsewhere, perhaps by another notebook, and is "
                "kept as it is. Run the cell again to go on from that file"
            )
        write(self._path)
        self._content = self._path.read_bytes()

    def _is_as_we_left_it(self) -> bool:
        # The content, because a file's date may not change within one tick of the disk's clock.
        is_same_size = self._content is not None and self._path.stat().st_size == len(self._content)
        return is_same_size and self._path.read_bytes() == self._content
