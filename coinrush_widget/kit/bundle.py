"""The front end's code, sent to the browser and saved in the notebook once for all widgets."""

import os
import threading
from pathlib import Path

import anywidget
import traitlets

STATIC = Path(__file__).parent.parent / "static"


def read_script(name: str) -> str:
    path = STATIC / f"{name}.js"
    if not path.is_file():
        raise FileNotFoundError(
            f"{path} has not been built; run `pip install -e .` in the checkout"
        )
    return path.read_text(encoding="utf-8")


class Bundle(anywidget.AnyWidget):
    """Never shown. anywidget would send `_esm` once per instance, so that is only a loader."""

    _esm = read_script("loader")
    _source = traitlets.Unicode().tag(sync=True)


_bundles: dict[str, Bundle] = {}


def shared_bundle(name: str) -> Bundle:
    bundle = _bundles.get(name)
    # In marimo a widget belongs to one run of one cell, for one visitor, so it can't be shared.
    if bundle is None or bundle.comm is None or getattr(bundle.comm, "kernel", None) == "marimo":
        if bundle is None and os.environ.get("ANYWIDGET_HMR") == "1":
            threading.Thread(target=_reload_when_rebuilt, args=[name], daemon=True).start()
        bundle = _bundles[name] = Bundle(_source=read_script(name))
    return bundle


def _reload_when_rebuilt(name: str) -> None:
    import watchfiles

    for _ in watchfiles.watch(STATIC, watch_filter=lambda _, path: Path(path).stem == name):
        _bundles[name]._source = read_script(name)
