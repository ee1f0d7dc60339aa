"""The site's pinned packages, downloaded from the user's pip index and npm registry, and cached."""

import hashlib
import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import platformdirs

from . import SiteError

PINS = Path(__file__).with_name("pins.json")
NPM_REGISTRY = "https://registry.npmjs.org"
TIMEOUT_SECONDS = 60
MAX_BYTES = 100_000_000


class Pin(NamedTuple):
    """One exact package file, as pins.json lists it."""

    name: str
    version: str
    sha256: str


_PINNED = json.loads(PINS.read_bytes())

PYODIDE = Pin(**_PINNED["pyodide"])
"""Python for the browser, from npm."""
PYTHON: str = _PINNED["python"]
LIBRARIES = [Pin(**it) for it in _PINNED["libraries"]]
"""The wheels that the visitor's Python imports."""
EXTENSIONS = [Pin(**it) for it in _PINNED["extensions"]]
"""The wheels that carry JupyterLab extensions."""


def cache_folder() -> Path:
    home = os.environ.get("COINRUSH_HOME") or platformdirs.user_cache_dir("coinrush", False)
    folder = Path(home).expanduser().absolute() / "site-downloads"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def wheels(pins: Sequence[Pin]) -> dict[Pin, Path]:
    """The cached file of each wheel. Those that are missing or damaged are downloaded first."""
    paths = {pin: cache_folder() / f"{pin.name}-{pin.version}.whl" for pin in pins}
    if absent := [pin for pin, path in paths.items() if not _matches(pin, path)]:
        with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
            by_hash = {_sha256(it): it for it in _pip_download(absent, Path(folder))}
            for pin in absent:
                by_hash[pin.sha256].replace(paths[pin])
    return paths


def npm_package(pin: Pin) -> Path:
    """The cached tarball of an npm package. If missing or damaged, it is downloaded first."""
    path = cache_folder() / f"{pin.name}-{pin.version}.tgz"
    if not _matches(pin, path):
        with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
            draft = Path(folder, path.name)
            draft.write_bytes(npm_download(pin.name, pin.version))
            if not _matches(pin, draft):
                raise SiteError(
                    f"the npm registry's {path.name} is not the file that this release pins: "
                    "its hash differs"
                )
            draft.replace(path)
    return path


def npm_download(name: str, version: str) -> bytes:
    url = f"{npm_registry()}/{name}/-/{name}-{version}.tgz"
    try:
        with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read(MAX_BYTES))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise SiteError(f"cannot download {url}: {error}") from None


def npm_registry() -> str:
    """The URL of the registry that npm is configured to use. npm need not be installed."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    users_file = settings.get("npm_config_userconfig") or Path.home() / ".npmrc"
    registry = (
        settings.get("npm_config_registry")
        or _registry_in(Path(".npmrc"))
        or _registry_in(Path(users_file))
        or NPM_REGISTRY
    )
    return registry.rstrip("/")


def _registry_in(npmrc: Path) -> str | None:
    text = npmrc.read_text("utf-8-sig", "replace") if npmrc.is_file() else ""
    found = re.findall(r"""^\s*registry\s*=\s*["']?([^\s"';#]+)""", text, re.MULTILINE)
    return os.path.expandvars(found[-1]) if found else None


def _pip_download(pins: Sequence[Pin], folder: Path) -> list[Path]:
    requirements = folder / "requirements.txt"
    lines = [f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}\n" for pin in pins]
    requirements.write_text("".join(lines), encoding="utf-8")
    pip_download("--no-deps", "--require-hashes", "-r", str(requirements), folder=folder)
    return list(folder.glob("*.whl"))


def pip_download(*arguments: str, folder: Path) -> None:
    """Download pure-Python wheels with pip, which knows the user's indexes and proxies."""
    target = "--only-binary=:all:", "--platform=any", f"--python-version={PYTHON}"
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-input", *target]
    done = subprocess.run(
        [*command, f"--dest={folder}", *arguments], capture_output=True, errors="replace"
    )
    if done.returncode:
        raise SiteError(f"pip cannot download the site's Python packages:\n{done.stderr.strip()}")


def _matches(pin: Pin, path: Path) -> bool:
    return path.is_file() and _sha256(path) == pin.sha256


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
