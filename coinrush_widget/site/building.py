"""Building a site: check the inputs, download, make it in a scratch folder, and move it in."""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ..core.errors import RecordError
from ..core.extras import missing
from ..rush.challenge import Challenge
from . import downloads, lite, notebooks, pages, pins, python
from .errors import SiteError
from .placing import place

TOOLS = ("jupyterlite_core", "jupyter_server", "pip")


def build(
    folder: Path, code: str | None, paths: Sequence[Path], say: Callable[[str], None]
) -> None:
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
    for name, notebook in contents.items():
        if lacking := notebooks.lacking_imports(notebook):
            say(f"Note: {name} imports {', '.join(lacking)}, which the site doesn't have.")
    new_folders = [it for it in (folder, *folder.parents) if not it.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="coinrush-site-") as work:
            site = _make(Path(work), challenge, contents, say)
            # Beside the files that it takes, so that they can always be put back.
            with tempfile.TemporaryDirectory(prefix=".coinrush-old-", dir=folder) as scratch:
                place(site, folder, Path(scratch))
    except OSError as error:
        raise SiteError(f"cannot write {error.filename or folder}: {error.strerror}") from None
    finally:
        for made in new_folders:
            with suppress(OSError):  # After a success, it is not empty.
                made.rmdir()


def _make(
    work: Path,
    challenge: Challenge | None,
    contents: dict[str, notebooks.Notebook],
    say: Callable[[str], None],
) -> Path:
    say(f"Getting Python for the browser. Downloads are kept in {downloads.cache_folder()}")
    runtime = downloads.npm_package(pins.PYODIDE)
    wheels = downloads.wheels([*pins.LIBRARIES, *pins.EXTENSIONS])
    say("Building the site.")
    site, source = work / "site", work / "source"
    for name, notebook in contents.items():
        lite.write_json(source / "files" / name, notebook)
    own = f"coinrush/pyodide-{pins.PYODIDE.version}/"
    [kernel] = [wheels[it] for it in pins.EXTENSIONS if it.name == "jupyterlite-pyodide-kernel"]
    archive = python.write(runtime, [wheels[it] for it in pins.LIBRARIES], kernel, work / own)
    extensions = [wheels[it] for it in pins.EXTENSIONS]
    loader = pages.script_path("kernel")
    lite.run(source, site, extensions, loader, runtime=own, archive=own + archive)
    (work / "coinrush").rename(site / "coinrush")
    pages.write(site, challenge, contents)
    return site
