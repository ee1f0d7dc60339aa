"""What a game shows as it goes, and the help that it offers."""

import re

import pytest
from playwright.sync_api import expect

from .board import BLUE_ROLL, Board, boards, python_actions, python_slots, show, show_slots

CHAIN = [[1] * 9, [1], [2] * 8]
FULL = [[1, 2] * 5] * 5


@pytest.mark.usefixtures("motion")
def test_the_picture_follows_python(bare):
    board = show_slots(bare, [BLUE_ROLL])
    assert board.blue_slots() == [0]
    bare.execute("board.game.move(0, 3)")
    board.expect_coins([[], [], [], BLUE_ROLL])
    assert board.settle().blue_slots() == [3]


@pytest.mark.usefixtures("motion")
def test_a_chain_shows_its_points_and_multiplier(bare, page):
    board = show_slots(bare, CHAIN)
    board.drag(1, 0)
    expect(board.stat("score")).to_have_text("500")
    board.settle().expect_coins([[], [], [3, 3]])
    floats = " ".join(page.evaluate("probe.floats"))
    assert all(text in floats for text in ("100", "400", "×2")), floats
    assert bare.python("board.game.snapshot()['best_chain']") == 2


def test_a_drag_previews_a_merge_and_a_chain(bare, page):
    board = show_slots(bare, [*CHAIN, [3] * 9, [3]])
    preview = board.part("preview")
    board.carry(1, 0)
    expect(preview).to_be_visible()
    expect(preview).to_contain_text(re.compile("chain", re.I))
    page.mouse.move(*board.centre(4))
    expect(preview).to_be_hidden()
    page.keyboard.press("Escape")
    page.mouse.up()
    board.settle().carry(4, 3)
    expect(preview).to_be_visible()
    expect(preview).to_contain_text(re.compile("merge", re.I))


@pytest.mark.usefixtures("motion")
def test_a_new_level_unlocks_a_slot_that_then_takes_coins(bare):
    slots = [[1] * 10, [3] * 10, [5] * 9, [5]]
    board = show(bare, f"CoinRush(Game(GameConfig(level_up_frequency=3), slots={slots}))")
    expect(board.slot(5)).to_have_attribute("aria-disabled", "true")
    board.drag(3, 2)
    expect(board.stat("level")).to_have_text("2")
    expect(board.slot(5)).not_to_have_attribute("aria-disabled", "true")
    board.drag(2, 5)
    board.settle()
    assert python_slots(bare)[5] == [6, 6]


def test_a_full_tray_warns_and_deal_ends_the_game_and_play_again_starts_one(bare):
    board = show_slots(bare, FULL)
    expect(board.message("full")).to_be_visible()
    board.press("deal")
    expect(board.part("over")).to_be_visible()
    assert bare.python("board.over")
    board.press("play_again")
    expect(board.part("over")).to_be_hidden()
    assert not bare.python("board.over")
    assert board.coins() == python_slots(bare)


def test_new_game_asks_before_it_ends_a_game_under_way(bare):
    board = show(bare, "CoinRush(seed=7)")
    board.press("deal")
    board.press("new_game")
    expect(board.part("menu")).to_be_visible()
    board.press("close_menu")
    expect(board.part("menu")).to_be_hidden()
    assert python_actions(bare) == ["Deal"]
    board.press("new_game")
    board.press("choose_again")
    assert python_actions(bare) == []


def test_undo_and_redo_bring_the_same_deal(bare):
    board = show(bare, "CoinRush(seed=7)")
    expect(board.button("undo")).to_have_attribute("aria-disabled", "true")
    opening = board.coins()
    board.press("deal")
    dealt = board.coins()
    board.press("undo")
    assert board.coins() == opening != dealt
    board.press("redo")
    assert board.coins() == dealt == python_slots(bare)
    expect(board.button("redo")).to_have_attribute("aria-disabled", "true")


def test_a_hint_marks_a_move_and_gives_a_reason(bare):
    board = show_slots(bare, [[3, 2], [2] * 9])
    board.press("hint")
    expect(board.message("hint")).to_contain_text(re.compile(r"Master's hint: slot \d to \d\D+\."))
    source, target = bare.python("board.hint()")
    expect(board.slot(source)).to_have_attribute("data-hint", "source")
    expect(board.slot(target)).to_have_attribute("data-hint", "target")
    board.drag(source, target)
    expect(board.root.locator("[data-hint=source]")).to_have_count(0)


def test_a_hint_says_to_deal_when_no_move_helps(bare):
    board = show(bare, "CoinRush(Game(slots=[[1], [2]]), may_stack=lambda tier, onto: False)")
    board.press("hint")
    expect(board.message("hint")).to_contain_text(re.compile("deal", re.I))


@pytest.mark.usefixtures("motion")
def test_a_bot_plays_with_the_kernel_free_until_it_is_stopped(notebook):
    board = show(notebook, "CoinRush(seed=7)")
    opening = board.coins()
    board.button("bot").click()
    expect(board.message("bot")).to_be_visible()
    notebook.page.wait_for_function(
        "(last) => document.querySelector('.coinrush').dataset.revision > last + 1",
        arg=notebook.python("board._session.revision"),
    )
    assert notebook.python("board.autoplaying")
    board.press("stop_bot")
    assert not notebook.python("board.autoplaying")
    assert board.coins() == python_slots(notebook) != opening


def test_the_statistics_are_shown(bare):
    board = show_slots(bare, [[6] * 9, [6]])
    board.drag(1, 0)
    board.settle().press("stats")
    expect(board.message("stats")).to_contain_text(re.compile(r"highest tier\W*7", re.I))


@pytest.mark.filterwarnings("ignore:Coin Rush goes on without autosave")
def test_a_closed_warning_returns_with_its_cause_and_statistics_hide_nothing(bare, tmp_path):
    folder = tmp_path / "saves"
    folder.mkdir()
    board = show(bare, f"CoinRush(seed=7, autosave={str(folder / 'game.json')!r})")
    board.press("stats")
    for action in ("deal", "redo"):
        folder.rename(tmp_path / "away")
        folder.touch()
        board.press(action)
        expect(board.message("problem")).to_contain_text("Highest tier")
        board.press("close_problem")
        expect(board.message("stats")).to_be_visible()
        folder.unlink()
        (tmp_path / "away").rename(folder)
        board.press("undo")
    board.button("bot").click()
    board.press("stop_bot")
    assert not bare.python("board.autoplaying")


def test_the_tutorial_is_played_through_and_leaves_the_game_alone(bare):
    board = show(bare, "CoinRush(seed=7)")
    board.press("deal")
    game = board.coins()
    board.press("help")
    for _ in ("move", "merge", "prepare", "chain"):
        text = board.message("tutorial").inner_text()
        source, target = (
            board.root.locator(f"[data-slot][data-hint={end}]").get_attribute("data-slot")
            for end in ("source", "target")
        )
        board.drag(source, target)
        assert board.settle().message("tutorial").inner_text() != text
    board.press("deal")
    assert bare.python("board._session.mode.tutorial.step") == "done"
    board.press("end_tutorial")
    expect(board.message("tutorial")).to_be_hidden()
    assert board.coins() == game
    assert python_actions(bare) == ["Deal"]


@pytest.fixture
def newcomer(bare, tmp_path, monkeypatch):
    monkeypatch.setenv("COINRUSH_HOME", str(tmp_path / "newcomer"))
    return bare


def test_the_tutorial_is_offered_once_and_can_be_skipped(newcomer):
    board = show(newcomer, "CoinRush(seed=7)")
    game = board.coins()
    expect(board.message("offer")).to_be_visible()
    board.press("start_tutorial")
    assert board.coins() != game
    board.press("end_tutorial")
    assert board.coins() == game
    expect(show(newcomer, "CoinRush(seed=7)").message("offer")).to_be_hidden()


@pytest.fixture
def replay(bare):
    bare.run("game = Game(seed=7)\nfor _ in range(3): game.deal()\nboard = Replay(game)\nboard")
    return Board(boards(bare.page)).show()


@pytest.mark.usefixtures("motion")
def test_a_replay_steps_scrubs_and_plays(bare, replay):
    positions = bare.python("[game.at(step).slots for step in range(4)]")
    replay.press("step_forward")
    replay.expect_coins(positions[1])
    replay.press("step_back")
    replay.expect_coins(positions[0])
    replay.button("seek").fill("2")
    replay.expect_coins(positions[2])
    bare.execute("board.step = 1")
    expect(replay.button("seek")).to_have_value("1")
    replay.button("play_pause").click()
    replay.expect_coins(positions[3])
    assert bare.python("board.step") == 3


def test_a_replay_shows_the_last_position_uncovered(bare):
    bare.execute(f"game = Game(slots={FULL}); game.deal()")
    board = show(bare, "Replay(game)")
    board.press("step_forward")
    expect(board.message("stats")).to_contain_text("Game over")
    expect(board.part("over")).to_be_hidden()


def test_a_replay_cannot_be_played_on(bare, page, replay):
    opening = replay.coins()
    source = next(slot for slot, coins in enumerate(opening) if coins)
    replay.drag(source, (source + 1) % 5)
    page.keyboard.press("d")
    assert replay.settle().coins() == opening
    expect(replay.button("deal")).to_have_count(0)
