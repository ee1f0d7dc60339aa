"""A kernel that is far away, busy, shared with a cell, failing or gone."""

import re

import pytest
from playwright.sync_api import expect

from .board import Board, boards, python_actions, python_slots, show, show_slots
from .driver import jupyterlab, wait_until
from .test_panel import Slider


def test_quick_play_loses_no_move_with_200_ms_of_latency(notebook, page):
    board = show_slots(notebook, [[1, 2, 3]])
    moves = [(0, 1), (0, 2), (1, 3), (2, 4), (0, 1), (3, 0), (4, 2), (1, 4)]
    centres = [board.centre(slot) for slot in range(5)]
    page.evaluate("probe.latency = 200")
    for source, target in moves:
        page.mouse.click(*centres[source])
        page.mouse.click(*centres[target])
    board.settle()
    assert notebook.python("[[it.source, it.target] for it in board.game.actions]") == [
        list(move) for move in moves
    ]
    board.expect_coins([[3], [], [2], [], [1]])


@pytest.mark.usefixtures("motion")
def test_a_drop_lands_before_python_answers_and_goes_back_if_refused(bare, page):
    board = show_slots(bare, [[1, 1], [2], [3]])
    page.evaluate("probe.held = []")
    board.drag(0, 3)
    board.expect_coins([[], [2], [3], [1, 1]])
    bare.execute("board.move(1, 2)")
    page.evaluate("probe.release()")
    expect(board.message("refused")).to_be_visible()
    board.settle().expect_coins([[1, 1], [], [3, 2], []])
    assert python_actions(bare) == ["Move"]


@pytest.fixture
def gate(tmp_path):
    """Code that keeps the kernel busy, and a function that lets it end."""
    path = tmp_path / "open"
    loop = f"import os, time\nwhile not os.path.exists({str(path)!r}):\n    time.sleep(0.01)\n"
    yield loop, path.touch
    path.touch()


def test_a_busy_kernel_is_announced_and_at_most_three_of_ten_deals_land(notebook, page, gate):
    loop, end_loop = gate
    board = show(notebook, "CoinRush(seed=7)")
    x, y, width, height = board.button("deal").bounding_box().values()
    notebook.start(loop)
    for _ in range(10):
        page.mouse.click(x + width / 2, y + height / 2)
    expect(board.message("busy")).to_be_visible()
    end_loop()
    expect(board.root).to_have_attribute("data-health", "ready")
    expect(board.message("busy")).to_be_hidden()
    board.settle()
    assert 1 <= len(python_actions(notebook)) <= 3


def test_a_busy_kernel_is_announced_before_the_player_acts(notebook, gate):
    loop, end_loop = gate
    board = show(notebook, "CoinRush(seed=7)")
    notebook.start(loop)
    expect(board.message("busy")).to_be_visible()
    end_loop()
    expect(board.message("busy")).to_be_hidden()


def test_an_error_in_an_observer_is_shown_and_play_goes_on(bare):
    board = show_slots(bare, [[1] * 9, [1]])
    bare.execute("board.observe(lambda change: {}['<b>oops</b>'], 'score')")
    board.drag(1, 0)
    expect(board.message("error")).to_contain_text("KeyError: '<b>oops</b>'")
    board.settle().drag(0, 2)
    board.settle()
    assert python_slots(bare)[:3] == [[], [], [2, 2]]


def expect_gone(board):
    expect(board.root).to_have_attribute("data-health", "gone")
    expect(board.message("gone")).to_contain_text(re.compile("run .*cell again", re.I))
    expect(board.button("deal")).to_have_attribute("aria-disabled", "true")


def test_a_restarted_crashed_or_shut_down_kernel_asks_to_run_the_cell_again(open_notebook):
    source = "__import__('coinrush_widget').CoinRush(seed=7, autosave='resumed.json')"
    with open_notebook() as notebook:
        board = show(notebook, source)
        board.press("deal")
        dealt = board.coins()
        notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.restartKernel()")
        expect_gone(board)

        notebook.wait_for_kernel()
        board = show(notebook, source)
        assert board.coins() == dealt
        notebook.start("import os; os._exit(1)")
        expect_gone(board)

        notebook.page.get_by_role("button", name="Ok", exact=True).click()
        notebook.wait_for_kernel()
        board = show(notebook, source)
        notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.shutdown()")
        expect_gone(board)


def test_a_reloaded_page_plays_on_while_its_kernel_lives(open_notebook):
    with open_notebook() as notebook:
        board = show(notebook, "CoinRush(seed=7, keep='reloaded.json')")
        notebook.execute("import weakref; first = weakref.ref(board)")
        notebook.save()
        notebook.command("notebook:run-all-cells")  # The saved output now names a freed widget.
        board.show().press("deal")
        dealt = board.coins()
        assert notebook.python("first() is None")
        notebook.reload()
        board = Board(boards(notebook.page)).show()
        assert board.coins() == dealt
        board.press("deal")
        assert python_actions(notebook) == ["Deal", "Deal"]

        dealt = board.coins()
        notebook.save(with_widgets=True)
        notebook.page.evaluate(f"{notebook.PANEL}.sessionContext.shutdown()")
        notebook.reload()
        assert board.show().coins() == dealt
        expect_gone(board)


SUBSHELLS = {
    "@jupyterlab/apputils-extension:kernels-settings": {"commsOverSubshells": "perCommTarget"}
}
CELL_THAT_PLAYS = """
import time
while sum(type(action).__name__ == "Deal" for action in board.game.actions) < 5:
    board.score_multiplier = 150 if board.score_multiplier == 100 else 100
    time.sleep(0.1)  # Any faster, and a loaded machine's page falls ever further behind.
"""
CELL_THAT_WAITS_FOR_A_SLIDER = """
board.board.starting_slots = 9
while board.board.merge_threshold != 6:
    time.sleep(0.02)
board.board.starting_slots = 8
"""


def test_with_subshells_a_cell_and_a_player_act_at_once(open_notebook, tmp_path):
    with jupyterlab(tmp_path, SUBSHELLS) as server, open_notebook(server) as notebook:
        board = show(notebook, "CoinRush(seed=7, starting_slots=10)")
        revision = board.root.get_attribute("data-revision")
        notebook.start(CELL_THAT_PLAYS)
        expect(board.root).not_to_have_attribute("data-revision", revision)
        for _ in range(5):
            before = board.coins()
            board.button("deal").click()
            wait_until(lambda before=before: board.coins() != before, "a deal during the cell")
        actions = python_actions(notebook)
        assert actions.count("Deal") == 5
        assert "Configure" in actions[actions.index("Deal") :]
        replayed = "__import__('pickle').loads(__import__('pickle').dumps(board.game))"
        assert notebook.python(f"{replayed}.snapshot() == board.game.snapshot()")
        board.expect_coins(python_slots(notebook))

        show(notebook, "Playground(seed=7, forecast=False)")
        slider = Slider(notebook.page, "merge_threshold")
        slider.wait_until_named()
        notebook.start(CELL_THAT_WAITS_FOR_A_SLIDER)
        Slider(notebook.page, "starting_slots").expect(9)
        slider.set(6)
        Slider(notebook.page, "starting_slots").expect(8)
