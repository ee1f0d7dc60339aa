"""Configuring and running JupyterLite's builder, and adding our own pages to its output."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from string import Template

from ..rush.challenge import Challenge
from . import SiteError

# The first page runs on `repl`, which is the smallest. The others are the notebooks' pages.
APPS = ("repl", "notebooks", "tree", "edit")
ICON = "coinrush/icon.svg"
KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
# Packages that the kernel must not try to install. Our archive has all but Jedi, which is unused.
PRELOADED = ("micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython")
# The first that the browser allows is used. In another site's frame, that may be only memory.
STORAGE_DRIVERS = ("asyncStorage", "localStorageWrapper", "memoryStorageDriver")
HERE = Path(__file__).parent
SCRIPTS = HERE.parent / "static" / "site"
# Plugins that the first page disables. It needs none, and the first would run code from a link.
UNUSED_PLUGINS = (
    "@jupyterlite/repl-extension:console",
    "@jupyterlite/application-extension:service-worker-manager",
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/apputils-extension:notification",
    "@jupyterlab/codemirror-extension:commands",
    "@jupyterlab/mathjax-extension",
)


def run(
    work: Path, site: Path, extensions: Iterable[Path], loader: str, *, runtime: str, archive: str
) -> None:
    """Build JupyterLite into `site`, with the notebooks in `work/files`.

    `loader`, `runtime` and `archive` are the paths, within the site, of the script that starts
    Pyodide, of Pyodide's folder, and of the archive of Python modules.
    """
    kernel = {
        "pyodideUrl": f"./{loader}",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": PRELOADED, "indexURL": runtime, "archiveURL": archive},
    }
    page = {
        "appName": "Coin Rush",
        "faviconUrl": f"./{ICON}",
        "enableMemoryStorage": True,
        **{f"{it}StorageDrivers": STORAGE_DRIVERS for it in ("contents", "settings", "workspaces")},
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
        "ignore_contents": [],  # By default, Untitled.ipynb would be left out.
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


def script_path(name: str) -> str:
    """A script's path within the site. It includes a hash, so that no browser cache is stale."""
    digest = hashlib.sha256((SCRIPTS / f"{name}.js").read_bytes()).hexdigest()
    return f"coinrush/{name}-{digest[:16]}.js"


def write_pages(site: Path, challenge: Challenge | None, notebooks: Iterable[str]) -> None:
    """Replace JupyterLite's console with the first page, and add our script to notebook pages."""
    for name in "play", "notebook", "kernel":
        shutil.copyfile(SCRIPTS / f"{name}.js", site / script_path(name))
    shutil.rmtree(site / "repl")
    shutil.copyfile(HERE / "index.html", site / "index.html")
    shutil.copyfile(HERE / "icon.svg", site / ICON)
    options = {
        "exposeAppInBrowser": True,
        "disabledExtensions": UNUSED_PLUGINS,
        "settingsUrl": "../build/schemas",
        "themesUrl": "./build/themes",
    }
    write_json(site / "play" / "jupyter-lite.json", page_config(options))
    write_contents(site, challenge, notebooks)
    # Inline and in a block, so that it runs before any module and declares no global.
    prelude = f"<script>{{{(SCRIPTS / 'prelude.js').read_text(encoding='utf-8')}}}</script>"
    page = Template((HERE / "play.html").read_text(encoding="utf-8")).substitute(
        script=script_path("play"), prelude=prelude
    )
    (site / "play" / "index.html").write_bytes(page.encode())
    shutil.copyfile(site / "jupyter-lite.ipynb", site / "play" / "jupyter-lite.ipynb")
    script = f'<script type="module" src="../{script_path("notebook")}"></script></head>'
    for app in "notebooks", "tree":
        path = site / app / "index.html"
        page = path.read_text(encoding="utf-8").replace("<script", f"{prelude}<script", 1)
        path.write_bytes(page.replace("</head>", script, 1).encode())
    for notebook in list(site.rglob("*.ipynb")):  # See js/src/site/prelude.ts.
        shutil.copyfile(notebook, f"{notebook}.json")
    (site / ".nojekyll").touch()  # Or GitHub Pages would leave out some files.


def write_contents(site: Path, challenge: Challenge | None, notebooks: Iterable[str]) -> None:
    """Write what the first page offers. It is not in the page, which a browser may have cached."""
    contents = {"challenge": challenge and challenge.to_code(), "notebooks": list(notebooks)}
    write_json(site / "play" / "contents.json", contents)


def page_config(options: dict[str, object]) -> dict[str, object]:
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": options}


def write_json(path: Path, value: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1), encoding="utf-8", newline="\n")
