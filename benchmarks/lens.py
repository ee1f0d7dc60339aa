"""Script time for a frame of Lens Hunt in JupyterLab: python -m benchmarks.lens"""

import statistics
import tempfile

from coinrush_widget.kit.widget import STATIC
from tests.browser.driver import Notebook, chromium, jupyterlab
from tests.browser.hunt import HuntView

DOTS = (3_000, 30_000, 50_000)
SECONDS = 4

# Adds up the pointer's handlers and the view's own frame callbacks, for each frame.
SWEEP = """async (canvas, seconds) => {
    const request = window.requestAnimationFrame;
    let spent = 0;
    const timed = (work) => {
        const start = performance.now();
        work();
        spent += performance.now() - start;
    };
    window.requestAnimationFrame = (callback) => request((now) => timed(() => callback(now)));
    const { x, y, width, height } = canvas.getBoundingClientRect();
    const [start, frames] = [await new Promise(request), []];
    while (performance.now() - start < seconds * 1000) {
        const angle = (performance.now() - start) / 300;
        const clientX = x + width * (0.5 + 0.4 * Math.cos(angle));
        const clientY = y + height * (0.5 + 0.4 * Math.sin(angle));
        const move = new PointerEvent("pointermove", { clientX, clientY, bubbles: true });
        spent = 0;
        timed(() => canvas.dispatchEvent(move));
        await new Promise(request);
        frames.push(spent);
    }
    window.requestAnimationFrame = request;
    return frames;
}"""


def main() -> None:
    print(f"{'dots':>7}{'pixel ratio':>13}{'mean, ms':>10}{'99th, ms':>10}{'frames a second':>17}")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, jupyterlab(folder) as lab:
        for ratio in (1, 2):
            with Notebook(browser, lab, device_scale_factor=ratio) as notebook:
                for dots in DOTS:
                    level = f"Level(dots={dots}, radius=2.3, seconds=60, blink=True, halo=True)"
                    view = HuntView(notebook, f"LensHunt(seed=3, levels=[{level}])")
                    view.start()
                    frames = view.canvas.evaluate(SWEEP, SECONDS)
                    mean, slow = statistics.mean(frames), statistics.quantiles(frames, n=100)[-1]
                    print(
                        f"{dots:7,}{ratio:13}{mean:10.2f}{slow:10.1f}{len(frames) / SECONDS:17.0f}"
                    )
    print(f"bundle: {(STATIC / 'lens.js').stat().st_size / 1000:.0f} kB")


if __name__ == "__main__":
    main()
