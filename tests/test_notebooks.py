"""The notebooks that ship with the package run from top to bottom, and are stored clean."""

import os
import re
import sys
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest
from nbclient import NotebookClient

from tests import notebook_claims as claims

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
WIDGET = "application/vnd.jupyter.widget-view+json"


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@pytest.mark.parametrize("path", claims.NOTEBOOKS, ids=lambda it: it.name)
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


@pytest.mark.parametrize(
    "path", [it for it in claims.NOTEBOOKS if it not in claims.WITH_GAMES], ids=lambda it: it.name
)
def test_runs_without_warnings_shows_a_widget_and_bears_out_its_prose(path, tmp_path):
    """The notebooks with games are run in a browser instead."""
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.append(nbformat.v4.new_code_cell(claims.checking_code(path)))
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


def source_of(notebook, *ids):
    cells = {it.id: it.source for it in nbformat.read(NOTEBOOKS / notebook, as_version=4).cells}
    return "\n".join(cells[id] for id in ids)


class Search:
    """visual-search.ipynb, with its analysis run once before anything is played."""

    def __init__(self, edit=lambda source: source):
        self.names, self.figures = {}, []
        exec(edit(source_of("visual-search.ipynb", "design", "play")), self.names)
        self.lens, plt = self.names["lens"], self.names["plt"]
        plt.switch_backend("agg")

        def show():
            self.figures.append(plt.gcf())
            plt.close()

        self.names["plt"] = SimpleNamespace(subplots=plt.subplots, show=show)
        self.run("trials", "slopes", "paths")

    def run(self, *ids):
        exec(source_of("visual-search.ipynb", *ids), self.names)

    def play(self):
        hunt = self.lens.hunt
        for level in hunt.levels:
            hunt.click(*hunt.target, 1 + 0.02 * level.lookalikes, path=[(0, 400, 300)])


@pytest.mark.parametrize("target", ["square", "dot"])
def test_the_search_experiment_shows_what_was_played_by_now(capsys, target):
    search = Search(lambda source: source.replace('shape="square"', f'shape="{target}"'))
    assert capsys.readouterr().out.count("no target yet") == 3
    assert search.figures == []
    search.play()
    search.run("paths", "slopes")
    assert re.search(r"colour: -?0.0 ms.*\nshape: 20.0 ms", capsys.readouterr().out)
    assert len(search.figures) == 2


def test_the_search_experiment_says_that_it_leaves_out_trials_with_other_noise(capsys):
    search = Search()
    search.play()
    search.lens.new_hunt()
    search.lens.noise = 2
    search.play()
    search.run("slopes")
    said = capsys.readouterr().out
    assert re.search(r"18 with Noise changed.*\n18 of your 36.*\n.*\nshape: 20.0 ms", said)


def test_the_lesson_credits_a_bet_however_it_is_typed(capsys):
    names = {}
    exec(source_of("lesson.ipynb", "setup", "bets", "compare-easy"), names)
    names["bets"] = dict(zip(names["bets"], ["Up", " DOWN ", "same."], strict=True))
    exec(source_of("lesson.ipynb", "settle"), names)
    assert capsys.readouterr().out.count("you win") == 3
