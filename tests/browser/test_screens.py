"""Each game's first screen, on a laptop and on a phone, in English and in Chinese."""

import pytest
from playwright.sync_api import expect

from coinrush_widget import CityTour, CoinRush, LensHunt

from .board import CHINESE, Board, settle


@pytest.mark.parametrize("game", [CoinRush, LensHunt, CityTour])
def test_a_game_opens_in_the_browsers_language_and_fits_the_width(every_screen, game):
    root = every_screen.show(game())
    settle(root)
    expect(root.locator("[data-action]:visible").first).to_be_visible()
    assert bool(CHINESE.search(root.inner_text())) == (every_screen.language == "zh")
    assert every_screen.page.evaluate("document.body.scrollWidth") <= every_screen.device.width


def test_a_deal_reaches_python(every_screen):
    widget = CoinRush(seed=7)
    Board(every_screen.show(widget)).show().press("deal")
    assert len(widget.game.actions) == 1
