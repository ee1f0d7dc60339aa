"""Moving a finished site into its folder: all of it or none, and never over anybody else's file.

A manifest in the folder lists the hash and name of each file from the last build. Only a file
that still matches its entry may be replaced or deleted.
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

MANIFEST = ".coinrush-site"


def place(site: Path, folder: Path, scratch: Path) -> None:
    """Move the files of `site` into `folder`. Old ones wait in `scratch`, in case of failure."""
    new = {_entry(site, name): name for name in _names(site)}
    listed = _read_manifest(folder)
    ours = [name for name in _names(folder, among=listed) if _entry(folder, name) in listed]
    _require_room(folder, new, set(ours))
    with ExitStack() as undo:
        # Both sites are listed meanwhile, so that the next build can repair one that was killed.
        undo.callback(_write_manifest, folder, listed)
        _write_manifest(folder, listed | set(new))
        undo.callback(_remove_empty_folders, folder, new.values())
        for name in ours:
            _move(folder / name, scratch / name, undo.callback)
        for name in new.values():
            if not (folder / name).exists():
                _move(site / name, folder / name, undo.callback)
        _write_manifest(folder, set(new))
        undo.pop_all()
    _remove_empty_folders(folder, ours)


def _require_room(folder: Path, new: dict[str, str], ours: set[str]) -> None:
    """Refuse to build if a new file would overwrite one that is not `ours`."""
    for line, name in new.items():
        path = folder / name
        is_same = name in ours or (path.is_file() and _entry(folder, name) == line)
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
    """The relative names of the files in `folder`, or only those `among` a manifest's entries.

    They come from the disk, so that no manifest can point outside the folder.
    """
    files = (it for it in folder.rglob("*") if it.is_file() and not it.is_symlink())
    names = {it.relative_to(folder).as_posix() for it in files}
    return sorted(names if among is None else names & {it.partition("  ")[2] for it in among})


def _entry(folder: Path, name: str) -> str:
    """A file's line in the manifest."""
    return f"{hashlib.sha256((folder / name).read_bytes()).hexdigest()}  {name}"


def _read_manifest(folder: Path) -> set[str]:
    path = folder / MANIFEST
    return set(path.read_text("utf-8", "replace").splitlines()) if path.exists() else set()


def _write_manifest(folder: Path, lines: set[str]) -> None:
    if lines:
        write_atomically(folder / MANIFEST, "".join(f"{line}\n" for line in sorted(lines)))
    else:
        (folder / MANIFEST).unlink(missing_ok=True)


def _remove_empty_folders(folder: Path, names: Iterable[str]) -> None:
    parents = {parent for name in names for parent in Path(name).parents if parent.name}
    for parent in sorted(parents, reverse=True):
        with suppress(OSError):
            (folder / parent).rmdir()
