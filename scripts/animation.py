"""Film the docs' animations in the real JupyterLab: python -m scripts.animation [NAME...]"""

import io
import sys
import tempfile

from PIL import Image
from playwright.sync_api import expect

from scripts.screenshots import IMAGES
from tests.browser.board import Board, boards, centre, pass_frames
from tests.browser.driver import Notebook, chromium, jupyterlab
from tests.browser.test_forecast import Forecast
from tests.browser.test_panel import Slider

FRAME_MS = 80
WIDTH = 920

# A bot plays Rush until its next move sets off a chain of three.
BEFORE_A_CHAIN = """
from coinrush_widget import Game, Playground, bots, events, presets
from coinrush_widget.core.store import set_flag

def before_a_chain(seed):
    game = Game(presets.RUSH, seed=seed)
    while not game.over:
        if move := bots.tidy(game.copy()):
            steps = sum(isinstance(event, events.Merged) for event in game.copy().move(*move))
            if steps >= 3 and game.level >= 8 and game.moves_left == 1:
                return game
        game.move(*move) if move else game.deal()

set_flag("tutorial_offered")
playground = Playground(next(filter(None, map(before_a_chain, range(1000)))))
"""

RULE = "playground.points = lambda tier, step: tier"

# The page's clock moves only from frame to frame, so the film is smooth on a machine of any speed.
STOP_THE_CLOCK = """() => {
    let now = performance.now();
    performance.now = () => now;
    window.advance = (ms) => {
        now += ms;
        for (const animation of document.getAnimations()) {
            animation.pause();
            animation.currentTime += ms;
            if (animation.currentTime >= animation.effect.getComputedTiming().endTime) {
                animation.finish();
            }
        }
    };
    const pointer = document.body.appendChild(document.createElement("div"));
    pointer.style = `position: fixed; z-index: 9999; width: 22px; height: 22px; margin: -11px;
        border: 2px solid #fff; border-radius: 50%; background: #0007; pointer-events: none`;
    const follow = ({ x, y }) => Object.assign(pointer.style, { left: `${x}px`, top: `${y}px` });
    window.addEventListener("pointermove", follow, true);
}"""


class Camera:
    def __init__(self, notebook: Notebook) -> None:
        self.page = notebook.page
        self.frames: list[Image.Image] = []
        self._area = self.page.locator(".jp-OutputArea-output").first.bounding_box()
        self._area["height"] = self.page.locator(".coinrush").bounding_box()["height"] + 6
        self._pointer = self._area["x"] + 300, self._area["y"] + 250
        self.page.evaluate(STOP_THE_CLOCK)

    def film(self, seconds: float, *, moving_to: tuple[float, float] | None = None) -> None:
        count, start = round(seconds * 1000 / FRAME_MS), self._pointer
        self._pointer = end = moving_to or start
        for frame in range(1, count + 1):
            share = frame / count
            self.page.mouse.move(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))
            self.page.evaluate("(ms) => advance(ms)", FRAME_MS)
            pass_frames(self.page, 2)
            picture = Image.open(io.BytesIO(self.page.screenshot(clip=self._area))).convert("RGB")
            picture.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
            self.frames.append(picture)


def playing(notebook: Notebook) -> list[Image.Image]:
    page = notebook.page
    notebook.execute(BEFORE_A_CHAIN)
    notebook.run("playground")
    board, forecast = Board(boards(page).first).show(), Forecast(page).ready()
    source, target = notebook.python("bots.tidy(playground.board.game.copy())")
    camera = Camera(notebook)

    camera.film(0.5, moving_to=board.centre(source))
    page.mouse.down()
    camera.film(0.7, moving_to=board.centre(target))
    camera.film(0.3)
    page.mouse.up()
    camera.film(2.2)
    camera.film(0.5, moving_to=centre(board.button("deal")))
    page.mouse.down()
    page.mouse.up()
    camera.film(1.2)

    slider = Slider(page, "merge_threshold")
    camera.film(0.5, moving_to=centre(slider.handle))
    page.mouse.down()
    for value in 6, 5:
        camera.film(0.2, moving_to=slider.place_of(value))
        forecast.expect(merge_threshold=value)
        camera.film(0.5)
    page.mouse.up()
    camera.film(2.6)
    return camera.frames


def rule(notebook: Notebook) -> list[Image.Image]:
    """A rule is typed into the cell under a Playground, and the forecast answers."""
    page, frames = notebook.page, []
    notebook.execute(BEFORE_A_CHAIN)
    notebook.run("playground", "")
    Board(boards(page).first).show()
    forecast, cell = Forecast(page).ready(), page.locator(".jp-CodeCell").nth(1)
    cell.locator(".cm-content").click()
    area = page.locator(".jp-OutputArea-output").first.bounding_box()
    area["height"] = cell.bounding_box()["y"] + cell.bounding_box()["height"] - area["y"]

    def hold(seconds: float) -> None:
        picture = Image.open(io.BytesIO(page.screenshot(clip=area))).convert("RGB")
        picture.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
        frames.extend([picture] * round(seconds * 1000 / FRAME_MS))

    hold(1.2)
    for start in range(0, len(RULE), 2):
        page.keyboard.insert_text(RULE[start : start + 2])
        hold(0.08)
    hold(0.6)
    page.keyboard.press("Control+Enter")
    expect(forecast.summary).to_contain_text("vs Rush")
    forecast.ready()
    hold(5)
    return frames


FILMS = {"playing": playing, "rule": rule}


def save(frames: list[Image.Image], name: str) -> None:
    # One palette for all, so that a frame only has to store the pixels that changed.
    palette = frames[-1].quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=3)
    first, *rest = (it.quantize(palette=palette, dither=Image.Dither.NONE) for it in frames)
    first.save(IMAGES / f"{name}.gif", save_all=True, append_images=rest, duration=FRAME_MS, loop=0)


def main() -> None:
    viewport = {"width": 1366, "height": 1000}
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(folder) as server,
    ):
        for name in sys.argv[1:] or FILMS:
            with Notebook(browser, server, viewport=viewport) as notebook:
                save(FILMS[name](notebook), name)


if __name__ == "__main__":
    main()
