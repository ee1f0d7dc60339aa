"""The `coinrush` command: put the notebooks in a working folder and open JupyterLab there."""

import argparse
import importlib.util
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from . import __version__
from .notebook_copies import update_copies
from .site import command as site_command

NOTEBOOKS = Path(__file__).parent / "static" / "notebooks"
# JupyterLab's simple interface, in a workspace of our own, opens with its side bars shut.
PLAY_PAGE = "/doc/workspaces/coinrush/tree/play.ipynb"
# Defaults for this run alone. A setting that the user has chosen outranks them.
JUPYTER_DEFAULTS = Path(__file__).parent / "jupyter"


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    if arguments[:1] == ["site"]:
        site_command.main(arguments[1:])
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
