"""Copies of our notebooks in a user's folder: made when missing, and refreshed until edited.

Each copy notes in its metadata the fingerprint of the cells that it was made with. So any later
release can tell whether it has been edited, without a list of what earlier ones shipped.
"""

import hashlib
import itertools
import json
import shutil
from pathlib import Path
from typing import Any

from .core.files import write_atomically

NOTE = "coinrush_cells"
# The first release left no note in its copies.
FIRST_RELEASE = {
    "bots.ipynb": "6a2b2e5bd121be23",
    "curves.ipynb": "53e2acea9567821a",
    "lesson.ipynb": "ac140ec74975f6d0",
    "play.ipynb": "f1b9b5f9cd284c28",
    "visual-search.ipynb": "275be7613c2f4f60",
}


def update_copies(originals: Path, folder: Path) -> list[str]:
    """Returns what the user should be told."""
    folder.mkdir(parents=True, exist_ok=True)
    news = (_update(it, folder / it.name) for it in sorted(originals.glob("*.ipynb")))
    return [line for line in news if line]


def fingerprint(notebook: dict[str, Any]) -> str:
    """Running a notebook doesn't change it, though Shift+Enter adds an empty cell at the end."""
    cells = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps([it for it in cells if it[1]]).encode()).hexdigest()[:16]


def _update(original: Path, path: Path) -> str | None:
    newest = json.loads(original.read_bytes())
    newest["metadata"][NOTE] = shipped = fingerprint(newest)
    text = json.dumps(newest, indent=1, ensure_ascii=False) + "\n"
    if not path.exists():
        write_atomically(path, text)
        return None
    try:
        copy = json.loads(path.read_bytes())
        cells = fingerprint(copy)
        made_with = copy["metadata"].get(NOTE, FIRST_RELEASE.get(path.name))
        has_outputs = any(cell.get("outputs") for cell in copy["cells"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return f"{path.name} can't be read as a notebook. Rename it to get a new one."
    if shipped in (made_with, cells):
        return None
    if cells != made_with:
        return f"{path.name} has a newer version. Yours is edited; rename it to get the new one."
    try:
        backup = _back_up(path) if has_outputs else None
        write_atomically(path, text)
    except OSError as error:
        return f"{path.name} has a newer version, but can't be replaced: {error.strerror}."
    return f"{path.name} is updated." + (f" Its outputs are in {backup.name}." if backup else "")


def _back_up(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-backup-{number}") for number in itertools.count(1))
    backup = next(name for name in names if not name.exists())
    shutil.copy2(path, backup)
    return backup
