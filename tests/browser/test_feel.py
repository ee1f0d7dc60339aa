"""Asking for a feel, from the form to the undo."""

from playwright.sync_api import expect

from coinrush_widget import GameConfig

from .driver import STARTUP_SECONDS
from .test_forecast import config, open_playground
from .test_panel import wait_for_config


class Feel:
    def __init__(self, page):
        self.root = page.locator(".coinrush-feel")
        self.status = self.root.get_by_role("status")

    def button(self, name):
        return self.root.locator(f'[data-action="{name}-rules"]')

    def ask(self, deals, chain_every):
        self.root.locator('[name="deals"]').fill(str(deals))
        self.root.locator('[name="chain-every"]').fill(str(chain_every))
        self.button("find").click()
        expect(self.root).to_have_attribute("data-phase", "met", timeout=STARTUP_SECONDS * 1000)


def test_the_sliders_and_the_forecast_show_the_answer_until_it_is_applied(notebook, page):
    _, forecast = open_playground(notebook)
    feel = Feel(page)
    feel.root.locator('[name="deals"]').fill("500")
    expect(feel.status).to_contain_text("5 to 90")
    feel.ask(25, 4)
    answer = notebook.python("board._panel.feel._session.proposal.merge_threshold")
    assert answer != 10
    expect(page.locator(".coinrush-merge_threshold .widget-readout")).to_have_text(str(answer))
    forecast.expect(merge_threshold=answer)
    expect(forecast.root).to_contain_text("Preview")
    assert config(notebook) == GameConfig()

    feel.button("apply").click()
    wait_for_config(notebook, merge_threshold=answer)
    expect(feel.status).to_contain_text("Applied")
    page.locator('.coinrush [data-action="undo"]').click()
    wait_for_config(notebook, merge_threshold=10)
    assert config(notebook) == GameConfig()
