"""What a newcomer sees after the `coinrush` command and one key press."""

import sys
from pathlib import Path

from playwright.sync_api import expect

from coinrush_widget.rush.config import NUMBERS

from .driver import KERNEL_IS_READY, STARTUP_SECONDS, lab_arguments, new_page, serve
from .test_forecast import Forecast

COMMAND = Path(sys.executable).parent / "coinrush"


def as_a_user_starts_it(port, token):
    """JupyterLab's news is left on, but leads to the server itself in case it is ever fetched."""
    arguments = [it for it in lab_arguments(port, token) if "news_url" not in it]
    return [*arguments, f"--LabApp.news_url=http://127.0.0.1:{port}/api"]


def test_one_key_press_shows_the_board_the_forecast_and_every_slider(browser, watch, tmp_path):
    with serve(tmp_path, COMMAND, as_a_user_starts_it) as server:
        page = new_page(browser, viewport={"width": 1280, "height": 720})
        watch(page)
        page.goto(server.url(""))
        page.wait_for_function(KERNEL_IS_READY, polling=50, timeout=STARTUP_SECONDS * 1000)
        page.keyboard.press("Shift+Enter")

        forecast = Forecast(page).root
        expect(forecast).to_have_attribute("data-phase", "ready", timeout=STARTUP_SECONDS * 1000)
        sliders = page.locator(".coinrush-playground .widget-slider:visible")
        expect(sliders).to_have_count(len(NUMBERS))
        for part in page.locator(".coinrush-layout"), forecast, *sliders.all():
            expect(part).to_be_in_viewport(ratio=1)
        expect(page.locator(".jp-FileBrowser")).to_be_hidden()
        expect(page.locator(".Toastify__toast")).to_have_count(0)
        assert list((tmp_path / ".server" / "settings").rglob("*.jupyterlab-settings")) == []
        page.context.close()
