"""What the forecast shows of a teaching, with a subprocess that answers when told to."""

import pytest
from playwright.sync_api import expect

from coinrush_widget import Playground, extras
from coinrush_widget.rush.bots.master import Training
from coinrush_widget.rush.widget.lab_process import LAB_PROCESS
from tests.widgets.test_teaching import RULES, Desk

from .test_forecast import Forecast


@pytest.fixture
def desk(monkeypatch):
    monkeypatch.setattr(LAB_PROCESS, "start", (desk := Desk()).start)
    return desk


def test_a_teaching_from_the_offer_to_the_masters_forecast(bare, desk):
    playground = Playground(RULES, seed=7)
    playground.forecast.bot = "master"
    bare.show(playground.forecast)
    forecast = Forecast(bare.page)
    expect(forecast.summary).to_contain_text("no master yet")
    size = forecast.root.bounding_box()

    forecast.button("teach").dblclick()
    expect(forecast.root).to_contain_text("the lab compiles")
    [(_, send)] = desk.teachings
    for score, standing in (300, "is learning"), (5000, "passed tidy"), (9500, "the planner"):
        send("progress", (90, Training(0, ((10, 100), (84, score)), 4000, 9000)))
        expect(forecast.root.locator(".coinrush-chart-title")).to_contain_text(standing)
    assert forecast.root.bounding_box() == size

    playground.tier_count = 5
    expect(forecast.root).to_contain_text("for other rules")
    forecast.button("return-to-teaching").click()
    expect(forecast.summary).to_contain_text("as soon as it has learned")
    desk.finish_teaching()
    expect(forecast.legend).to_contain_text("Tidy")
    forecast.button("dismiss-teaching").click()
    expect(forecast.root).to_contain_text("Still playing")
    expect(forecast.button("teach")).to_have_count(0)


def test_without_the_lab_the_button_says_what_to_install(bare, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _name: None)
    playground = Playground(RULES, seed=7)
    bare.show(playground.forecast)
    Forecast(bare.page).button("teach").click()
    expect(bare.page.locator(".coinrush-teaching-pane")).to_contain_text("pip install")
