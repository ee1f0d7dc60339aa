"""A Lens Hunt on a page, as a player sees and handles it."""

from playwright.sync_api import expect

from .board import settle

PIXEL = """(canvas, [x, y]) => {
    const scale = canvas.width / 800;
    const copy = new OffscreenCanvas(1, 1).getContext("2d");
    copy.drawImage(canvas, -Math.floor(x * scale), -Math.floor(y * scale));
    return [...copy.getImageData(0, 0, 1, 1).data];
}"""
PRELUDE = "from coinrush_widget import LensHunt\nfrom coinrush_widget.lens import Hunt, Level\n"


class HuntView:
    def __init__(self, notebook, source, *more_cells):
        notebook.run(f"{PRELUDE}lens = {source}\nlens", *more_cells)
        self.notebook, self.page = notebook, notebook.page
        self.root = self.page.locator(".lenshunt").first
        self.canvas = self.root.locator("canvas")
        self.canvas.scroll_into_view_if_needed()

    def part(self, name):
        return self.root.locator(f".lenshunt-{name}")

    def stat(self, name):
        return self.root.locator(f'[data-stat="{name}"]')

    def button(self, action):
        return self.root.locator(f'[data-action="{action}"]')

    def expect_phase(self, phase):
        expect(self.root).to_have_attribute("data-phase", phase)

    def settle(self):
        settle(self.root)

    def start(self):
        self.button("start").click()
        self.expect_phase("playing")

    def target(self):
        return self.notebook.python("lens.hunt.target")

    def snapshot(self):
        self.settle()
        return self.notebook.python("lens.hunt.snapshot()")

    def on_page(self, x, y):
        box = self.canvas.bounding_box()
        return box["x"] + x / 800 * box["width"], box["y"] + y / 600 * box["height"]

    def hover(self, x, y):
        self.page.mouse.move(*self.on_page(x, y))

    def click(self, x, y):
        self.page.mouse.click(*self.on_page(x, y))

    def color_at(self, x, y):
        """As `#RRGGBB`, or `None` where nothing is drawn."""
        *color, opacity = self.canvas.evaluate(PIXEL, [x, y])
        return "#" + bytes(color).hex().upper() if opacity else None
