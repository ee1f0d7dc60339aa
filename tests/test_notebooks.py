"""The notebooks that ship with the package run from top to bottom, and are stored clean."""

import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"

every_notebook = pytest.mark.parametrize(
    "path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.name
)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@every_notebook
def test_is_stored_with_a_kernel_and_without_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert notebook.metadata.kernelspec.name == "python3"
    assert "widgets" not in notebook.metadata
    for cell in code_cells(notebook):
        assert (cell.outputs, cell.execution_count) == ([], None)


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The kernelspec starts "python", which must be this one.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@every_notebook
def test_runs_without_warnings_and_shows_a_widget(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any(WIDGET in output.get("data", {}) for output in outputs)


SHOW_A_BAR = """
import time
from coinrush_widget.lab.running import progress
progress.SHOWN_AFTER_SECONDS = 0.01
with progress.progress_bar(10, is_wanted=True) as bar:
    time.sleep(0.2)
    bar.update(6)
"""


def test_a_progress_bar_leaves_nothing_in_a_saved_notebook():
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SHOW_A_BAR)])
    NotebookClient(notebook, timeout=300).execute()
    assert [it.data for it in notebook.cells[0].outputs] == [{"text/plain": "", "text/html": ""}]
    assert "widgets" not in notebook.metadata


def test_the_first_cell_of_the_play_notebook_shows_a_playground():
    first = code_cells(nbformat.read(NOTEBOOKS / "play.ipynb", as_version=4))[0]
    *statements, shown = first.source.splitlines()
    names = {}
    exec("\n".join(statements), names)
    assert repr(eval(shown, names)) == "<Playground>"


def test_the_search_experiment_shows_only_what_was_played(capsys):
    cells = code_cells(nbformat.read(NOTEBOOKS / "visual-search.ipynb", as_version=4))
    setup, analysis = ("\n".join(cell.source for cell in part) for part in (cells[:2], cells[2:]))
    names, figures = {}, []
    exec(setup, names)
    plt = names["plt"]
    plt.switch_backend("agg")
    names["plt"] = SimpleNamespace(subplots=plt.subplots, show=lambda: figures.append(plt.gcf()))
    exec(analysis, names)
    assert capsys.readouterr().out.count("no target yet") == 3
    assert figures == []

    hunt = names["lens"].hunt
    for level in hunt.levels:
        hunt.click(*hunt.target, 1 + 0.02 * level.lookalikes, path=[(0, 400, 300)])
    exec(analysis, names)
    plt.close("all")
    assert re.search(r"colour: -?0.0 ms.*\nshape: 20.0 ms", capsys.readouterr().out)
    assert len(figures) == 2
