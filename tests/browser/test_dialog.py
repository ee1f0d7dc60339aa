"""The shared dialog, as the board's New game menu shows it, and moves that Python has barred."""

from playwright.sync_api import expect

from coinrush_widget import CoinRush, Game
from coinrush_widget.rush import rules

from .board import Board

IS_ON_TOP = """(it) => {
    const { left, right, top, bottom } = it.getBoundingClientRect();
    const at = (y) => it.contains(document.elementFromPoint((left + right) / 2, y));
    return at(top + 1) && at(bottom - 1);
}"""


def open_menu(screen, widget):
    board = Board(screen.show(widget)).show()
    board.press("deal")
    board.press("new_game")
    return board


def test_no_key_acts_behind_a_dialog_and_tab_stays_in_it(bare):
    widget = CoinRush(seed=7)
    board = open_menu(bare, widget)
    for key in "h", "d", "u", "Control+z", "ArrowLeft":
        bare.page.keyboard.press(key)
    bare.page.keyboard.press("Tab")
    expect(board.button("choose_again")).to_be_focused()
    bare.page.keyboard.press("Shift+Tab")
    expect(board.button("close_menu")).to_be_focused()
    board.press("close_menu")
    assert (len(widget.game.actions), widget.game.assists) == (1, set())


def test_a_dialog_with_too_little_room_scrolls_only_its_body(every_screen):
    board = open_menu(every_screen, CoinRush(seed=7))
    board.root.evaluate(
        "(root) => Object.assign(root.style, { height: '280px', overflow: 'clip' })"
    )
    board.root.scroll_into_view_if_needed()
    body = board.part("menu").locator(".coinrush-card-body")
    assert body.evaluate("(it) => it.scrollHeight > it.clientHeight")
    assert all(board.button(name).evaluate(IS_ON_TOP) for name in ("open_code", "close_menu"))


def test_the_view_follows_a_rule_that_only_python_knows(bare, monkeypatch):
    legal_moves = rules.legal_moves
    monkeypatch.setattr(
        rules, "legal_moves", lambda position: [it for it in legal_moves(position) if it != (0, 1)]
    )
    widget = CoinRush(Game(slots=[[1], [2]], seed=7))
    board = Board(bare.show(widget)).show()
    board.drag(0, 1)
    expect(board.message("refused")).to_contain_text("These coins can't go to slot 2.")
    assert len(widget.game.actions) == 0
