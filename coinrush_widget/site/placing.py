"""Moving a finished site into its folder: all of it or none, and never over anybody else's file.

The folder's list of hashes says which files are ours. One that has been edited no longer is.
"""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from ..core.files import write_atomically
from . import SiteError

LIST = ".coinrush-site"


def place(site: Path, folder: Path, scratch: Path) -> None:
    """The old site waits in `scratch` until the new one is whole."""
    new = {_line(site, name): name for name in _names(site)}
    listed = _read_list(folder)
    ours = [name for name in _names(folder, among=listed) if _line(folder, name) in listed]
    _require_room(folder, new, set(ours))
    with ExitStack() as undo:
        # Both sites are listed meanwhile, so that the next build can mend one that was killed.
        undo.callback(_write_list, folder, listed)
        _write_list(folder, listed | set(new))
        undo.callback(_remove_empty_folders, folder, new.values())
        for name in ours:
            _move(folder / name, scratch / name, undo.callback)
        for name in new.values():
            if not (folder / name).exists():
                _move(site / name, folder / name, undo.callback)
        _write_list(folder, set(new))
        undo.pop_all()
    _remove_empty_folders(folder, ours)


def _require_room(folder: Path, new: dict[str, str], ours: set[str]) -> None:
    for line, name in new.items():
        path = folder / name
        is_same = name in ours or (path.is_file() and _line(folder, name) == line)
        if os.path.lexists(path) and not is_same:
            raise SiteError(
                f"{path} is in the way: it is not from an earlier build, or has been edited since. "
                f"Move it, or build into a folder of its own, such as {folder / 'coinrush'}"
            )


def _move(source: Path, target: Path, on_failure: Callable[[Callable[[], object]], object]) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    on_failure(partial(_move_back, source, target))
    shutil.move(source, target)


def _move_back(source: Path, target: Path) -> None:
    if source.exists():
        with suppress(OSError):  # A copy from another disk may have been begun.
            target.unlink()
    else:
        shutil.move(target, source)


def _names(folder: Path, among: set[str] | None = None) -> list[str]:
    """Found on the disk, so that no list can point outside the folder."""
    files = (it for it in folder.rglob("*") if it.is_file() and not it.is_symlink())
    names = {it.relative_to(folder).as_posix() for it in files}
    return sorted(names if among is None else names & {it.partition("  ")[2] for it in among})


def _line(folder: Path, name: str) -> str:
    return f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}"


def _read_list(folder: Path) -> set[str]:
    path = folder / LIST
    return set(path.read_text("utf-8", "replace").splitlines()) if path.exists() else set()


def _write_list(folder: Path, lines: set[str]) -> None:
    if lines:
        write_atomically(folder / LIST, "".join(f"{line}\n" for line in sorted(lines)))
    else:
        (folder / LIST).unlink(missing_ok=True)


def _remove_empty_folders(folder: Path, names: Iterable[str]) -> None:
    parents = {parent for name in names for parent in Path(name).parents if parent.name}
    for parent in sorted(parents, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()
