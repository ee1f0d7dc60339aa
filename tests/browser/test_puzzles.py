"""Puzzles and Today, as a player uses them."""

from playwright.sync_api import expect

from coinrush_widget import Challenge, Game, Puzzle, lab, presets
from tests.rush.playing import play_tidily

from .board import python_actions, show
from .test_rush import NOTE_THE_CLIPBOARD


def play(board, line):
    for move in line:
        board.settle().drag(*move)
    return board.settle()


def copy(board, button):
    board.page.evaluate(f"() => {{ {NOTE_THE_CLIPBOARD} }}")
    board.press(button)
    expect(board.button(button)).to_contain_text("✓")
    return board.page.evaluate("window.copied")


def idle_line(puzzle):
    """Moves that use the puzzle up, and merge nothing."""
    game = puzzle.start()
    for _ in range(puzzle.moves):
        move = next(it for it in game.legal_moves() if len(game.copy().move(*it)) == 1)
        game.move(*move)
        yield move


def test_todays_puzzle_is_missed_solved_and_posted_while_a_game_waits(every_screen):
    board, puzzle = show(every_screen, "CoinRush(seed=7)"), Puzzle.daily()
    board.press("deal")
    board.press("today")
    board.button("daily_puzzle").dblclick()
    expect(board.stat("target")).to_contain_text(f"{puzzle.target:,}")
    expect(board.button("deal")).to_have_count(0)
    play(board, idle_line(puzzle))
    expect(board.message("miss")).to_be_visible()
    board.press("start_over")
    board.press("hint")
    expect(board.message("hint")).to_be_visible()
    play(board, puzzle.solution)
    expect(board.button("next_puzzle")).to_be_focused()
    expect(board.part("solved")).to_be_in_viewport(ratio=1)
    expect(board.button("today")).to_have_attribute("data-count", "1")
    title, _, strip = copy(board, "copy_result").splitlines()
    assert (title[-10:], strip) == (Challenge.daily().title[-10:], "⬜🟩💡")
    board.press("close_puzzle")
    assert python_actions(every_screen) == ["Deal"]

    board.press("today")
    board.press("choose_daily")
    assert python_actions(every_screen) == ["Deal"]
    board.press("start_daily")
    board.expect_coins(Challenge.daily().start().slots)


def test_the_tutorial_leads_to_the_course_and_a_held_key_skips_no_card(bare, page):
    board = show(bare, "CoinRush(seed=7)")
    board.press("help")
    bare.execute("mode = board._session.mode")
    bare.execute("while it := mode.tutorial.expected: mode.play_by_hand(it)")
    board.settle().press("open_puzzle")
    expect(board.message("puzzle")).to_contain_text("waiting")
    page.keyboard.press("d")
    for _ in range(3):
        page.keyboard.down("h")
    page.keyboard.up("h")
    expect(board.stat("deals")).to_have_text("Try 1 · 1 hint")
    *slots, last = (slot for move in Puzzle.get(1).solution for slot in move)
    for slot in slots:
        board.settle().slot(slot).press("Enter")
    board.slot(last).focus()
    page.keyboard.down("Enter")
    expect(board.button("next_puzzle")).to_be_focused()
    board.settle()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(board.settle().part("solved")).to_be_visible()
    page.keyboard.press("Enter")
    expect(board.part("challenge")).to_have_text("Puzzle 2 of 12")


def test_a_hard_puzzle_is_solved_by_taps_and_outlasts_a_new_view(open_bare):
    phone, puzzle = open_bare("phone", "en"), Puzzle.get(369)
    phone.names["puzzle"] = puzzle
    board = show(phone, "CoinRush(puzzle)")
    for move in puzzle.solution:
        phone.show(phone.names["board"])
        for slot in move:
            board.show().slot(slot).tap()
        board.settle()
    expect(board.part("solved")).to_contain_text("at the first try")


def test_an_ordinary_result_has_no_code_but_offers_one(bare):
    bare.names["game"] = game = play_tidily(Game(presets.RUSH, seed=0), deals=200)
    board = show(bare, "CoinRush(game)")
    title, points, strip = copy(board, "copy_result").splitlines()
    assert (title, points, len(strip)) == ("Coin Rush", f"{game.score:,} points · 🥉 Bronze", 10)
    assert copy(board, "copy_code") == game.to_code()


def test_collect_and_the_paste_box_read_a_whole_result(bare, page):
    challenge = Challenge(presets.RUSH, seed=0, title="Rush - G2")
    bare.names["game"] = game = play_tidily(challenge.start("Ada"), deals=200)
    text = copy(show(bare, "CoinRush(game)"), "copy_result")
    assert text.endswith(f"\n{game.to_code()}")
    collected = lab.collect([text], challenge=challenge, progress=False)
    assert (list(collected.games["score"]), len(collected.rejected)) == ([game.score], 0)

    board = show(bare, "CoinRush(seed=1)")
    board.press("new_game")
    page.get_by_placeholder("Paste a code").fill(text)
    board.press("open_code")
    expect(board.part("over-score")).to_have_text(f"{game.score:,}")
