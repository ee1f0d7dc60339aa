"""Smoke tests in the other hosts."""

import pytest
from playwright.sync_api import expect

from coinrush_widget import Game

from .board import BLUE_ROLL, BLUE_SHARE, Board, boards, show
from .driver import (
    KERNEL_IS_READY,
    STARTUP_SECONDS,
    Notebook,
    new_page,
    serve,
    wait_until,
    write_notebook,
)
from .firefox import firefox, what_to_install

SLOTS = [[1] * 9, [1], BLUE_ROLL]
GAME = f"Game(slots={SLOTS}, seed=7)"
IMPORT = "from coinrush_widget import CoinRush, Game, Playground"


def play(board):
    """Only Python can merge and deal, so the right coins prove the round trip."""
    game = Game(slots=SLOTS, seed=7)
    assert board.show().blue_slots() == [2]
    board.slot(1).scroll_into_view_if_needed()  # This waits until the host has stopped moving it.
    board.drag(1, 0)
    game.move(1, 0)
    expect(board.stat("score")).to_have_text("100")
    for _ in range(2):
        board.page.keyboard.press("d")
        game.deal()
    board.expect_coins(game.slots)
    expect(board.root).to_have_attribute("data-health", "ready")


@pytest.fixture
def blank_page(browser, watch):
    page = new_page(browser)
    watch(page)
    yield page
    page.context.close()


def test_notebook_7(open_notebook):
    with open_notebook(host="notebook") as notebook:
        board = show(notebook, f"Playground({GAME})")
        handle = notebook.page.locator(".coinrush-merge_threshold .noUi-handle")
        expect(handle).to_have_attribute("aria-label", "Merge threshold")
        play(board)

        # Unlike JupyterLab, this host sees each key before the widget does.
        cells = notebook.cells()
        handle.focus()
        notebook.page.keyboard.type("dd1")
        assert notebook.cells() == cells


def test_voila(blank_page, tmp_path):
    write_notebook(tmp_path / "app.ipynb", [IMPORT, f"Playground({GAME})"])

    def arguments(port, token):
        return ["app.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]

    with serve(tmp_path, "voila", arguments) as server:
        blank_page.goto(server.origin)
        play(Board(boards(blank_page)))
        expect(blank_page.locator(".coinrush-merge_threshold")).to_be_visible()


MARIMO_APP = f"""
import marimo

app = marimo.App()


@app.cell
def _():
    import marimo as mo
    {IMPORT}

    again = mo.ui.button(label="Run again")
    again
    return CoinRush, Game, again


@app.cell
def _(CoinRush, Game, again):
    again.value
    CoinRush({GAME})


@app.cell
def _():
    from coinrush_widget import CityTour

    CityTour()
"""


def test_marimo(blank_page, tmp_path):
    (tmp_path / "app.py").write_text(MARIMO_APP, encoding="utf-8")

    def arguments(port, token):
        return ["run", "app.py", "--headless", "--host=127.0.0.1", f"--port={port}"]

    with serve(tmp_path, "marimo", arguments) as server:
        blank_page.goto(server.origin)
        board = Board(boards(blank_page).first)
        play(board)
        blank_page.get_by_role("button", name="Run again").click()
        board.expect_coins(SLOTS)
        play(board)

        blank_page.reload()  # A new visitor, in the same process.
        board.expect_coins(SLOTS)
        tour = blank_page.locator(".citytour")
        tour.locator('[data-action="onward"]').click()
        run = Board(tour.locator(".coinrush")).show()
        run.press("deal")
        expect(run.button("deal")).to_contain_text("5 left")


@pytest.mark.skipif(bool(what_to_install()), reason=f"to test in Firefox, {what_to_install()}")
def test_firefox(server, tmp_path):
    cells = [f"{IMPORT}\nPlayground({GAME}, forecast=False)"]
    write_notebook(server.folder / "firefox.ipynb", cells)
    game = Game(slots=SLOTS, seed=7)
    game.move(1, 0)
    game.deal()
    game.deal()

    def slot(index):
        return f'[data-slot="{index}"]'

    def wait_for(selector):
        wait_until(lambda: tab.evaluate(f"!!document.querySelector({selector!r})"), selector)

    with firefox(tmp_path / "profile") as tab:
        tab.goto(server.url("lab/workspaces/firefox/tree/firefox.ipynb"))
        wait_until(lambda: tab.evaluate(f"({KERNEL_IS_READY})()"), "the kernel", STARTUP_SECONDS)
        tab.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        tab.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
        wait_for('.coinrush[data-drawn="true"][data-settled="true"]')
        wait_for('.noUi-handle[aria-label="Merge threshold"]')
        wait_for("body:not(:has(#jupyterlab-splash))")
        assert tab.evaluate(f"({BLUE_SHARE})(document.querySelector({slot(2)!r}))") > 0.2
        tab.drag(slot(1), slot(0))
        tab.type("dd")
        for index, coins in enumerate(game.slots):
            wait_for(f'{slot(index)}[data-coins="{",".join(map(str, coins))}"]')
        tab.evaluate(f"{Notebook.PANEL}.sessionContext.shutdown()")
        assert [error for error in tab.errors if "blob:" in error] == []
