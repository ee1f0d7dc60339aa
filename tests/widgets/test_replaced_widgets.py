"""A file has one live game, and a widget that its cell has replaced is freed unless it is held."""

import weakref

import pytest
from ipywidgets import Widget

from coinrush_widget import Challenge, CityTour, CoinRush, Game, Playground, RecordError
from coinrush_widget.kit import cells
from tests.rush.playing import play_to_the_end
from tests.widgets.test_challenges import play_state
from tests.widgets.test_keeping import Boards, Hunts, Kernel, offered, take_back
from tests.widgets.view import View, shown


@pytest.fixture
def kernel(monkeypatch):
    return Kernel(monkeypatch)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kept.json"


def open_widgets():
    return Widget.get_manager_state()["state"]


@pytest.mark.parametrize("game", [Boards(), Hunts()], ids=["board", "lens"])
@pytest.mark.parametrize("argument", ["keep", "autosave"])
def test_every_widget_of_a_file_shows_and_saves_one_game(kernel, game, argument, path):
    old = game.make(**{argument: path}, language="zh")
    game.play(old)
    new = game.make(**{argument: path.parent / "." / path.name})
    game.play(old)
    assert (shown(new), new.language) == (shown(old), None)
    old.close()
    game.play(new)
    last = game.held(new)
    kernel.restart()
    assert game.held(game.make(**{argument: path})) == last


def test_a_first_try_at_the_daily_counts_whichever_board_ends_it(path):
    view = View(CoinRush(keep=path))
    view.send("choose_game", mode="daily")
    view.send("deal")
    CoinRush(keep=path).deal()
    view.send("deal")
    last = CoinRush(keep=path)
    assert (last.game.seed, len(last.game.actions)) == (Challenge.daily().seed, 3)
    play_to_the_end(last.game)
    assert (play_state(last)["daily"], play_state(last)["today"]["streak"]) == ("counts", 1)


def test_a_widget_that_fails_to_open_leaves_the_live_game_as_it_was(path):
    board = CoinRush(seed=7, keep=path, language="zh")
    board.deal()
    count = len(open_widgets())
    with pytest.raises(Exception, match="language"):
        CoinRush(seed=8, keep=path, language="xx")
    assert board.language == "zh"
    path.write_text("{")
    with pytest.raises(RecordError):
        CoinRush(seed=8, keep=path)
    assert (board.game.seed, len(board.game.actions), len(open_widgets())) == (7, 1, count)


def test_a_replaced_playground_is_freed_and_its_output_shows_the_new_one(kernel, path, monkeypatch):
    monkeypatch.setattr(cells, "MOST_STAND_INS", 2)
    names, counts, references = [], [], []
    for _ in range(4):
        kernel.run()
        playground = Playground(keep=path)
        playground._repr_mimebundle_()
        playground.board.deal()
        cells.free_replaced()
        names.append(playground.model_id)
        references += weakref.ref(playground), weakref.ref(playground.board)
        counts.append(len(open_widgets()))
    assert [count - counts[0] for count in counts] == [0, 1, 2, 2]
    assert [reference() is None for reference in references] == [True] * 6 + [False] * 2
    children = [open_widgets()[name]["state"]["children"] for name in names[1:]]
    assert (children, len(playground.board.game.actions)) == ([children[-1]] * 3, 4)
    playground.close()
    assert open_widgets().keys().isdisjoint(names)


def test_a_widget_without_a_successor_is_closed_with_its_parts(kernel):
    kernel.run()
    CityTour().close()  # The bundles stay.
    count = len(open_widgets())
    CityTour()._repr_mimebundle_()
    kernel.run()
    CoinRush().close()
    cells.free_replaced()
    assert len(open_widgets()) == count


def test_a_board_that_is_held_stays_live_and_its_later_play_is_offered(kernel):
    kernel.run()
    held = Playground(forecast=False).board
    kernel.run()
    CoinRush()
    cells.free_replaced()
    assert View(held).send("deal")["play"]["canUndo"]
    for _ in range(2):
        kernel.run()
        board = CoinRush()
    assert len(offered(board)) == 1
    assert take_back(board).game.actions == held.game.actions


def test_a_game_that_is_held_does_not_hold_its_board(kernel):
    game = Game()
    kernel.run()
    old = weakref.ref(CoinRush(game))
    kernel.run()
    CoinRush(game)
    cells.free_replaced()
    assert old() is None
