"""Running JupyterLite's builder, and all that we tell it."""

import json
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

from .errors import SiteError

# The first page runs on `repl`, which is the smallest. The others are the notebooks' pages.
APPS = ("repl", "notebooks", "tree", "edit")
ICON = "coinrush/icon.svg"
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
# Our archive has these, so the kernel must not try to install them. It does without Jedi.
PRELOADED = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")


def run(
    work: Path, site: Path, extensions: Iterable[Path], loader: str, *, runtime: str, archive: str
) -> None:
    """`work/files` has the notebooks. The strings are paths within the site."""
    kernel = {
        "pyodideUrl": f"./{loader}",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": PRELOADED, "indexURL": runtime, "archiveURL": archive},
    }
    page = {
        "appName": "Coin Rush",
        "faviconUrl": f"./{ICON}",
        "enableMemoryStorage": True,  # For browsers that refuse every other kind.
        "litePluginSettings": {KERNEL_PLUGIN: kernel},
        "settingsOverrides": {"@jupyterlab/apputils-extension:themes": {"adaptive-theme": True}},
    }
    build = {
        "apps": APPS,
        "output_dir": str(site),
        "federated_extensions": list(map(str, extensions)),
        # Neither the extensions nor the add-ons that happen to be installed may change the site.
        "ignore_sys_prefix": True,
        "disable_addons": [
            f"jupyterlite-pyodide-kernel-{it}" for it in ("lock", "piplite", "pyodide")
        ],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
    }
    write_json(work / "jupyter-lite.json", page_config(page))
    write_json(work / "jupyter_lite_config.json", {"LiteBuildConfig": build})
    done = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=work,
        env={name: it for name, it in os.environ.items() if not name.startswith("JUPYTERLITE_")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if done.returncode:
        ending = "\n".join(done.stdout.splitlines()[-20:])
        raise SiteError(f"JupyterLite's builder failed:\n{ending}")


def page_config(options: dict[str, object]) -> dict[str, object]:
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": options}


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1), encoding="utf-8", newline="\n")
