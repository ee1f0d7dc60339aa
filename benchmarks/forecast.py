"""From a slider's move to the forecast drawn, in JupyterLab: python -m benchmarks.forecast"""

import statistics
import tempfile

from coinrush_widget import GameConfig
from tests.browser.board import show
from tests.browser.driver import Notebook, chromium, jupyterlab
from tests.browser.test_forecast import Forecast
from tests.browser.test_panel import Slider

# Each is a config that the forecast has not met, so that 1,000 games are really played.
DRAGS = {
    "tier_count": [8, 9, 10, 6, 5],
    "merge_threshold": [9, 8, 7, 11, 12],
    "level_up_frequency": [6, 7, 8, 4, 3],
    "starting_slots": [6, 7, 8, 4, 3],
}

# From the pointer's event to the end of the frame that shows the new curves.
WATCH = """() => {
    let movedAt;
    window.latencies = [];
    addEventListener("pointermove", (event) => { movedAt = event.timeStamp; }, true);
    const root = document.querySelector(".coinrush-forecast");
    let [rules, isExpertAwaited] = [root.dataset.rules, false];
    const note = (since) =>
        requestAnimationFrame(() => setTimeout(() => latencies.push(performance.now() - since)));
    new MutationObserver(() => {
        if (rules !== root.dataset.rules) {
            [rules, isExpertAwaited] = [root.dataset.rules, true];
            note(movedAt);
        }
        if (isExpertAwaited && root.querySelector('p.expert[data-behind="false"]')) {
            isExpertAwaited = false;
            note(movedAt);
        }
    }).observe(root, { attributeFilter: ["data-rules", "data-behind"], subtree: true });
}"""


def measure() -> list[list[float]]:
    """Milliseconds for each step of a drag: to the beginner's curve, and the expert's."""
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(folder) as server,
        Notebook(browser, server) as notebook,
    ):
        notebook.execute("from coinrush_widget import Playground")
        show(notebook, "Playground(seed=7)")
        forecast = Forecast(notebook.page).ready()
        notebook.page.evaluate(WATCH)
        return [ms for name in DRAGS for ms in _drag(forecast, name)]


def _drag(forecast: Forecast, name: str) -> list[list[float]]:
    page = forecast.page
    slider, start = Slider(page, name), getattr(GameConfig, name)
    slider.grab()
    latencies = []
    for value in [*DRAGS[name], start]:
        page.evaluate("latencies.length = 0")
        page.mouse.move(*slider.place_of(value))
        latencies.append(
            page.wait_for_function("latencies[1] && latencies", polling=100).json_value()
        )
        forecast.expect(**{name: value})
    page.mouse.up()
    return latencies[:-1]  # The way back is remembered, not simulated.


def main() -> None:
    for player, latencies in zip(("beginner", "expert"), zip(*measure(), strict=True), strict=True):
        print(
            f"slider moved to the {player}'s curve drawn, {len(latencies)} times: "
            f"median {statistics.median(latencies):.0f} ms, "
            f"least {min(latencies):.0f}, most {max(latencies):.0f}"
        )


if __name__ == "__main__":
    main()
