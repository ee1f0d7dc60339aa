"""Our own pages and scripts, added to what JupyterLite has built."""

import hashlib
import html
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from string import Template

from ..rush.challenge import Challenge
from .lite import ICON, page_config, write_json

HERE = Path(__file__).parent
SCRIPTS = HERE.parent / "static" / "site"
# None of these serves a page that only shows widgets. The first would run code from a link.
UNUSED_PLUGINS = (
    "@jupyterlite/repl-extension:console",
    "@jupyterlite/application-extension:service-worker-manager",
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlab/apputils-extension:notification",
    "@jupyterlab/codemirror-extension:commands",
    "@jupyterlab/mathjax-extension",
)


def script_path(name: str) -> str:
    """Within the site. It follows from the script's content, so that no cache is stale."""
    digest = hashlib.sha256((SCRIPTS / f"{name}.js").read_bytes()).hexdigest()
    return f"coinrush/{name}-{digest[:16]}.js"


def write(site: Path, challenge: Challenge | None, notebooks: Iterable[str]) -> None:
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
    contents = {"challenge": challenge and challenge.to_code(), "notebooks": list(notebooks)}
    page = Template((HERE / "play.html").read_text(encoding="utf-8")).substitute(
        script=script_path("play"), contents=html.escape(json.dumps(contents))
    )
    (site / "play" / "index.html").write_bytes(page.encode())
    shutil.copyfile(site / "jupyter-lite.ipynb", site / "play" / "jupyter-lite.ipynb")
    script = f'<script type="module" src="../{script_path("notebook")}"></script></head>'
    for app in "notebooks", "tree":
        path = site / app / "index.html"
        path.write_bytes(path.read_bytes().replace(b"</head>", script.encode(), 1))
    (site / ".nojekyll").touch()  # Or GitHub Pages would leave out some files.
