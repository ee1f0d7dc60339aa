"""The exact files that go into a site. `python -m scripts.pin_site` writes `pins.json`."""

import json
from pathlib import Path
from typing import NamedTuple

PINS = Path(__file__).with_name("pins.json")


class Pin(NamedTuple):
    name: str
    version: str
    sha256: str


_PINNED = json.loads(PINS.read_bytes())

PYODIDE = Pin(**_PINNED["pyodide"])
"""Python for the browser, from npm."""
PYTHON: str = _PINNED["python"]
LIBRARIES = [Pin(**it) for it in _PINNED["libraries"]]
"""The wheels that it imports."""
EXTENSIONS = [Pin(**it) for it in _PINNED["extensions"]]
"""The wheels that carry JupyterLab extensions."""
