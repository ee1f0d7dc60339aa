"""The arguments of `coinrush site`."""

import argparse
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from .building import build
from .errors import SiteError


def main(arguments: Sequence[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="coinrush site",
        description="Build the games as a static site, which visitors need only a browser for.",
        allow_abbrev=False,
    )
    parser.add_argument("folder", type=Path, help="where to put it; other files there are kept")
    parser.add_argument("notebooks", type=Path, nargs="*", default=[], help="notebooks to add")
    parser.add_argument("--challenge", metavar="CODE", help="the challenge that the site opens on")
    options = parser.parse_intermixed_args(arguments)
    folder = options.folder.expanduser().absolute()
    notebooks = [path.expanduser() for path in options.notebooks]
    try:
        build(folder, options.challenge, notebooks, partial(print, flush=True))
    except SiteError as error:
        sys.exit(f"coinrush site: {error}")
    print(f'The site is ready. To try it:\n  python -m http.server --directory "{folder}"')
