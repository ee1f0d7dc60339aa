"""Views come and go, hide, multiply and lose their graphics."""

import json
from contextlib import closing

import pytest
from playwright.sync_api import expect

from coinrush_widget import CoinRush
from coinrush_widget.kit.widget import read_script

from .bare import BarePage
from .board import BLUE_ROLL, Board, boards, pass_frames, python_actions, show, show_slots
from .driver import wait_until

BLUE_BOARD = f"CoinRush(Game(slots=[{BLUE_ROLL}]))"
LIVE_CONTEXTS = "probe.contexts.filter((context) => !context.isContextLost())"
LOSE_CONTEXT = (
    f"{LIVE_CONTEXTS}.forEach((it) => it.getExtension('WEBGL_lose_context').loseContext())"
)
PIXELS = "(it) => it.getContext('2d').getImageData(0, 0, it.width, it.height).data"


@pytest.mark.usefixtures("motion")
def test_an_idle_board_draws_no_frames(bare, page):
    board = show(bare, "CoinRush(seed=7)")
    before = page.evaluate("probe.drawCalls")
    board.press("deal")
    pass_frames(page)
    settled = page.evaluate("probe.drawCalls")
    pass_frames(page, 30)
    assert page.evaluate("probe.drawCalls") == settled > before


@pytest.mark.usefixtures("motion")
def test_redrawing_only_what_moved_leaves_no_trace(bare, page):
    board = show_slots(bare, [[1] * 8, [1, 1], [2] * 8, [3, 4, 4]])
    board.drag(1, 0)
    board.settle().press("deal")
    board.drag(3, 4)
    board.settle()
    page.mouse.move(0, 0)
    pass_frames(page)
    board.canvas.evaluate(
        f"""(canvas) => {{
            canvas.patched = ({PIXELS})(canvas);
            canvas.dispatchEvent(new Event("contextrestored"));
        }}"""
    )
    pass_frames(page)
    assert (
        board.canvas.evaluate(
            f"""(canvas) => ({PIXELS})(canvas)
            .filter((value, at) => Math.abs(value - canvas.patched[at]) > 8).length"""
        )
        == 0
    )


def test_two_views_of_one_board_agree(bare, page):
    first = show_slots(bare, [BLUE_ROLL], "board")
    second = Board(boards(page).nth(1))
    first.drag(0, 1)
    first.settle()
    second.show().expect_coins([[], BLUE_ROLL])
    second.drag(1, 2)
    assert second.settle().blue_slots() == [2]
    first.show()
    wait_until(lambda: first.blue_slots() == [2], "the first view to be redrawn")
    assert python_actions(bare) == ["Move", "Move"]


def test_a_board_mounted_hidden_draws_at_full_size_when_shown(notebook, page):
    notebook.run(
        f"import ipywidgets\nboard = {BLUE_BOARD}\n"
        "ipywidgets.Tab([ipywidgets.Label('cover'), board], titles=['Cover', 'Game'])"
    )
    expect(page.get_by_text("cover", exact=True)).to_be_visible()
    for slot in (1, 2):
        notebook.execute(f"board.move({slot - 1}, {slot})")
        page.get_by_role("tab", name="Game").click()
        board = Board(boards(page)).show()
        wait_until(lambda board=board, slot=slot: board.blue_slots() == [slot], "the picture")
        shown, drawn = board.canvas.evaluate("(it) => [it.clientWidth, it.width]")
        assert shown >= 360
        assert drawn >= shown / 2
        page.get_by_role("tab", name="Cover").click()


def test_board_and_buttons_fit_a_small_laptop(notebook, page):
    usual = page.viewport_size
    page.set_viewport_size({"width": 1366, "height": 650})  # 768, less the browser's own bars.
    try:
        board = show(notebook, "CoinRush(seed=7)")
        room = page.locator(".jp-Notebook").bounding_box()
        assert board.root.bounding_box()["height"] <= room["height"]
    finally:
        page.set_viewport_size(usual)


def test_a_lost_context_comes_back(bare, page):
    board = show(bare, BLUE_BOARD)
    page.evaluate(LOSE_CONTEXT)
    board.drag(0, 2)
    wait_until(lambda: board.blue_slots() == [2], "the picture to come back")
    assert page.evaluate(f"{LIVE_CONTEXTS}.length") == 1
    expect(board.message("no-webgl")).to_be_hidden()


def test_the_bundle_ignores_a_global_module_loader_and_adds_no_globals(bare, page):
    page.evaluate(
        """() => {
            const refuse = () => { throw new Error("a global module loader was used"); };
            Object.assign(window, { define: Object.assign(refuse, { amd: {} }), require: refuse });
        }"""
    )
    try:
        before = set(page.evaluate("Object.keys(window)"))
        exports = page.evaluate(
            """async (source) => {
                const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
                return Object.keys(await import(url));
            }""",
            read_script("rush"),
        )
        assert exports == ["render"]
        assert set(page.evaluate("Object.keys(window)")) - before <= {"__THREE__"}
    finally:
        page.evaluate("delete window.define; delete window.require")


def test_without_webgl_the_board_says_so(browser, shared_bridge, watch):
    with BarePage(browser, shared_bridge, before_load=watch) as bare, closing(CoinRush()) as board:
        bare.page.evaluate("probe.hasWebGL = false")
        bare.show(board)
        expect(Board(boards(bare.page)).message("no-webgl")).to_contain_text("WebGL")


def global_listeners(session):
    def count(target):
        remote = session.send("Runtime.evaluate", {"expression": target})["result"]["objectId"]
        return len(session.send("DOMDebugger.getEventListeners", {"objectId": remote})["listeners"])

    return sum(count(target) for target in ("window", "document", "document.body"))


def test_running_a_cell_again_and_again_leaks_nothing(notebook, page):
    session = page.context.new_cdp_session(page)
    show(notebook, BLUE_BOARD)
    contexts, listeners = page.evaluate("probe.contexts.length"), global_listeners(session)
    page.evaluate("probe.canvases = []")
    for _ in range(20):  # More than a browser has contexts.
        page.evaluate(
            "probe.canvases.push(new WeakRef(document.querySelector('.coinrush canvas')))"
        )
        old = boards(page).evaluate("(root) => root.dataset.old = 'true'")
        notebook.command("notebook:run-all-cells")
        expect(page.locator(f".coinrush[data-drawn=true]:not([data-old={old}])")).to_be_attached()
    assert Board(boards(page)).blue_slots() == [0]
    assert page.evaluate("probe.contexts.length") == contexts
    assert global_listeners(session) < listeners + 10  # JupyterLab adds the odd one of its own.
    page.request_gc()
    # The browser may hold on to the last few for a while.
    assert page.evaluate("probe.canvases.filter((canvas) => canvas.deref()).length") <= 3


def test_thirty_boards_all_show_and_save_in_under_2_mb(open_notebook):
    with open_notebook() as notebook:
        page = notebook.page
        notebook.run(*(f"CoinRush(Game(slots=[[]] * {n % 15} + [{BLUE_ROLL}]))" for n in range(30)))
        for number in [*range(30), 0]:
            page.evaluate(f"{notebook.PANEL}.content.scrollToItem({number})")
            cell = page.locator(f'.jp-Cell[data-windowed-list-index="{number}"]')
            assert Board(cell.locator(".coinrush")).show().blue_slots() == [number % 15]
        assert page.evaluate(f"{LIVE_CONTEXTS}.length") == 1

        notebook.save(with_widgets=True)
        saved = json.loads(notebook.path.read_text(encoding="utf-8"))
        assert "widgets" in saved["metadata"]
        assert all("image/svg+xml" in cell["outputs"][0]["data"] for cell in saved["cells"])
        assert notebook.path.stat().st_size < 2_000_000


def test_another_game_further_down_leaves_a_boards_look_alone(bare, page):
    board = show_slots(bare, [[1, 2] * 5] * 5)
    look = "(it) => [getComputedStyle(it).backgroundColor, getComputedStyle(it).padding]"
    alone = board.message("full").evaluate(look)
    board = show_slots(bare, [[1, 2] * 5] * 5, "from coinrush_widget import *\nLensHunt()")
    expect(page.locator(".lenshunt")).to_be_attached()
    assert board.message("full").evaluate(look) == alone


def test_the_host_does_not_square_the_buttons(notebook):
    board = show(notebook, "CoinRush(seed=7)")
    board.press("help")
    expect(board.button("deal")).to_have_css("border-radius", "28px")
    expect(board.message("tutorial").get_by_role("button")).to_have_css("border-radius", "20px")


def test_boards_side_by_side_in_a_box_share_its_width(notebook, page):
    notebook.run("import ipywidgets; ipywidgets.HBox([CoinRush(seed=1), CoinRush(seed=2)])")
    expect(page.locator(".coinrush .coinrush-slots")).to_have_count(2)
    left, right = (it.bounding_box() for it in page.locator(".coinrush").all())
    assert left["width"] == right["width"] > 500
    assert left["y"] == right["y"]
