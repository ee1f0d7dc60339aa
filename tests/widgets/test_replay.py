import pytest
from traitlets import TraitError

from coinrush_widget import Game, Replay
from tests.rush.playing import play_tidily
from tests.widgets.view import View, shown


@pytest.fixture
def game():
    game = play_tidily(Game(seed=3), deals=20)
    game.configure(merge_threshold=5)
    return game


def test_any_step_shows_the_game_as_it_stood(game):
    replay, length = Replay(game), len(game.actions)
    for step in 0, 1, 64, 65, 2, length, length - 1:
        state = View(replay).send("seek", step=step)
        assert (replay.step, state["timeline"]) == (step, {"step": step, "length": length})
        assert state["slots"] == game.at(step).snapshot()["slots"]


def test_one_step_forward_is_animated_and_a_jump_is_not(game):
    replay = Replay(game, step=4)
    assert shown(replay)["events"] == []
    replay.step = 5
    kinds = [type(event).__name__ for event in game.at(4).redo()]
    assert [event["kind"] for event in shown(replay)["events"]] == kinds


def test_a_replay_and_its_game_leave_each_other_alone(game):
    length = len(game.actions)
    replay = Replay(game, step=length)
    assert View(replay).refusal("deal") == "illegal"
    assert (len(game.actions), game.assists) == (length, {"rules"})
    game.undo()
    assert View(replay).send("seek", step=length)["threshold"] == 5


@pytest.mark.parametrize("step", [-1, 10**6, 1.5, True, None])
def test_a_step_outside_the_game_is_refused(game, step):
    replay = Replay(game)
    with pytest.raises(TraitError, match="step must be a whole number from 0 to"):
        replay.step = step
    assert (View(replay).refusal("seek", step=step), replay.step) == ("illegal", 0)


def test_bad_arguments_are_named(board):
    with pytest.raises(TypeError, match=r"such as board\.game"):
        Replay(board)
    with pytest.raises(TypeError, match="did you mean 'step'"):
        Replay(board.game, stepp=1)
