"""A page that has lost messages, or has forgotten the kernel's widgets."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from .board import Board, boards, python_actions, python_slots, show, show_slots
from .driver import wait_until
from .hunt import HuntView
from .test_forecast import open_playground
from .test_panel import Slider, wait_for_config
from .tour import TourView

# What VS Code's widget manager knows after the window is reloaded: nothing.
FORGET_ALL_WIDGETS = """async (panel) => {
    const [output] = panel.content.widgets[0].outputArea.widgets;
    const manager = await output.widgets.at(-1)._manager.promise;
    for (const id of Object.keys(manager._models)) delete manager._models[id];
}"""


@contextmanager
def outage(notebook, *, is_noticed=True):
    """All messages are lost meanwhile. If the page notices, it then opens another socket."""
    page = notebook.page
    notebook.wait_for_kernel()
    page.evaluate("probe.isCutOff = true")
    yield
    page.evaluate("probe.isCutOff = false")
    if is_noticed:
        page.evaluate(f"{notebook.KERNEL}.reconnect()")


@pytest.mark.parametrize("is_noticed", [True, False])
def test_a_board_agrees_with_python_after_an_outage_and_plays_on(notebook, is_noticed):
    board = show_slots(notebook, [[1, 1], [2]])
    with outage(notebook, is_noticed=is_noticed):
        board.drag(0, 2)
        for _ in range(3):
            board.button("deal").click(force=True)
        expect(board.message("busy")).to_be_visible()
        board.expect_coins([[], [2], [1, 1]])
    board.expect_coins([[1, 1], [2], []])
    expect(board.root).to_have_attribute("data-health", "ready")
    board.settle().press("deal")
    assert python_actions(notebook) == ["Deal"]
    board.expect_coins(python_slots(notebook))


def test_a_hunt_and_a_tour_play_on_after_an_outage(notebook):
    hunt = HuntView(notebook, "LensHunt(seed=7)")
    hunt.start()
    target = hunt.target()
    with outage(notebook):
        hunt.click(*target)
        hunt.expect_phase("paused")
    hunt.settle()
    hunt.start()
    hunt.click(*target)
    wait_until(lambda: hunt.snapshot()["score"] > 0, "a hit")

    tour = TourView(notebook, "outage")
    with outage(notebook):
        tour.button("onward").click()
        expect(tour.root).to_contain_text("The kernel is busy")
    expect(tour.root).to_have_attribute("data-settled", "true")
    tour.press("onward")
    tour.board.show().press("deal")
    expect(tour.board.button("deal")).to_contain_text("5 left")


def test_the_sliders_and_the_forecast_work_after_an_outage(notebook, page):
    _, forecast = open_playground(notebook)
    slider = Slider(page, "merge_threshold")
    slider.grab()
    slider.slide_to(6)
    forecast.expect(merge_threshold=6)
    with outage(notebook):
        page.mouse.up()
        forecast.root.locator("select").first.select_option("random")
    slider.expect(10)
    forecast.expect(merge_threshold=10)
    expect(forecast.root.locator("select").first).not_to_have_value("random")
    slider.set(7)
    wait_for_config(notebook, merge_threshold=7)
    forecast.expect(merge_threshold=7)


def test_every_game_starts_on_a_page_that_has_forgotten_the_bundles(open_notebook):
    with open_notebook() as notebook:
        notebook.run(
            "from coinrush_widget import CityTour, LensHunt\n"
            "earlier = Playground(), LensHunt(), CityTour()\n"
            "CoinRush()"
        )
        Board(boards(notebook.page)).show()

        def forget():
            notebook.page.evaluate(f"({FORGET_ALL_WIDGETS})({notebook.PANEL})")

        forget()
        show(notebook, "CoinRush(seed=7)").press("deal")
        assert python_actions(notebook) == ["Deal"]

        forget()
        board, _ = open_playground(notebook)
        Slider(notebook.page, "merge_threshold").wait_until_named()
        expect(board.root).to_have_attribute("data-health", "ready")

        HuntView(notebook, "LensHunt(seed=7)").start()

        forget()
        tour = TourView(notebook, "reloaded")
        tour.press("onward")
        tour.board.show().press("deal")
        expect(tour.board.button("deal")).to_contain_text("5 left")
