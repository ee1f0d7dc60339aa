"""The file that a game is saved to after every action, which other programs may write too."""

import glob
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..core import IN_BROWSER
from ..core.errors import RecordError
from ..core.files import SIDE_FILE_MARK, parse_path, read_record, write_record
from .hosts import off_the_drive

Saved = TypeVar("Saved")


class SavedFile:
    """An `autosave` or `keep` file. Only content that was read or written here is overwritten."""

    def __init__(self, argument: str, path: str | os.PathLike[str]) -> None:
        # Absolute, so that a later `%cd` doesn't move it.
        self.path = parse_path(argument, path).absolute()
        self._makes_folder = argument == "keep"
        if argument == "keep":  # Nothing else reads such a file, so it may be anywhere.
            self.path = off_the_drive(self.path)
        # The contents that may be overwritten. A file's date is too coarse to tell.
        self._known: list[bytes] = []
        self._side_files: list[Path] = []

    def read_if_changed(self, decode: Callable[[bytes], Saved]) -> Saved | None:
        """Decode what somebody else has written. If `decode` refuses it, raise `RecordError`."""
        if not self.path.exists() or self._read_known():
            return None
        content, saved = read_record(self.path, lambda content: (content, decode(content)))
        self._known = [content]
        return saved

    def read_side_files(self, decode: Callable[[bytes], Saved]) -> list[Saved]:
        """Decode the new side files, oldest first. The next write deletes those that were read."""
        found = []
        pattern = f"{glob.escape(self.path.name)}{SIDE_FILE_MARK}*"
        for path in sorted(set(self.path.parent.glob(pattern)).difference(self._side_files)):
            with suppress(RecordError, OSError):
                found.append(read_record(path, decode))
                self._side_files.append(path)
        return found

    def write(self, text: str) -> None:
        before, after = self._read_known(), text.encode()
        if self.path.exists() and not before:
            raise RecordError(
                "another tab has saved its game here. Reload this page to go on from that one"
                if IN_BROWSER
                else f"{self.path} was changed elsewhere, perhaps by another notebook, and is "
                "kept as it is. Run the cell again to go on from that file"
            )
        # An interrupt may leave either, and a missing file may come back with its drive.
        self._known = [*(before or self._known[:2]), after]
        if self._makes_folder:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        write_record(self.path, text)
        self._known = [after]
        while self._side_files:
            with suppress(OSError):  # A file that stays is only read again.
                self._side_files.pop().unlink()

    def _read_known(self) -> list[bytes]:
        """The file's content in a list, or [] if it is missing or somebody else's."""
        if not (self.path.exists() and self.path.stat().st_size in map(len, self._known)):
            return []
        content = self.path.read_bytes()
        return [content] if content in self._known else []
