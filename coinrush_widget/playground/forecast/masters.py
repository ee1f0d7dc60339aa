"""The masters that the Playground has taught: their files, and which one the board gets."""

import hashlib
import json
from pathlib import Path

from ...core.errors import RecordError
from ...core.store import database_path
from ...rush.bots.master import Master, find_master
from ...rush.config import GameConfig
from ...rush.widget.session import BoardSession


def path_for(config: GameConfig) -> Path:
    """The file of the master for `config`. Rules that one master serves share a file."""
    rules = config.rules
    for free in "scoreMultiplier", "dealLimit":
        rules.pop(free, None)
    digest = hashlib.sha256(json.dumps(rules, sort_keys=True).encode()).hexdigest()
    return database_path().parent / "masters" / f"{digest[:16]}.master"


class Masters:
    """Finds the master for any rules, and keeps the board's trait `master` in step with its rules.

    A master that the user gave the board comes first, and is put back when it serves again.
    """

    def __init__(self, board: BoardSession) -> None:
        self._board = board
        self._given = board.master
        self._lent: Master | None = None
        self._taught: dict[Path, Master] = {}
        self._unreadable: dict[Path, str] = {}
        self.close = board.subscribe(self._lend)
        self._lend()

    def find(self, config: GameConfig) -> Master | None:
        """The user's master if it serves `config`, or else the shipped one, or a taught one."""
        return find_master(config, self._given) or self._find_taught(config)

    def why_unreadable(self, config: GameConfig) -> str | None:
        """What is wrong with the file for `config`, if `find` could not open it."""
        return self._unreadable.get(path_for(config)) if self._unreadable else None

    def keep(self, master: Master) -> None:
        """Use `master` from now on, and save it. It stays in use if saving raises `OSError`."""
        assert master.config
        path = path_for(master.config)
        self._taught[path] = master
        self._lend()
        path.parent.mkdir(parents=True, exist_ok=True)
        if self._unreadable.pop(path, None) and path.is_file():
            path.replace(path.with_suffix(".unreadable"))  # A later release may have written it.
        master.save(path)

    def _find_taught(self, config: GameConfig) -> Master | None:
        path = path_for(config)
        # A missing file is looked for again, since another Playground may be teaching these rules.
        if path not in self._taught and path not in self._unreadable:
            try:
                self._taught[path] = _load(path, config)
            except (FileNotFoundError, NotADirectoryError):
                pass
            except (OSError, RecordError) as error:
                self._unreadable[path] = str(error)
        return self._taught.get(path)

    def _lend(self) -> None:
        board, config = self._board, self._board.game.config
        if self._lent is None or board.master is not self._lent:
            self._given = board.master
        self._lent = None if find_master(config, self._given) else self._find_taught(config)
        wanted = self._lent or self._given
        if board.master is not wanted:
            board.write_traits({"master": wanted})


def _load(path: Path, config: GameConfig) -> Master:
    master = Master.load(path)
    if not master.serves(config):
        raise RecordError(f"cannot use {path}: that master learned other rules")
    return master
