"""The `coinrush` command: put the notebooks in a working folder and open JupyterLab there.

A copy is refreshed until the user edits it. Its metadata holds the fingerprint of the cells that it
was made with, so any later release can tell an edited copy without a list of what earlier ones had.
"""

import argparse
import hashlib
import importlib.util
import itertools
import json
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from . import __version__
from .core.files import write_atomically
from .site import building

NOTEBOOKS = Path(__file__).parent / "static" / "notebooks"
# JupyterLab's simple interface, in a workspace of our own, opens with its side bars shut.
PLAY_PAGE = "/doc/workspaces/coinrush/tree/play.ipynb"
# Defaults for this run alone. A setting that the user has chosen outranks them.
JUPYTER_DEFAULTS = Path(__file__).parent / "jupyter"

# Where a copy's metadata holds its fingerprint.
FINGERPRINT_KEY = "coinrush_cells"
# The first release stored no fingerprint in its copies, so theirs are listed here.
FIRST_RELEASE = {
    "bots.ipynb": "6a2b2e5bd121be23",
    "curves.ipynb": "53e2acea9567821a",
    "lesson.ipynb": "ac140ec74975f6d0",
    "play.ipynb": "f1b9b5f9cd284c28",
    "visual-search.ipynb": "275be7613c2f4f60",
}


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments[:1] == ["site"]:
        building.main(arguments[1:])
        return
    parser = argparse.ArgumentParser(
        prog="coinrush",
        description="Copy the Coin Rush notebooks into a folder and open JupyterLab there.",
        epilog="Other arguments go to JupyterLab, for example --no-browser or --port 9000. "
        "To build a static site instead, see `coinrush site --help`.",
        allow_abbrev=False,
    )
    parser.add_argument(
        "--dir",
        type=Path,
        default=Path("coinrush-notebooks"),
        help="the working folder; notebooks that you have edited are kept (default: %(default)s)",
    )
    parser.add_argument("--version", action="version", version=__version__)
    options, lab_arguments = parser.parse_known_args(arguments)
    if importlib.util.find_spec("jupyterlab") is None:
        sys.exit("coinrush needs JupyterLab: pip install jupyterlab")
    folder = options.dir.expanduser().absolute()
    try:
        for line in update_copies(NOTEBOOKS, folder):
            print(line, flush=True)
    except OSError as error:
        sys.exit(f"coinrush cannot put its notebooks in {folder}: {error.strerror}; try --dir")
    _start_jupyterlab(folder, lab_arguments)


def _start_jupyterlab(folder: Path, arguments: Sequence[str]) -> None:
    from jupyterlab.labapp import LabApp

    config_folders = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH"), str(JUPYTER_DEFAULTS)])
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(config_folders)
    LabApp.launch_instance(
        [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={PLAY_PAGE}", *arguments]
    )


def update_copies(originals: Path, folder: Path) -> list[str]:
    """Copy the notebooks into `folder`, or update unedited copies. Returns lines for the user."""
    folder.mkdir(parents=True, exist_ok=True)
    messages = (_update(it, folder / it.name) for it in sorted(originals.glob("*.ipynb")))
    return [line for line in messages if line]


def fingerprint(notebook: dict[str, Any]) -> str:
    """A hash of a notebook's sources, which running the notebook doesn't change.

    Empty cells are ignored, because Shift+Enter adds one at the end.
    """
    cells = [(cell["cell_type"], "".join(cell["source"]).strip()) for cell in notebook["cells"]]
    return hashlib.sha256(json.dumps([it for it in cells if it[1]]).encode()).hexdigest()[:16]


def _update(original: Path, path: Path) -> str | None:
    """Create or update one copy. Returns a message if the user should know what happened."""
    newest = json.loads(original.read_bytes())
    newest["metadata"][FINGERPRINT_KEY] = shipped = fingerprint(newest)
    text = json.dumps(newest, indent=1, ensure_ascii=False) + "\n"
    if not path.exists():
        write_atomically(path, text)
        return None
    try:
        copy = json.loads(path.read_bytes())
        cells = fingerprint(copy)
        made_with = copy["metadata"].get(FINGERPRINT_KEY, FIRST_RELEASE.get(path.name))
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
