"""A Coin Rush board on a page, as a player sees and handles it."""

import re

from playwright.sync_api import expect

# The share of the canvas behind an element that is clearly blue, as only tier 4 is.
BLUE_SHARE = """(element) => {
    const canvas = element.closest(".coinrush").querySelector("canvas");
    const [part, whole] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
    const scale = canvas.width / whole.width;
    const [x, y, width, height] = [part.x - whole.x, part.y - whole.y, part.width, part.height]
        .map((length) => Math.round(length * scale));
    const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
    copy.drawImage(canvas, -x, -y);
    const { data } = copy.getImageData(0, 0, width, height);
    let blue = 0;
    for (let at = 0; at < data.length; at += 4) blue += data[at + 2] > data[at] + 60;
    return blue / (data.length / 4);
}"""
BLUE_ROLL = [4] * 8
CHINESE = re.compile("[\u4e00-\u9fff]")


class Board:
    def __init__(self, root):
        self.root = root
        self.page = root.page
        self.canvas = root.locator("canvas")

    def slot(self, index):
        return self.root.locator(f'[data-slot="{index}"]')

    def button(self, action):
        return self.root.locator(f'[data-action="{action}"]:visible').first

    def stat(self, name):
        return self.root.locator(f'[data-stat="{name}"]').first

    def message(self, kind):
        return self.root.locator(f'.coinrush-message[data-kind="{kind}"]')

    def part(self, name):
        return self.root.locator(f".coinrush-{name}")

    def show(self):
        self.root.evaluate("(root) => root.scrollIntoView({ block: 'nearest' })")
        expect(self.root).to_have_attribute("data-drawn", "true")
        return self.settle()

    def settle(self):
        settle(self.root)
        return self

    def press(self, action):
        self.button(action).click()
        self.settle()

    def centre(self, index):
        return centre(self.slot(index))

    def click(self, index):
        self.page.mouse.click(*self.centre(index))

    def carry(self, source, target):
        """Press on `source` and move over `target`, without letting go."""
        self.page.mouse.move(*self.centre(source))
        self.page.mouse.down()
        self.page.mouse.move(*self.centre(target), steps=3)

    def drag(self, source, target):
        self.carry(source, target)
        self.page.mouse.up()

    def coins(self):
        """What is drawn in each of the 15 slots."""
        texts = self.root.evaluate(
            """(root) => Array.from({ length: 15 },
                (_, slot) => root.querySelector(`[data-slot="${slot}"]`).dataset.coins)"""
        )
        return [[int(tier) for tier in text.split(",") if tier] for text in texts]

    def expect_coins(self, slots):
        for index, coins in enumerate(slots):
            expect(self.slot(index)).to_have_attribute("data-coins", ",".join(map(str, coins)))

    def blue_slots(self):
        """The slots in which the canvas shows a `BLUE_ROLL`."""
        shares = self.root.locator("[data-slot]").evaluate_all(
            f"(slots) => slots.map((slot) => [Number(slot.dataset.slot), ({BLUE_SHARE})(slot)])"
        )
        return sorted(slot for slot, share in shares if share > 0.2)


def settle(root):
    """Wait until Python has answered, and nothing is so new that a press would count as stray."""
    expect(root).to_have_attribute("data-settled", "true")
    expect(root.locator(":scope[data-tapped], [data-shielded]")).to_have_count(0)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def boards(page):
    return page.locator(".coinrush")


def show(notebook, source, *more_cells):
    """Run `board = <source>` as the first cell, and wait for its view."""
    notebook.run(f"board = {source}\nboard", *more_cells)
    return Board(boards(notebook.page).first).show()


def show_slots(notebook, slots, *more_cells):
    return show(notebook, f"CoinRush(Game(slots={slots}, seed=7))", *more_cells)


def python_slots(notebook):
    return notebook.python("board.game.slots")


def python_actions(notebook):
    return notebook.python("[type(action).__name__ for action in board.game.actions]")


def pass_frames(page, count=20):
    """By default, enough for a settled board to add its one finer frame."""
    page.evaluate(
        "async (count) => { while (count--) await new Promise(requestAnimationFrame); }", count
    )
