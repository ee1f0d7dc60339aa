"""Rendering a position as an RGB array, with each coin's tier written on it."""

from functools import cache
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from ...rush.position import SLOT_COUNT
from .task import LearningTask

COLUMNS = 5
SLOT_WIDTH, SLOT_HEIGHT, LABEL, GAP, HEADER, INSET = 72, 156, 16, 8, 52, 3
WIDTH, HEIGHT = 416, 592  # Multiples of 16, which video encoders ask for.
MARGIN = (WIDTH - COLUMNS * (SLOT_WIDTH + GAP) + GAP) // 2
PAPER, OPEN, LOCKED, INK = "#F5F5DC", "#DAD6BE", "#999999", "#222222"


def draw(task: LearningTask, snapshot: dict[str, Any], moves_left: int) -> NDArray[np.uint8]:
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    pen = ImageDraw.Draw(image)
    title = f"Score {snapshot['score']:,} · Level {snapshot['level']}"
    turn = "Game over" if snapshot["over"] else f"Moves left: {moves_left}"
    last_deal = min(task.max_deals, task.config.deal_limit or task.max_deals)
    _write(pen, WIDTH / 2, 17, title, 17)
    _write(pen, WIDTH / 2, 38, f"Deal {snapshot['deals']} of {last_deal} · {turn}", 13)
    for slot in range(SLOT_COUNT):
        row, column = divmod(slot, COLUMNS)  # The first row is nearest, as on the board.
        left = MARGIN + column * (SLOT_WIDTH + GAP)
        top = HEIGHT - (row + 1) * (SLOT_HEIGHT + LABEL + GAP)
        is_open = slot < snapshot["unlocked"]
        box = left, top, left + SLOT_WIDTH, top + SLOT_HEIGHT
        pen.rounded_rectangle(box, 6, OPEN if is_open else LOCKED)
        _write(pen, left + SLOT_WIDTH / 2, top + SLOT_HEIGHT + LABEL / 2 + 2, str(slot), 11)
        if is_open:
            _draw_coins(pen, task, snapshot["slots"][slot], left + INSET, top + INSET)
        else:
            _write(pen, left + SLOT_WIDTH / 2, top + SLOT_HEIGHT / 2, "locked", 12, "white")
    return np.array(image)


def _draw_coins(
    pen: ImageDraw.ImageDraw, task: LearningTask, coins: list[int], x: int, y: int
) -> None:
    """Draw a slot's coins, with the back of the slot at the top."""
    width, pitch = SLOT_WIDTH - 2 * INSET, (SLOT_HEIGHT - 2 * INSET) // task.config.slot_capacity
    palette = task.config.palette
    for index, tier in enumerate(coins):
        top, color = y + index * pitch, palette[tier - 1]
        pen.rounded_rectangle((x, top, x + width, top + pitch), 4, color, outline=INK)
        ink = INK if ImageColor.getcolor(color, "L") > 120 else "white"  # type: ignore[operator]
        _write(pen, x + width / 2, top + pitch / 2 + 1, str(tier), min(12, pitch - 1), ink)


def _write(
    pen: ImageDraw.ImageDraw, x: float, y: float, text: str, size: int, color: str = INK
) -> None:
    pen.text((x, y), text, color, _font(size), anchor="mm")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
    return ImageFont.truetype(str(fonts / "DejaVuSans-Bold.ttf"), size)
