"""The example game, built and played as its guide says."""

import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).parents[2]


def test_lights_out(notebook, page):
    subprocess.run([shutil.which("npm"), "run", "-s", "example"], cwd=ROOT / "js", check=True)
    notebook.execute(f"import sys; sys.path.append({str(ROOT / 'examples/lights_out')!r})")
    notebook.run("from lights_out import LightsOut\ngame = LightsOut(seed=1)\ngame")
    first, *rest = notebook.python("game._session._puzzle")
    notebook.execute(f"game.press({first})")
    for cell in rest:
        page.get_by_label(f"Light {cell + 1}", exact=True).click()
    expect(page.locator(".lights p")).to_have_text("Dark in 3 moves!")
    expect(page.locator('.lights [aria-pressed="true"]')).to_have_count(0)
    assert notebook.python("[game.moves, game.won]") == [3, True]
