"""Every screen and card can be seen whole: on a small phone and in a notebook, in each language.

To keep a picture of each in English, set COINRUSH_TEST_PICTURES to a folder.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest
from playwright.sync_api import expect

from coinrush_widget import Challenge, CoinRush, Game, Puzzle, Replay, presets
from tests.rush.playing import play_tidily
from tests.widgets.test_rules_in_state import ALL, OWN

from .board import Board, settle
from .driver import STARTUP_SECONDS, wait_until
from .hunt import HuntView
from .test_puzzles import idle_line
from .test_rush import BLOCK_THE_CLIPBOARD
from .tour import TourView

FIND_FAULTS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
PICTURES = os.environ.get("COINRUSH_TEST_PICTURES")
# Without a GPU, drawing the tray at each new size would be most of the cost.
DRAW_NO_COINS = """() => {
    for (const name of ["drawArrays", "drawElements", "drawElementsInstanced"])
        WebGL2RenderingContext.prototype[name] = () => {};
}"""
ERROR = OSError(28, "No space left on device", "saved-games/playground.json")
CHALLENGE = Challenge(presets.RUSH.replace(deal_limit=30), seed=0, title="Week 3: chains")


@dataclass(frozen=True)
class Space:
    window: tuple[int, int]
    height: int
    has_touch: bool
    style: str = ""


SPACES = {
    "phone": Space((360, 640), 624, has_touch=True),
    # What the Playground in play.ipynb's first cell leaves for its board, measured in JupyterLab.
    "notebook": Space((1280, 720), 501, False, "width: 675px; --coinrush-height: 501px"),
}


class Inspector:
    """Looks at what the page shows in each space and language, and collects the faults."""

    def __init__(self, bare):
        self.bare, self.page = bare, bare.page
        self.root = self.page.locator(".coinrush-shell").first
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.faults = []

    def enter(self, space):
        self.devtools.send("Emulation.setTouchEmulationEnabled", {"enabled": space.has_touch})
        self.bare.resize(*space.window)
        self.page.evaluate("(it) => { document.querySelector('main').style = it }", space.style)

    def speak(self, widget, language):
        with self.bare.bridge.busy:
            widget.language = language
        self.bare.sync()
        expect(self.root).to_have_attribute("lang", re.compile(f"^{language}"))

    def look(self, widget, screen):
        expect(self.root.locator("[data-shielded]")).to_have_count(0)
        for place, space in SPACES.items():
            self.enter(space)
            for language in "zh", "en":
                self.speak(widget, language)
                self.note(f"{screen}, {place}, {language}", space.height)

    def note(self, name, height):
        self.faults += [f"{name}: {it}" for it in self.root.evaluate(FIND_FAULTS, height)]
        if PICTURES and name.endswith("en"):
            self.page.screenshot(path=Path(PICTURES, f"{name}.png"))

    def look_in_full_screen(self, screen):
        button = self.root.locator('[data-action="full_screen"]:visible')
        button.click()
        expect(button).to_have_accessible_name("Leave full screen")
        whole = {"x": 0, "y": 0, "width": 1280, "height": 720}
        assert self.root.bounding_box() == pytest.approx(whole, abs=1)
        canvas = self.root.locator("canvas")
        wait_until(lambda: canvas.evaluate("(it) => it.height") > 640, "a large, sharp picture")
        self.note(f"{screen}, full screen, en", 720)
        self.page.evaluate("document.exitFullscreen()")
        expect(button).to_have_accessible_name("Full screen")


@pytest.fixture
def bare(open_bare):
    return open_bare("changing")


@pytest.fixture
def inspector(bare):
    if not PICTURES:
        bare.page.evaluate(DRAW_NO_COINS)
    inspector = Inspector(bare)
    inspector.enter(SPACES["notebook"])
    yield inspector
    inspector.devtools.detach()


# Each of these visits some screens. At each it yields the widget that is shown, and a name.


def open_board(bare, widget):
    bare.names["board"] = widget
    return Board(bare.show(widget)).show()


def fail(bare, widget):
    with bare.bridge.busy:
        widget._session.show_error(ERROR)
    bare.sync()


def tutorial(bare, _):
    widget = CoinRush(presets.RUSH, seed=7)
    board = open_board(bare, widget)
    board.press("help")
    seen = set()
    while True:
        title = board.settle().part("message-title").inner_text()
        if title not in seen:
            seen.add(title)
            yield widget, f"tutorial {len(seen)}"
        if not widget._session.mode.tutorial.expected:
            expect(board.button("deal")).to_be_disabled()
            return
        bare.execute("board._session.mode.play_by_hand(board._session.mode.tutorial.expected)")


def challenge(bare, _):
    widget = CoinRush(play_tidily(CHALLENGE.start(), deals=6))
    board = open_board(bare, widget)
    yield widget, "challenge"
    for button, close in ("new_game", "close_menu"), ("today", "close_today"), ("stats", "stats"):
        board.press(button)
        yield widget, button
        board.press(close)
    bare.execute("board.hint(bots.tidy)")
    expect(board.message("hint")).to_be_visible()
    yield widget, "hint"
    board.press("today")
    board.press("choose_daily")
    yield widget, "question"
    board.press("dismiss")
    fail(bare, widget)
    yield widget, "error"
    board.press("dismiss")
    bare.execute("board.autoplay(bots.tidy, speed=0.5)")
    expect(board.button("stop_bot")).to_be_visible()
    yield widget, "bot"
    bare.execute("board.stop_autoplay()")


def mechanics(bare, _):
    widget = CoinRush(Game(presets.RUSH.replace(**ALL), slots=[[2, 1, 1]] * 15, seed=7))
    board = open_board(bare, widget)
    yield widget, "special rules"
    board.press("mechanics")
    yield widget, "special rules explained"
    board.press("close_mechanics")
    with bare.bridge.busy:
        widget._session.show_game(Game(presets.RUSH.replace(**OWN), seed=7))
    expect(board.button("mechanics").locator("b")).to_have_count(len(OWN))
    yield widget, "own rules"
    board.press("mechanics")
    yield widget, "own rules explained"


def puzzle(bare, _):
    widget = CoinRush(seed=7)
    board = open_board(bare, widget)
    board.press("today")
    board.press("course")
    yield widget, "course"
    board.press("puzzle_1")
    yield widget, "puzzle"
    for move in idle_line(Puzzle.get(1)):
        board.settle().drag(*move)
    expect(board.message("miss")).to_be_visible()
    yield widget, "puzzle missed"
    board.press("start_over")
    for move in Puzzle.get(1).solution:
        board.settle().drag(*move)
    expect(board.part("solved")).to_be_visible()
    yield widget, "puzzle solved"


def result(bare, inspector):
    widget = CoinRush(Challenge(presets.RUSH, seed=0, title=CHALLENGE.title))
    board = open_board(bare, widget)
    with bare.bridge.busy:
        play_tidily(widget.game, deals=200)
    expect(board.part("medals")).to_be_visible()
    yield widget, "result"
    inspector.look_in_full_screen("result")
    bare.page.evaluate(f"() => {{ {BLOCK_THE_CLIPBOARD} }}")
    board.press("copy_result")
    yield widget, "result to copy by hand"
    board.press("my_games")
    board.part("game").click()
    yield widget, "my games"
    board.button("replay_game").click()
    expect(board.button("play_pause")).to_be_visible()
    yield widget, "replay from my games"


def replay(bare, _):
    widget = Replay(play_tidily(CHALLENGE.start(), deals=3))
    open_board(bare, widget)
    yield widget, "replay"


def review(bare, _):
    lost = Game(presets.RUSH, seed=3)
    while not lost.over:
        lost.deal()
    widget = CoinRush(lost)
    board = open_board(bare, widget)
    board.button("review").click()
    view = board.part("review")
    expect(view).to_have_attribute("data-ready", "true", timeout=STARTUP_SECONDS * 1000)
    yield widget, "review"
    for button in "luck", "costly_1", "try_again", "hand_in":
        view.locator(f'[data-action="{button}"]').click()
        settle(view)
        expect(view).to_have_attribute("data-ready", "true")
        yield widget, f"review {button}"


def city_tour(bare, inspector):
    view = TourView(bare, "Ada Lovelace")
    widget = bare.names["widget"]
    bare.execute("clear(widget.tour, 2)")
    for steps in "gifts", "team", "choose-kyoto", "join", "back back", "city-istanbul", "stage-0":
        view.press(*steps.split())
        yield widget, f"tour {steps}"
    inspector.look_in_full_screen("tour")
    view.board.show().press("deal")
    view.press("back")
    yield widget, "tour leaving"
    view.press("cancel")
    bare.execute("while not widget.run.game.over: widget.run.game.deal()")
    expect(view.dialog).to_be_visible()
    yield widget, "tour lost"
    view.press("restart")
    bare.execute("play(widget.run)")
    expect(view.button("onward")).to_be_visible()
    yield widget, "tour won"
    view.press("leave", "back")
    with mock.patch("coinrush_widget.tour.tour.parse_seed", return_value=1547630685):
        view.press("mashup")
    yield widget, "tour mashup"


def lens_hunt(bare, inspector):
    view = HuntView(bare, "LensHunt(seed=3)")
    widget = bare.names["lens"]
    yield widget, "hunt"
    inspector.look_in_full_screen("hunt")
    view.part("settings").locator("summary").click()
    yield widget, "hunt settings"
    view.part("settings").locator("summary").click()
    view.start()
    bare.execute("lens.hunt.tick(600)")
    view.expect_phase("over")
    yield widget, "hunt result"
    fail(bare, widget)
    yield widget, "hunt error"


VISITS = [tutorial, challenge, mechanics, puzzle, result, replay, review, city_tour, lens_hunt]


@pytest.mark.parametrize("visit", VISITS)
def test_every_control_and_message_can_be_seen(bare, inspector, visit):
    for widget, screen in visit(bare, inspector):
        inspector.look(widget, screen)
    if inspector.faults:
        pytest.fail("\n".join(inspector.faults))


def test_each_kind_of_fault_is_found(bare, inspector):
    board = open_board(bare, CoinRush(seed=7))
    inspector.enter(SPACES["phone"])
    breakages = {
        ".coinrush-stage { height: 700px; flex: none }": "px high",
        ".coinrush-message { max-height: 20px; min-height: 0 }": "is clipped by",
        ".coinrush-layout::after { content: ''; position: absolute; inset: 0 }": "is covered by",
        ".coinrush-chip { scale: 2 }": "overlaps",
        "[data-action=help] { max-width: 30px }": "too small for a finger",
    }
    for rule, fault in breakages.items():
        style = bare.page.add_style_tag(content=f"main .coinrush-shell {rule}")
        found = board.root.evaluate(FIND_FAULTS, SPACES["phone"].height)
        style.evaluate("(it) => it.remove()")
        assert fault in " ".join(found)
    assert board.root.evaluate(FIND_FAULTS, SPACES["phone"].height) == []


def test_shift_enter_leaves_the_top_of_a_new_view_in_sight(notebook, page):
    lines = "#\n" * 60
    notebook.run(lines, "from coinrush_widget import CityTour", "0", lines)
    page.evaluate(
        f"""() => {{
            const {{ content }} = {notebook.PANEL};
            content.activeCellIndex = 1;
            content.activeCell.model.sharedModel.source += "\\nCityTour('with no run to resume')";
            content.activeCell.node.scrollIntoView({{ block: "start" }});
            content.outerNode.scrollTop += 30;
        }}"""
    )
    notebook.command("notebook:run-cell-and-select-next")
    expect(page.locator('.citytour [data-action="onward"]')).to_be_in_viewport(ratio=1)
