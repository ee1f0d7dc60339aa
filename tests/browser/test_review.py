"""From the card at a game's end to its review, another attempt, and back."""

from playwright.sync_api import expect

from coinrush_widget import Game, Review, presets
from tests.browser.board import Board, settle, show
from tests.browser.driver import STARTUP_SECONDS

# Its first turn leaves a chain of two unplayed.
LOST = """
from coinrush_widget import CoinRush, Game, GameConfig
config = GameConfig(merge_threshold=8, move_limit=1, deal_limit=2)
lost = Game(config, slots=[[1] * 7, [2] * 6, [3, 1]], seed=1)
while not lost.over:
    lost.deal()
"""


def test_a_lost_game_is_reviewed_in_place(bare):
    bare.execute(LOST)
    board = show(bare, "CoinRush(lost)")
    keyboard, review = bare.page.keyboard, board.root.locator(".coinrush-review")
    board.button("review").click()
    expect(review).to_have_attribute("data-ready", "true", timeout=STARTUP_SECONDS * 1000)
    expect(review.locator(".review-headline")).to_contain_text("Next time: look for chains.")
    expect(review.locator(".review-headline")).to_contain_text("of an expert's usual score.")
    review.locator('[data-action="luck"]').click()
    expect(review.locator(".review-key")).to_contain_text("In all, the deals")
    review.locator('[data-action="seek"]').focus()
    keyboard.press("Home")
    expect(review).to_contain_text("A chain of two was there.")
    review.locator('[data-action="better"]').click()
    expect(review.locator('.coinrush-line[data-tone="better"] text')).to_have_text(["1"])
    settle(review)

    review.locator('[data-action="try_again"]').click()
    tray = Board(review.locator(".coinrush"))
    expect(tray.slot(2)).to_have_attribute("aria-disabled", "false")
    tray.drag(2, 0)
    expect(review.locator(".review-moves")).to_have_text("3→1")
    tray.settle().drag(1, 2)
    expect(tray.message("refused")).to_contain_text("No moves left. Compare")
    keyboard.press("Control+z")
    expect(review.locator(".review-moves")).to_have_text("")
    settle(review)
    tray.settle().drag(2, 0)
    expect(review.locator(".review-moves")).to_have_text("3→1")
    settle(review)
    tray.settle().drag(1, 2)
    keyboard.press("d")
    expect(review).to_contain_text("You found it!")
    expect(tray.message("refused")).to_have_count(0)
    expect(tray.slot(0).locator(".coinrush-number")).to_have_css("color", "rgb(255, 255, 255)")

    review.locator('[data-action="leave"]').click()
    expect(board.button("review")).to_be_focused()
    assert bare.python("board.game.assists == {'slots'} and board.game.over")


def test_an_unplayed_game_is_not_praised(bare):
    review = bare.show(Review(Game(presets.RUSH, seed=7)))
    expect(review).to_have_attribute("data-ready", "true", timeout=STARTUP_SECONDS * 1000)
    expect(review).to_contain_text("nothing to judge")
    expect(review).not_to_contain_text("Well played")
    expect(review.locator(".review-accuracy, .review-grade")).to_have_count(0)
