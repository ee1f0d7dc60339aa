"""Our notebooks, gone through as a student does: Shift+Enter from the top, playing in between."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.notebook_claims import MAKES_A_GAME, WITH_GAMES, checking_code

from .board import Board, show
from .driver import COMMAND_SECONDS, Notebook
from .hunt import HuntView

CELLS = f"{Notebook.PANEL}.model.sharedModel.cells"


class Cell:
    def __init__(self, notebook, index, source):
        self.notebook, self.page, self.index = notebook, notebook.page, index
        self.game = self.page.locator(
            f'.jp-Cell[data-windowed-list-index="{index}"] :is(.citytour, .lenshunt, .coinrush)'
        ).first
        self.is_kept = "keep=" in source or "CityTour(" in source

    def shift_enter(self):
        """It must be this cell that runs, whether a game or the cell before it has selected it."""
        count = f"{CELLS}[{self.index}].execution_count"
        before = self.page.evaluate(count)
        self.page.keyboard.press("Shift+Enter")
        self.page.wait_for_function(
            f"""(before) => {Notebook.PANEL}.content.activeCellIndex === {self.index + 1}
                && ({CELLS}[{self.index}].cell_type !== "code" || {count} > (before ?? 0))""",
            arg=before,
            polling=50,
            timeout=COMMAND_SECONDS * 1000,
        )

    def look(self):
        """What the game shows of its play."""
        self.page.evaluate(f"{Notebook.PANEL}.content.scrollToItem({self.index})")
        expect(self.game).to_have_attribute("data-settled", "true")
        if self.is_a("lenshunt"):
            return self.game.locator('[data-stat="misses"]').inner_text()
        if self.is_a("citytour") and self.game.get_attribute("data-screen") == "home":
            return None
        return self.board().show().coins()

    def play(self):
        before = self.look()
        if self.is_a("lenshunt"):
            self.press("start")
            self.game.locator("canvas").click(position={"x": 8, "y": 8})
            expect(self.game.locator('[data-stat="misses"]')).to_have_text("1/5")
            self.page.keyboard.press("Escape")
        else:
            if self.is_a("citytour"):
                self.press("onward")
            self.board().show().press("deal")
        after = self.look()
        assert after != before
        return after

    def press(self, action):
        self.game.locator(f'[data-action="{action}"]:visible').first.click()

    def is_a(self, name):
        return name in self.game.get_attribute("class").split()

    def board(self):
        return Board(self.game if self.is_a("coinrush") else self.game.locator(".coinrush"))


def errors(notebook):
    return notebook.page.evaluate(
        f"""{CELLS}.flatMap((cell) => cell.outputs ?? [])
            .filter((it) => it.output_type === "error" || it.name === "stderr")"""
    )


@pytest.mark.parametrize("path", WITH_GAMES, ids=lambda path: path.name)
def test_play_outlasts_shift_enter_and_a_restart(path, browser, server, watch):
    copy = shutil.copy(path, server.folder)
    with Notebook(
        browser, server, path=copy, before_load=watch, reduced_motion="reduce"
    ) as notebook:
        notebook.page.evaluate(f"{Notebook.PANEL}.content.activate()")
        kept = {}
        for index, (kind, source) in enumerate(notebook.cells()):
            cell = Cell(notebook, index, source)
            cell.shift_enter()
            if kind == "code" and MAKES_A_GAME.search(source):
                played = cell.play()
                cell.shift_enter()
                if cell.is_kept:
                    assert cell.look() == played
                    kept[cell] = played
                else:
                    expect(cell.game.locator('[data-action="take_back"]')).to_be_visible()
        assert (errors(notebook), bool(kept)) == ([], True)
        notebook.execute(checking_code(path))

        notebook.page.evaluate(f"{Notebook.PANEL}.sessionContext.restartKernel()")
        notebook.wait_for_kernel()
        # The cells below the last game are slow, and can't change a game.
        last = max(cell.index for cell in kept)
        notebook.page.evaluate(f"{Notebook.PANEL}.content.activeCellIndex = {last + 1}")
        notebook.command("notebook:run-all-above")
        assert errors(notebook) == []
        assert {cell: cell.look() for cell in kept} == kept


def test_any_board_offers_the_game_that_it_replaced_and_nothing_moves(notebook, page):
    board = show(notebook, "CoinRush(seed=7)")
    board.press("deal")
    board.press("deal")
    first, size = board.coins(), board.root.evaluate("(root) => root.offsetHeight")
    page.keyboard.press("Shift+Enter")
    expect(board.button("take_back")).to_contain_text("2 actions, 0 points")
    assert board.show().root.evaluate("(root) => root.offsetHeight") == size

    board.press("deal")
    second, place = board.coins(), board.button("deal").bounding_box()
    expect(board.button("take_back")).to_have_count(0)
    for coins in first, second:
        board.button("earlier_games").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        board.expect_coins(coins)
        expect(board.button("earlier_games")).to_be_focused()
    assert board.button("deal").bounding_box() == place


def test_shift_enter_picks_in_a_level_and_runs_the_cell_between_levels(notebook, page):
    view = HuntView(notebook, "LensHunt(seed=3, levels=[Level(dots=9, seconds=600)] * 2)")
    view.start()
    view.hover(*view.target())
    page.keyboard.press("Shift+Enter")
    expect(view.stat("level")).to_have_text("2/2")
    view.expect_phase("ready")
    page.keyboard.press("Shift+Enter")
    expect(view.stat("level")).to_have_text("1/2")
    view.button("take_back").click()
    expect(view.stat("level")).to_have_text("2/2")
