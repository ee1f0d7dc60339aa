"""What only a browser knows: the seconds of a playtest, and the player's date."""

import datetime
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from coinrush_widget import Challenge, CoinRush, Game

from .board import Board, pass_frames
from .test_access import serious_violations
from .test_rush import NOTE_THE_CLIPBOARD, SHORT

# Jumps the page's clock, by so much that the test's own duration doesn't matter.
LET_TIME_PASS = """([seconds, hidden]) => {
    const hide = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
    const now = performance.now.bind(performance);
    hide(hidden);
    performance.now = () => now() + 1000 * seconds;
    hide(false);
}"""


@pytest.fixture
def page(bare):
    yield bare.page
    bare.page.reload()


def test_a_playtest_is_announced_timed_while_seen_and_rated(bare, page):
    board = Board(bare.show(CoinRush(replace(SHORT, playtest=True)))).show()
    expect(board.message("playtest")).to_contain_text("goes into your result")
    page.evaluate(LET_TIME_PASS, [1000, False])
    page.evaluate(LET_TIME_PASS, [700, True])
    board.press("deal")
    expect(board.message("playtest")).to_have_count(0)

    for display, seconds in ("none", 700), ("", 500):
        board.root.evaluate("(root, display) => root.style.display = display", display)
        pass_frames(page, 3)
        page.evaluate(LET_TIME_PASS, [seconds, False])
    board.settle().press("deal")
    expect(board.part("rating")).to_contain_text("You can skip this")
    assert serious_violations(page) == []

    page.evaluate(f"() => {{ {NOTE_THE_CLIPBOARD} }}")
    board.settle().button("rate_4").click()
    board.button("copy_result").click()
    expect(board.button("copy_result")).to_contain_text("Copied")
    expect(board.button("rate_4")).to_have_attribute("aria-pressed", "true")
    game = Game.from_code(page.evaluate("window.copied"))
    assert (game.rating, game.seconds) == (4, pytest.approx((1000, 500), abs=100))


def test_the_daily_is_that_of_the_browsers_date(bare, page):
    page.evaluate("() => { Date.prototype.getTimezoneOffset = () => 12 * 60 }")
    bare.execute("from coinrush_widget.rush.challenge import set_utc_offset; set_utc_offset(720)")
    widget = CoinRush(Challenge.daily())
    kernels = widget.game.seed
    Board(bare.show(widget)).show()
    players = datetime.datetime.now(datetime.timezone(datetime.timedelta(hours=-12))).date()
    assert widget.game.seed == Challenge.daily(players).seed != kernels
