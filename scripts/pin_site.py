"""Write coinrush_widget/site/pins.json: python -m scripts.pin_site

Run it after adding a dependency, or changing the version of JupyterLite in pyproject.toml.
"""

import hashlib
import json
import re
import tempfile
import zipfile
from email.parser import BytesParser
from importlib.metadata import version
from pathlib import Path

import tomllib
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from coinrush_widget.site import downloads

PROJECT = Path(__file__).parent.parent / "pyproject.toml"
# The kernel was made for the IPython of Pyodide's own distribution.
KERNEL_NEEDS = ("comm", "ipython~=9.12.0", "micropip~=0.11.1")
EXTENSIONS = ("anywidget", "jupyterlab-widgets", "jupyterlite-pyodide-kernel")
# Jedi only completes names, and the others hold no Python that a kernel imports.
LEFT_OUT = {"jedi", "jupyterlab-widgets", "widgetsnbextension"}
BROWSER = {"sys_platform": "emscripten", "python_version": downloads.PYTHON, "extra": ""}


def download(requirement: str, folder: Path) -> Path:
    folder = Path(tempfile.mkdtemp(dir=folder))
    downloads.pip_download("--no-deps", requirement, folder=folder)
    return next(folder.glob("*.whl"))


def needs_of(wheel: Path) -> list[Requirement]:
    """pip would judge markers by this computer, not by the browser."""
    with zipfile.ZipFile(wheel) as archive:
        [name] = [it for it in archive.namelist() if re.fullmatch(r"[^/]+-info/METADATA", it)]
        lines = BytesParser().parsebytes(archive.read(name)).get_all("Requires-Dist", [])
    return [it for it in map(Requirement, lines) if not it.marker or it.marker.evaluate(BROWSER)]


def pin(wheel: Path) -> dict[str, str]:
    name, number, *_ = parse_wheel_filename(wheel.name)
    return downloads.Pin(
        name, str(number), hashlib.sha256(wheel.read_bytes()).hexdigest()
    )._asdict()


def main(folder: Path) -> None:
    own = tomllib.loads(PROJECT.read_text(encoding="utf-8"))["project"]["dependencies"]
    waiting = list(map(Requirement, [*KERNEL_NEEDS, *own]))
    wheels: dict[str, Path] = {}
    for need in waiting:
        name = canonicalize_name(need.name)
        if name not in wheels:
            wheels[name] = download(f"{name}{need.specifier}", folder)
            waiting += [] if name in LEFT_OUT else needs_of(wheels[name])
        if (found := pin(wheels[name])["version"]) not in need.specifier:
            raise SystemExit(f"{name} {found} was chosen, but {need} is needed too")
    kernel = download(f"{EXTENSIONS[-1]}=={version('jupyterlite-core')}", folder)
    wheels[EXTENSIONS[-1]] = kernel
    constants = zipfile.Path(kernel, "jupyterlite_pyodide_kernel/constants.py").read_text()
    [pyodide] = re.findall(r'^PYODIDE_VERSION = "(.+)"', constants, re.MULTILINE)
    [python] = re.findall(r'^PYODIDE_PYTHON_VERSION = "(.+)"', constants, re.MULTILINE)
    digest = hashlib.sha256(downloads.npm_download("pyodide", pyodide)).hexdigest()
    pinned = {
        "python": python,
        "pyodide": downloads.Pin("pyodide", pyodide, digest)._asdict(),
        "extensions": [pin(wheels[name]) for name in EXTENSIONS],
        "libraries": [
            pin(wheels[it]) for it in sorted(wheels.keys() - LEFT_OUT - {EXTENSIONS[-1]})
        ],
    }
    downloads.PINS.write_text(json.dumps(pinned, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
