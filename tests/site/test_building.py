"""What `coinrush site` refuses, and what it leaves behind. tests/browser builds a whole site."""

import hashlib
import importlib
import json
import shutil
import sys
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from coinrush_widget import Challenge, cli
from coinrush_widget.site import SiteError, building, downloads, notebooks
from coinrush_widget.site.placing import MANIFEST, place

ROOT = Path(__file__).parent.parent.parent


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def read(folder):
    """An empty folder counts too."""
    return {
        path.relative_to(folder).as_posix(): path.read_text() if path.is_file() else None
        for path in folder.rglob("*")
        if path.name != MANIFEST and (path.is_file() or not any(path.iterdir()))
    }


@pytest.fixture
def public(tmp_path):
    return write(tmp_path / "public", {"CNAME": "mine", "build/notes.txt": "mine"})


@pytest.fixture
def publish(public, tmp_path_factory):
    def publish(files):
        place(write(tmp_path_factory.mktemp("new"), files), public, tmp_path_factory.mktemp("old"))

    return publish


def test_a_rebuild_replaces_its_own_files_and_no_others(public, publish):
    before = read(public)
    publish({"index.html": "1", "build/a.js": "1", "old/b.js": "1", "files/lesson.ipynb": "1"})
    write(public, {"files/lesson.ipynb": "edited", "files/added.txt": "mine"})
    publish({"index.html": "2", "build/c.js": "2"})
    kept = {"files/lesson.ipynb": "edited", "files/added.txt": "mine"}
    assert read(public) == before | kept | {"index.html": "2", "build/c.js": "2"}


@pytest.mark.parametrize("was_ours", [False, True])
def test_somebody_elses_file_stops_the_build(public, publish, was_ours):
    publish({"a.js": "1"} | ({"index.html": "1"} if was_ours else {}))
    before = read(write(public, {"index.html": "my course"}))
    with pytest.raises(SiteError, match=r"index\.html is in the way"):
        publish({"a.js": "2", "index.html": "2"})
    assert read(public) == before


@pytest.mark.parametrize("moves", range(5))
@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_failure_at_any_move_brings_the_old_site_back(public, publish, moves, failure):
    publish({"index.html": "1", "old/a.js": "1"})
    before, listed = read(public), (public / MANIFEST).read_text()
    move, left = shutil.move, iter(range(moves, -100, -1))

    def failing(*paths):
        if next(left) == 0:
            raise failure
        return move(*paths)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shutil, "move", failing)
        with pytest.raises(failure):
            publish({"index.html": "2", "new/b.js": "2", "new/c.js": "2"})
    assert (read(public), (public / MANIFEST).read_text()) == (before, listed)


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """The folder that an npm registry on loopback serves."""
    monkeypatch.setattr(building, "TOOLS", ())
    folder = tmp_path / "registry"
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.delenv("NPM_CONFIG_REGISTRY", raising=False)
        monkeypatch.setenv("npm_config_registry", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield folder
        server.shutdown()


TARBALL = f"pyodide/-/pyodide-{downloads.PYODIDE.version}.tgz"


@pytest.mark.parametrize(
    ("arguments", "served", "message"),
    [
        ([], {}, "cannot download http://127.0.0.1.*404"),
        ([], {TARBALL: "a login page"}, "its hash differs"),
        (["--challenge", Challenge(seed=7).to_code()[:-3]], {}, "after --challenge.*cut short"),
        (["absent.ipynb"], {}, "cannot read absent.ipynb"),
        (["notes.txt"], {}, "notes.txt is not a notebook"),
        (["broken.ipynb"], {}, "broken.ipynb can't be read as a notebook"),
        (["a/one.ipynb", "--challenge", Challenge().to_code(), "b/ONE.ipynb"], {}, "two notebooks"),
    ],
)
def test_a_failure_says_why_and_leaves_nothing(
    registry, tmp_path, monkeypatch, arguments, served, message
):
    write(registry, served)
    blank = '{"cells": [], "metadata": {}}'
    files = {"notes.txt": "", "broken.ipynb": "[]", "a/one.ipynb": blank, "b/ONE.ipynb": blank}
    monkeypatch.chdir(write(tmp_path / "work", files))
    with pytest.raises(SystemExit, match=message):
        cli.main(["site", "new/public", *arguments])
    assert read(tmp_path / "work") == files


def test_a_download_is_kept_and_a_damaged_one_is_fetched_again(registry):
    pin = downloads.PYODIDE._replace(sha256=hashlib.sha256(b"python").hexdigest())
    write(registry, {TARBALL: "python"})
    downloads.npm_package(pin).write_text("pyt")
    assert downloads.npm_package(pin).read_text() == "python"
    shutil.rmtree(registry)
    assert downloads.npm_package(pin).read_text() == "python"


def test_pips_failure_is_passed_on(tmp_path, monkeypatch):
    pytest.importorskip("pip")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(SiteError, match=r"(?s)pip cannot download.*anywidget"):
        downloads.wheels(downloads.EXTENSIONS[:1])


def test_the_registry_is_the_one_that_npm_would_use(tmp_path, monkeypatch):
    for name in "npm_config_registry", "NPM_CONFIG_REGISTRY", "NPM_CONFIG_USERCONFIG":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("npm_config_userconfig", str(tmp_path / "user"))
    monkeypatch.chdir(tmp_path)
    assert downloads.npm_registry() == "https://registry.npmjs.org"
    (tmp_path / "user").write_bytes(b'\xef\xbb\xbfregistry = "https://a.test/npm/"\r\n;registry=x')
    assert downloads.npm_registry() == "https://a.test/npm"
    write(tmp_path, {".npmrc": "@scope:registry=https://x.test\nregistry=https://b.test"})
    assert downloads.npm_registry() == "https://b.test"


def test_the_pins_meet_every_dependency():
    """If this fails, run `python -m scripts.pin_site`."""
    tomllib = importlib.import_module("tomllib" if sys.version_info >= (3, 11) else "tomli")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pinned = {pin.name: pin.version for pin in [*downloads.LIBRARIES, *downloads.EXTENSIONS]}
    for need in map(Requirement, project["dependencies"]):
        assert pinned[canonicalize_name(need.name)] in need.specifier
    lite = f"jupyterlite-core=={pinned['jupyterlite-pyodide-kernel']}"
    assert lite in project["optional-dependencies"]["site"]


def test_our_notebook_needs_nothing_that_the_site_lacks():
    [(name, notebook)] = notebooks.gather([]).items()
    assert (name, notebooks.unavailable_imports(notebook)) == ("play.ipynb", [])
    assert ".ipynb" not in json.dumps(notebook["cells"])
    [curves, _] = notebooks.gather([ROOT / "notebooks/curves.ipynb"]).values()
    assert "lab" in notebooks.unavailable_imports(curves)


@pytest.mark.parametrize(
    ("name", "on_site"),
    [
        ("Lesson #1", "Lesson 1"),
        ("Why? 100% luck", "Why 100 luck"),
        ("#", "notebook"),
        ("第 1 课 (a+b) & more", "第 1 课 (a+b) & more"),
    ],
)
def test_a_notebooks_name_loses_only_what_would_break_its_link(name, on_site):
    assert notebooks.name_on_site(Path(f"{name}.ipynb")) == f"{on_site}.ipynb"
