"""The notebooks that ship with the package run from top to bottom, and are stored clean."""

import os
import sys
from pathlib import Path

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


@every_notebook
def test_runs_without_warnings_and_shows_a_widget(path, tmp_path, monkeypatch):
    # The kernelspec starts "python", which must be this one.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()

    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert any(WIDGET in output.get("data", {}) for output in outputs)


def test_the_first_cell_of_the_play_notebook_shows_a_playground():
    first = code_cells(nbformat.read(NOTEBOOKS / "play.ipynb", as_version=4))[0]
    *statements, shown = first.source.splitlines()
    names = {}
    exec("\n".join(statements), names)
    assert repr(eval(shown, names)) == "<Playground>"
