"""Keeping damaged files out of Numba's cache, where they would raise errors or crash Python."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class CacheFiles:
    """The files of one function, and a checksum of them that is kept beside them."""

    folder: Path
    function: str
    python: str

    def discard_if_damaged(self) -> None:
        with suppress(OSError):
            if self._seal.read_bytes() == self._checksum():
                return
        for path in self._paths():
            path.unlink(missing_ok=True)

    def seal(self) -> None:
        with suppress(OSError):  # Without a seal, the next process compiles anew.
            checksum = self._checksum()
            if not self._seal.exists() or self._seal.read_bytes() != checksum:
                self._seal.write_bytes(checksum)

    @property
    def _seal(self) -> Path:
        return self.folder / f"{self.function}.{self.python}.sha256"

    def _paths(self) -> list[Path]:
        return sorted(self.folder.glob(f"{self.function}-*.{self.python}*.nb[ic]"))

    def _checksum(self) -> bytes:
        return hashlib.sha256(b"".join(path.read_bytes() for path in self._paths())).digest()
