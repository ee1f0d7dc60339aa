"""The `coinrush` command: put the notebooks in a working folder and open JupyterLab there."""

import argparse
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path

from . import __version__
from .notebook_copies import update_copies

NOTEBOOKS = Path(__file__).parent / "static" / "notebooks"
PLAY_NOTEBOOK = "play.ipynb"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="coinrush",
        description="Copy the Coin Rush notebooks into a folder and open JupyterLab there.",
        epilog="Other arguments go to JupyterLab, for example --no-browser or --port 9000.",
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

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(
        [
            str(folder / PLAY_NOTEBOOK),
            f"--ServerApp.root_dir={folder}",
            # So that the address that JupyterLab prints leads to the game as well.
            f"--LabApp.default_url=/lab/tree/{PLAY_NOTEBOOK}",
            *lab_arguments,
        ]
    )
