"""The `coinrush site` command: check the inputs, build in a scratch folder, and move it in."""

import argparse
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from ..core.errors import RecordError
from ..extras import missing
from ..rush.challenge import Challenge
from . import SiteError, downloads, lite, notebooks, python
from .placing import place

KERNEL = "jupyterlite-pyodide-kernel"
TOOLS = ("jupyterlite_core", "jupyter_server", "pip")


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
    paths = [path.expanduser() for path in options.notebooks]
    try:
        build(folder, options.challenge, paths, partial(print, flush=True))
    except SiteError as error:
        sys.exit(f"coinrush site: {error}")
    print(f'The site is ready. To try it:\n  python -m http.server --directory "{folder}"')


def build(
    folder: Path, code: str | None, paths: Sequence[Path], say: Callable[[str], None]
) -> None:
    """Build the site into `folder`, with the notebooks at `paths` and the challenge `code`.

    `say` is called with each line of progress.
    """
    if absent := missing(*TOOLS):
        raise SiteError(
            f"it needs {', '.join(absent)}. Install the extra coinrush-widget[site]: "
            'run `pip install ".[site]"` in the project\'s folder'
        )
    if folder.suffix == ".ipynb" or (folder.exists() and not folder.is_dir()):
        raise SiteError(f"{folder} is not a folder. Name the site's folder before any notebooks")
    try:
        challenge = None if code is None else Challenge.from_code(code)
    except RecordError as error:
        raise SiteError(f"the code after --challenge won't do: {error}") from None
    contents = notebooks.gather(paths)
    for path in paths:
        if (name := notebooks.name_on_site(path)) != path.name:
            say(f"Note: {path.name} is called {name} on the site, so that its link works.")
    for name, notebook in contents.items():
        if unavailable := notebooks.unavailable_imports(notebook):
            say(f"Note: {name} imports {', '.join(unavailable)}, which the site doesn't have.")
    new_folders = [it for it in (folder, *folder.parents) if not it.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="coinrush-site-") as work:
            site = _make(Path(work), challenge, contents, say)
            # The old site's files wait on the same disk, so that they can always be moved back.
            with tempfile.TemporaryDirectory(prefix=".coinrush-old-", dir=folder) as scratch:
                place(site, folder, Path(scratch))
    except OSError as error:
        raise SiteError(f"cannot write {error.filename or folder}: {error.strerror}") from None
    finally:
        for made in new_folders:
            with suppress(OSError):  # Only a failed build leaves the folder empty.
                made.rmdir()


def _make(
    work: Path,
    challenge: Challenge | None,
    contents: dict[str, notebooks.Notebook],
    say: Callable[[str], None],
) -> Path:
    """Build the whole site under `work`, and return its folder."""
    say(f"Getting Python for the browser. Downloads are kept in {downloads.cache_folder()}")
    runtime = downloads.npm_package(downloads.PYODIDE)
    wheels = downloads.wheels([*downloads.LIBRARIES, *downloads.EXTENSIONS])
    say("Building the site.")
    site, source = work / "site", work / "source"
    for name, notebook in contents.items():
        lite.write_json(source / "files" / name, notebook)
    runtime_path = f"coinrush/pyodide-{downloads.PYODIDE.version}/"
    [kernel] = [wheels[it] for it in downloads.EXTENSIONS if it.name == KERNEL]
    archive = python.write(
        runtime, [wheels[it] for it in downloads.LIBRARIES], kernel, work / runtime_path
    )
    extensions = [wheels[it] for it in downloads.EXTENSIONS]
    loader = lite.script_path("kernel")
    lite.run(source, site, extensions, loader, runtime=runtime_path, archive=runtime_path + archive)
    (work / "coinrush").rename(site / "coinrush")
    lite.write_pages(site, challenge, contents)
    return site
