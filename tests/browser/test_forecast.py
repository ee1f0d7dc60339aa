"""The live forecast, following the sliders and the player."""

import re

from playwright.sync_api import expect

from coinrush_widget import GameConfig
from coinrush_widget.rush.config import JSON_NAMES

from .board import CHINESE, show
from .driver import STARTUP_SECONDS
from .test_panel import Slider, wait_for_config


class Forecast:
    def __init__(self, page):
        self.page = page
        self.root = page.locator(".coinrush-forecast")
        self.summary = self.root.locator(".coinrush-summary")
        self.legend = self.root.locator(".coinrush-legend")

    def line(self, chart, name):
        return self.root.locator(f'[data-chart="{chart}"] .line.{name}').last

    def ready(self):
        """The first time, the simulator may have to be compiled."""
        self.root.scroll_into_view_if_needed()
        expect(self.root).to_have_attribute("data-phase", "ready", timeout=STARTUP_SECONDS * 1000)
        return self

    def expect(self, **fields):
        for name, value in fields.items():
            field = re.compile(f'"{JSON_NAMES[name]}":{value:g}[,}}]')
            expect(self.root).to_have_attribute("data-rules", field)
        self.ready()


def open_playground(notebook, source="Playground(seed=7)"):
    """The beginner plays alone, which is quick."""
    board = show(notebook, source)
    notebook.execute("board.forecast.bot = 'tidy'")
    return board, Forecast(notebook.page).ready()


def config(notebook):
    return GameConfig(**notebook.python("board.board.game.config.to_dict()"))


def test_it_follows_a_drag_before_the_game_changes(notebook, page):
    _, forecast = open_playground(notebook)
    usual = forecast.line("score", "current").get_attribute("d")
    slider = Slider(page, "merge_threshold")
    slider.grab()
    place = slider.place_of(10)
    slider.slide_to(13)
    forecast.expect(merge_threshold=13, slot_capacity=13)
    expect(forecast.root).to_contain_text("Preview")
    expect(forecast.summary).to_contain_text("% vs Classic")
    expect(forecast.line("score", "current")).not_to_have_attribute("d", usual)
    expect(forecast.line("survival", "baseline")).to_be_attached()
    assert (config(notebook), slider.place_of(10)) == (GameConfig(), place)

    slider.slide_to(10)
    page.mouse.up()
    forecast.expect(merge_threshold=10, slot_capacity=10)
    expect(forecast.line("score", "current")).to_have_attribute("d", usual)
    assert notebook.python("board.board.game.can_undo") is False

    slider.set(8)
    forecast.expect(merge_threshold=8)
    expect(forecast.root).not_to_contain_text("Preview")


def test_a_held_key_previews_and_its_release_is_one_action(notebook, page):
    _, forecast = open_playground(notebook)
    Slider(page, "deal_batch_multiplier").wait_until_named().focus()
    for _ in range(3):
        page.keyboard.down("ArrowRight")
    forecast.expect(deal_batch_multiplier=1.15)
    assert config(notebook) == GameConfig()
    page.keyboard.up("ArrowRight")
    wait_for_config(notebook, deal_batch_multiplier=1.15)
    assert notebook.python("len(board.board.game.actions)") == 1


def test_it_follows_a_finger_and_speaks_chinese(tablet):
    _, forecast = open_playground(tablet)
    slider = Slider(tablet.page, "tier_count")
    slider.wait_until_named().scroll_into_view_if_needed()
    screen = tablet.page.context.new_cdp_session(tablet.page)

    def touch(kind, *values):
        points = [dict(zip("xy", slider.place_of(it), strict=True)) for it in values]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 7)
    touch("touchMove", 9)
    forecast.expect(tier_count=9)
    assert config(tablet) == GameConfig()
    touch("touchEnd")
    wait_for_config(tablet, tier_count=9)
    expect(forecast.summary).to_contain_text(CHINESE)
    assert not re.search("[A-Za-z]{3}", forecast.root.inner_text())


def test_it_draws_the_player_and_shows_capped_games_as_still_playing(notebook, page):
    notebook.execute("from coinrush_widget import presets")
    board, forecast = open_playground(notebook, "Playground(presets.ZEN, seed=7)")
    expect(forecast.summary).to_contain_text("in 100+ deals")
    board.press("deal")
    expect(forecast.legend).to_contain_text("at deal 2")
    expect(forecast.line("score", "player")).to_have_attribute("d", re.compile("^M[^L]+L[^L]+$"))
    board.press("undo")
    expect(forecast.legend).to_contain_text("You: 0 at deal 1")

    whole = page.locator(".coinrush-tuning").bounding_box()
    assert whole["height"] < 768 - 135, "the forecast and all sliders fit on a laptop at once"


def test_the_bot_changes_both_ways_and_a_bots_error_stays_text(notebook):
    _, forecast = open_playground(notebook)
    bot = forecast.root.locator("select[name=bot]")
    bot.select_option("expert")
    expect(forecast.summary).to_contain_text(re.compile(r"Beginner [\d,]+ in.*Expert [\d,]+ in"))
    expect(forecast.line("score", "expert")).to_be_attached()
    assert notebook.python("board.forecast.bot") == "expert"

    notebook.execute(
        "def clumsy(game): raise ValueError('<b>oops</b>')\n"
        "board.forecast.moves_per_deal, board.forecast.bot = 7, clumsy"
    )
    expect(forecast.root).to_contain_text("Bots make 7 moves a deal")
    expect(bot.locator("option:checked")).to_have_text("clumsy")
    expect(forecast.summary).to_contain_text("ValueError: <b>oops</b>")
    expect(forecast.summary).to_contain_text("1,000 games")


def test_it_says_when_the_kernel_is_busy(notebook, tmp_path):
    _, forecast = open_playground(notebook)
    done = tmp_path / "done"
    notebook.start(f"import os, time\nwhile not os.path.exists({str(done)!r}): time.sleep(0.02)")
    try:
        expect(forecast.summary).to_contain_text("Other work is running")
        expect(forecast.root).to_have_attribute("data-behind", "true")
    finally:
        done.touch()
    expect(forecast.summary).to_contain_text("1,000 games")
