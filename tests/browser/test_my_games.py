"""My games, as a player uses it."""

from playwright.sync_api import expect

from coinrush_widget import CoinRush, Game, played_games
from tests.rush.playing import play_to_the_end

from .board import python_actions, show
from .test_access import serious_violations
from .test_rush import NOTE_THE_CLIPBOARD, SHORT


def test_a_result_is_copied_reviewed_replayed_and_deleted_while_another_game_waits(bare, page):
    finished = CoinRush(SHORT)
    play_to_the_end(finished.game)
    finished.close()
    board = show(bare, "CoinRush(seed=1)")
    board.press("deal")
    board.press("my_games")
    expect(board.part("game-name")).to_have_text("<b>Week 3")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    page.evaluate(f"() => {{ {NOTE_THE_CLIPBOARD} }}")
    board.root.locator('input[name="player"]').fill("Ada")
    board.button("copy_game").click()
    expect(board.button("copy_game")).to_contain_text("Copied")
    assert Game.from_code(page.evaluate("window.copied")).player == "Ada"

    assert serious_violations(page) == []

    board.button("review_game").click()
    board.button("leave").click()
    board.button("replay_game").click()
    expect(board.button("play_pause")).to_be_focused()
    board.button("close_replay").focus()
    page.keyboard.press("u")
    page.keyboard.press("Enter")

    board.button("delete_game").dblclick()
    expect(board.button("keep_game")).to_be_visible()
    assert len(played_games()) == 1
    board.button("confirm_delete").click()
    expect(board.part("games-empty")).to_contain_text("kept here")
    page.keyboard.press("Escape")
    expect(board.part("games")).to_have_count(0)
    assert (played_games(), python_actions(bare)) == ([], ["Deal"])
