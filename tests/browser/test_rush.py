"""Limits on the board, the choice of a game, and the result."""

from playwright.sync_api import expect

from coinrush_widget import Challenge, Game, presets
from tests.rush.playing import play_tidily

from .board import python_actions, show

SHORT = Challenge(presets.RUSH.replace(move_limit=2, deal_limit=2), seed=7, title="<b>Week 3")
BLOCK_THE_CLIPBOARD = "navigator.clipboard.writeText = () => Promise.reject(new Error('blocked'))"
NOTE_THE_CLIPBOARD = """
    navigator.clipboard.writeText = async (text) => { window.copied = text };
    navigator.clipboard.write = async ([item]) => {
        window.copied = await (await item.getType("text/plain")).text();
    }"""


def test_a_pasted_challenge_is_played_to_its_end_and_handed_in(bare, page):
    board = show(bare, "CoinRush(seed=1)")
    board.press("new_game")
    page.get_by_placeholder("Paste a code").fill(SHORT.to_code()[:-3])
    board.press("open_code")
    expect(board.part("menu-fault")).to_contain_text("cut short")
    page.get_by_placeholder("Paste a code").fill(f" {SHORT.to_code().lower()} ")
    page.keyboard.press("Enter")
    expect(board.part("challenge")).to_have_text("<b>Week 3")
    expect(board.stat("deals")).to_have_text("1 deal left")

    twin = SHORT.start()
    for left in "1 move left.", "0 moves left.":
        twin.move(*(move := twin.legal_moves()[0]))
        board.settle().drag(*move)
        expect(board.part("pips")).to_have_attribute("aria-label", left)
    expect(board.button("deal")).to_have_attribute("data-mood", "advised")
    board.settle().drag(*move[::-1])
    expect(board.message("refused")).to_contain_text("No moves left")
    board.press("deal")
    expect(board.button("deal")).to_have_text("Finish")
    board.press("deal")
    assert python_actions(bare) == ["Move", "Move", "Deal", "Deal"]
    score = bare.python("board.score")
    expect(board.part("over-score")).to_have_text(f"{score:,}")
    expect(board.part("medals")).to_have_count(0)

    page.evaluate(f"() => {{ {NOTE_THE_CLIPBOARD} }}")
    page.get_by_placeholder("Your name").fill("爱达")
    board.press("copy_result")
    expect(board.button("copy_result")).to_contain_text("Copied")
    text = page.evaluate("window.copied")
    handed_in = Game.from_code(text)
    title, points, strip, code = text.splitlines()
    assert (title, points) == ("Coin Rush · <b>Week 3 · 爱达", f"{score:,} points")
    assert (len(strip), code) == (2, handed_in.to_code())
    assert (handed_in.player, handed_in.score, handed_in.over) == ("爱达", score, True)
    page.evaluate(f"() => {{ {BLOCK_THE_CLIPBOARD} }}")
    board.press("copy_result")
    expect(page.get_by_label("The text to copy")).to_be_focused()
    expect(page.get_by_label("The text to copy")).to_have_value(text)
    page.evaluate("delete navigator.clipboard.writeText")

    board.press("play_again")
    board.expect_coins(SHORT.start().slots)


def test_the_tutorials_offer_of_rush_asks_before_it_leaves_a_game(bare):
    board = show(bare, "CoinRush(seed=7)")
    board.press("deal")
    board.press("help")
    bare.execute("mode = board._session.mode")
    bare.execute("while it := mode.tutorial.expected: mode.play_by_hand(it)")
    board.settle().press("try_rush")
    assert python_actions(bare) == ["Deal"]
    board.press("start_rush")
    expect(board.part("pips")).to_have_attribute("aria-label", "4 moves left.")


def test_the_result_shows_the_medal_won_and_the_next_one(every_screen):
    every_screen.names["game"] = game = play_tidily(Game(presets.RUSH, seed=0), deals=200)
    board = show(every_screen, "CoinRush(game)")
    expect(board.root.locator("[data-standing=best]")).to_have_attribute("data-medal", "bronze")
    expect(board.part("medals")).to_contain_text(f"{31_600 - game.score:,}")
    expect(board.part("medals")).to_be_in_viewport(ratio=1)
