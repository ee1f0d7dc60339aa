"""The file that a board saves to after every action, and resumes from."""

import os
from pathlib import Path
from weakref import WeakValueDictionary

from ...core.errors import RecordError
from ...core.files import parse_path
from ..game import Game
from ..timeline import Timeline

# Running a cell again leaves the old board alive, and it must not save over the new one.
_newest: WeakValueDictionary[Path, "Autosave"] = WeakValueDictionary()


class Autosave:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        # Absolute, so that a later `%cd` doesn't move it.
        self._path = parse_path("autosave", path).absolute()
        self._known_stamp: tuple[int, int] | None = None
        self._saved: Timeline | None = None

    def take_over(self, game: Game) -> None:
        """Save `game`, and from now on keep older boards from saving here."""
        self._write(game)
        _newest[self._path.resolve()] = self

    def resume(self) -> Game | None:
        """The saved game, if there is one. A file that can't be read raises."""
        stamp = self._stamp()
        game = Game.load(self._path) if stamp else None
        self._known_stamp = stamp
        return game

    def save(self, game: Game) -> None:
        if game.timeline is self._saved:
            return
        if _newest.get(self._path.resolve(), self) is not self:
            raise RecordError(f"a newer board saves to {self._path}")
        self._write(game)

    def _write(self, game: Game) -> None:
        if self._stamp() != self._known_stamp:
            self.resume()  # Somebody else wrote it. Only a readable record may be replaced.
        timeline = game.timeline
        game.save(self._path)
        self._saved, self._known_stamp = timeline, self._stamp()

    def _stamp(self) -> tuple[int, int] | None:
        try:
            status = self._path.stat()
        except FileNotFoundError:
            return None
        return status.st_mtime_ns, status.st_size
