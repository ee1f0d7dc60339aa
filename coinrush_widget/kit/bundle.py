"""A view's code, sent to the browser and saved in the notebook once for all of its widgets."""

import os
from pathlib import Path

import anywidget
import traitlets

from ..core.scheduler import Task, Work
from .hosts import can_be_shared

STATIC = Path(__file__).parent.parent / "static"
SECONDS_BETWEEN_LOOKS = 0.3


def read_script(script: str) -> str:
    """`script` is the name of one of ours, or the absolute path of any other."""
    path = (STATIC / script).with_suffix(".js")
    if not path.is_file():
        advice = "; run `pip install -e .` in the checkout" if path.parent == STATIC else ""
        raise FileNotFoundError(f"{path} has not been built{advice}")
    return path.read_text(encoding="utf-8")


LOADER = read_script("loader")


class Bundle(anywidget.AnyWidget):
    """Never shown. anywidget would send `_esm` once per instance, so that is only a loader."""

    _esm = traitlets.Unicode().tag(sync=True)
    _source = traitlets.Unicode().tag(sync=True)

    def __init__(self, script: str) -> None:
        super().__init__(_esm=LOADER, _source=read_script(script))
        if os.environ.get("ANYWIDGET_HMR") == "1":
            Task("hot-reload", self._reload_when_rebuilt(script))

    def _reload_when_rebuilt(self, script: str) -> Work:
        while self.comm:
            yield SECONDS_BETWEEN_LOOKS
            self._source = read_script(script)


_bundles: dict[str, Bundle] = {}


def shared_bundle(script: str) -> Bundle:
    if script not in _bundles or not can_be_shared(_bundles[script]):
        _bundles[script] = Bundle(script)
    return _bundles[script]


def newer_bundle(script: str, lacking: object) -> Bundle:
    """For a page that doesn't have `lacking`. A reloaded VS Code only knows widgets made since."""
    if _bundles.get(script) is lacking:
        del _bundles[script]
    return shared_bundle(script)
