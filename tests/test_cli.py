"""The `coinrush` command."""

import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest
from jupyter_core.paths import jupyter_config_path
from jupyterlab.labapp import LabApp

from coinrush_widget import __version__, cli


@pytest.fixture
def launches(tmp_path, monkeypatch):
    """The arguments of each start of JupyterLab, which does not really start."""
    calls = []
    monkeypatch.setattr(LabApp, "launch_instance", calls.append)
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    monkeypatch.chdir(tmp_path)
    return calls


def contents(folder):
    return {path.name: nbformat.read(path, 4).cells for path in folder.glob("*.ipynb")}


@contextmanager
def editing(path):
    notebook = nbformat.read(path, 4)
    yield notebook.cells
    nbformat.write(notebook, path)


def run_through(path):
    """As Shift+Enter leaves it."""
    with editing(path) as cells:
        code = next(cell for cell in cells if cell.cell_type == "code")
        code.outputs = [nbformat.v4.new_output("stream", text="my result")]
        cells.append(nbformat.v4.new_code_cell())


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "coinrush-notebooks"


@pytest.fixture
def upgrade(tmp_path, monkeypatch):
    """Install a later release, in which every notebook has changed."""
    monkeypatch.setattr(cli, "NOTEBOOKS", shutil.copytree(cli.NOTEBOOKS, tmp_path / "release"))

    def upgrade():
        for path in cli.NOTEBOOKS.glob("*.ipynb"):
            with editing(path) as cells:
                cells[0].source += " Better."

    return upgrade


def test_copies_the_notebooks_and_opens_the_play_notebook(launches, tmp_path):
    cli.main([])
    folder = tmp_path / "coinrush-notebooks"
    assert "play.ipynb" in contents(folder)
    assert contents(folder) == contents(cli.NOTEBOOKS)
    assert launches == [[f"--ServerApp.root_dir={folder}", f"--LabApp.default_url={cli.PLAY_PAGE}"]]


def test_keeps_the_users_config_folders_ahead_of_its_own(launches, monkeypatch):
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "mine")
    cli.main([])
    assert jupyter_config_path()[:2] == ["mine", str(cli.JUPYTER_DEFAULTS)]


def test_keeps_an_edited_notebook(launches, tmp_path):
    cli.main([])
    notebook = tmp_path / "coinrush-notebooks" / "play.ipynb"
    notebook.write_text("my work")
    cli.main([])
    assert notebook.read_text() == "my work"
    assert len(launches) == 2


def test_refreshes_the_copies_of_the_first_release(launches, folder, upgrade):
    folder.mkdir()
    sample = Path(__file__).parent / "samples/v1/notebooks.json.gz"
    for name, text in json.loads(gzip.decompress(sample.read_bytes())).items():
        (folder / name).write_text(text, encoding="utf-8")
    upgrade()
    cli.main([])
    assert contents(folder) == contents(cli.NOTEBOOKS)


def test_every_later_release_refreshes_the_copies_of_this_one(launches, folder, upgrade, capsys):
    cli.main([])
    for _ in range(2):
        upgrade()
        cli.main([])
        assert contents(folder) == contents(cli.NOTEBOOKS)
        assert capsys.readouterr().out.count("is updated.\n") == len(contents(folder))


def test_outputs_are_backed_up_and_no_backup_is_replaced(launches, folder, upgrade, capsys):
    cli.main([])
    for backup in "play-backup-1.ipynb", "play-backup-2.ipynb":
        run_through(folder / "play.ipynb")
        before = (folder / "play.ipynb").read_bytes()
        cli.main([])
        assert ((folder / "play.ipynb").read_bytes(), capsys.readouterr().out) == (before, "")
        upgrade()
        cli.main([])
        assert (folder / backup).read_bytes() == before
        assert f"play.ipynb is updated. Its outputs are in {backup}." in capsys.readouterr().out


def test_says_when_an_edited_notebook_has_a_newer_version(launches, folder, upgrade, capsys):
    cli.main([])
    with editing(folder / "play.ipynb") as cells:
        cells[1].source += "  # Mine."
    mine = (folder / "play.ipynb").read_bytes()
    cli.main([])
    assert capsys.readouterr().out == ""
    upgrade()
    cli.main([])
    assert "play.ipynb has a newer version" in capsys.readouterr().out
    assert (folder / "play.ipynb").read_bytes() == mine


def test_brings_back_a_deleted_notebook(launches, tmp_path):
    cli.main(["--dir", "a/new folder"])
    (tmp_path / "a/new folder/play.ipynb").unlink()
    cli.main(["--dir", "a/new folder"])
    assert contents(tmp_path / "a/new folder") == contents(cli.NOTEBOOKS)


def test_passes_other_arguments_on(launches):
    cli.main(["--no-browser", "--dir", "here", "--port", "9000", "--debug"])
    assert launches[0][-4:] == ["--no-browser", "--port", "9000", "--debug"]
    assert "--dir" not in launches[0]


def test_names_a_folder_that_it_cannot_use(launches, tmp_path):
    (tmp_path / "taken").write_text("a file")
    with pytest.raises(SystemExit, match=r"taken.*try --dir"):
        cli.main(["--dir", "taken"])
    assert launches == []


def test_says_when_jupyterlab_is_missing(launches, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "jupyterlab", None)
    with pytest.raises(SystemExit, match="needs JupyterLab"):
        cli.main([])
    assert not (tmp_path / "coinrush-notebooks").exists()


def test_prints_its_version(launches, capsys):
    with pytest.raises(SystemExit):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"{__version__}\n"


def wait_until_listening(process, port):
    """JupyterLab prints its address a moment before it answers there."""
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return


@pytest.fixture
def lab_address(tmp_path):
    """Run the installed command for real, until it prints where JupyterLab is."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    folders = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"
    command = [
        Path(sys.executable).parent / "coinrush",
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--port-retries=0",
        "--LabApp.extension_manager=readonly",
    ]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=os.environ | {name: str(tmp_path / name) for name in folders},
        stdin=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        watchdog = threading.Timer(120, process.kill)
        watchdog.start()
        try:
            log = ""
            for line in process.stderr:
                log += line
                if address := re.search(r"http://127\.0\.0\.1:\d+/\S*token=\w+", line):
                    wait_until_listening(process, port)
                    yield address[0]
                    break
            else:
                pytest.fail(f"JupyterLab did not start:\n{log}")
        finally:
            process.terminate()
            process.communicate()
            watchdog.cancel()


def test_really_starts_jupyterlab_on_the_play_notebook(lab_address):
    server, page, token = re.fullmatch(r"(http://[^/]+)(.*)\?token=(\w+)", lab_address).groups()
    assert page == "/doc/workspaces/coinrush/tree/play.ipynb"

    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(lab_address) as response:
        assert b"JupyterLab" in response.read()
    with direct.open(f"{server}/api/contents/play.ipynb?token={token}") as response:
        cells = json.load(response)["content"]["cells"]
    assert any("Playground(" in cell["source"] for cell in cells)
