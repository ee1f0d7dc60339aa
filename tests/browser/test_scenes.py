"""The pythreejs scenes draw, orbit and take changes from Python."""

import io

import numpy as np
from PIL import Image

from .board import BLUE_ROLL, centre
from .driver import wait_until


def pixels(page):
    picture = page.locator(".jp-OutputArea-output").last.locator("canvas, img").first.screenshot()
    return np.asarray(Image.open(io.BytesIO(picture)).convert("RGB"), int)


def count(page, channel):
    """The pixels in which red (0), green (1) or blue (2) clearly leads."""
    picture = pixels(page)
    return (picture[..., channel] > np.delete(picture, channel, -1).max(-1) + 60).sum()


def orbit(notebook):
    page, before = notebook.page, notebook.python("view.camera.position")
    x, y = centre(page.locator(".jp-OutputArea-output").last.locator("canvas, img").first)
    page.mouse.click(x, y)
    page.mouse.down()
    page.mouse.move(x + 80, y, steps=3)
    page.mouse.up()
    wait_until(lambda: notebook.python("view.camera.position") != before, "the camera to move")


def test_a_position_is_drawn_restyled_and_orbited(notebook, page):
    notebook.run(
        f"from coinrush_widget import lab\nview = lab.inspect(Game(slots=[{BLUE_ROLL}]))\nview"
    )
    wait_until(lambda: count(page, 2) > 1000, "blue coins")
    notebook.execute("view.scene.children[1].children[1].material.color = '#00ff00'")
    wait_until(lambda: count(page, 1) > 1000 > count(page, 2), "green coins")
    orbit(notebook)


def test_a_sweeps_surface_is_drawn_restyled_and_orbited(notebook, page):
    notebook.run(
        "from coinrush_widget import lab\n"
        "grid = lab.sweep(merge_threshold=[6, 8], starting_slots=[3, 5], games=9, progress=False)\n"
        "view = grid.surface()\nview"
    )
    wait_until(lambda: (np.ptp(pixels(page), axis=-1) > 60).sum() > 10_000, "the surface")
    notebook.execute(
        "(sheet,) = [it for it in view.scene.children if it.name == 'surface']\n"
        "sheet.material.emissive = '#ff0000'\nsheet.material.color = 'black'"
    )
    wait_until(lambda: count(page, 0) > 10_000, "a red surface")
    before = pixels(page)
    assert (before[:60].max(axis=-1) < 100).sum() > 50  # The title's ink.
    x, y = centre(page.locator(".jp-OutputArea-output").last.locator("canvas, img").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 1, y)
    page.mouse.up()
    assert (abs(pixels(page) - before).max(axis=-1) > 60).mean() < 0.02
    orbit(notebook)
