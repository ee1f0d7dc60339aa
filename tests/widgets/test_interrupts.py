"""An interrupt may come at any moment, and a game must then stand before an action or after it."""

import contextlib
import itertools
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest

from coinrush_widget import CoinRush, Game, GameConfig, LensHunt
from coinrush_widget.lens import Hunt, Level
from coinrush_widget.rush.timeline import CHECKPOINT_EVERY
from coinrush_widget.tour import Tour
from tests.rush.playing import everything
from tests.widgets.view import shown


def interrupted(act, moment):
    """Interrupt at the `moment`th call or return in our code. False if it ended before that."""
    moments = itertools.count()

    def watch(frame, event, _argument):
        is_ours = "coinrush_widget" in frame.f_code.co_filename
        # Python can't raise from a generator that is being thrown away, and only warns.
        is_generator = frame.f_code.co_flags & 0x20
        if is_ours and not is_generator and event != "c_call" and next(moments) == moment:
            raise KeyboardInterrupt

    with contextlib.suppress(KeyboardInterrupt):
        sys.setprofile(watch)
        try:
            act()
        finally:
            sys.setprofile(None)
        return False
    return True


def at_every_moment(make, act, look, stride=1):
    """Yields each interrupted subject, having checked that it is as before `act` or as after."""
    done = make()
    before = look(done)
    act(done)
    for moment in itertools.count(0, stride):
        subject = make()
        if not interrupted(lambda: act(subject), moment):  # noqa: B023
            assert moment > 10
            return
        assert look(subject) in (before, look(done))
        yield subject


def near_a_checkpoint():
    game = Game(GameConfig(merge_threshold=5), slots=[[1] * 4, [1], [2]], seed=1)
    for turn in range(CHECKPOINT_EVERY - 1):
        game.move(*((3, 2) if turn % 2 else (2, 3)))
    game.move(1, 0)
    return game.at(CHECKPOINT_EVERY - 1)


ACTIONS = {
    "move": lambda game: game.move(1, 0),
    "deal": Game.deal,
    "undo": Game.undo,
    "redo": Game.redo,
    "configure": lambda game: game.configure(tier_count=5),
}


@pytest.mark.parametrize("act", ACTIONS.values(), ids=ACTIONS)
def test_a_games_log_gives_its_position(act):
    for game in at_every_moment(near_a_checkpoint().copy, act, everything, stride=3):
        assert everything(pickle.loads(pickle.dumps(game))) == everything(game)


def test_a_board_shows_its_game_and_plays_on_from_any_thread():
    def make():
        return CoinRush(Game(slots=[[1] * 9, [1], [2]], seed=1))

    with ThreadPoolExecutor(1) as pool:
        for board in at_every_moment(make, lambda it: it.move(1, 0), lambda it: it.score, 7):
            assert shown(board)["slots"] == board.game.snapshot()["slots"]
            heard = []
            board.observe(heard.append, "tier_count")
            pool.submit(setattr, board, "tier_count", 5).result(30)
            assert [change.new for change in heard] == [5]
            board.close()


def test_a_run_counts_what_its_log_holds():
    def make(tour=Tour()):  # noqa: B008
        run = tour.start_stage("beijing", 0)
        run.game.deal()
        return run

    def look(run):
        return run.game.actions, run._standing().tally

    for act in Game.undo, lambda game: game.move(*game.legal_moves()[0]):
        assert list(at_every_moment(make, lambda run, act=act: act(run.game), look, stride=5))


def test_a_hunt_logs_a_hit_once():
    def make():
        return Hunt(seed=1, levels=[Level(dots=1)] * 2)

    def look(hunt):
        return hunt.snapshot(), hunt.trials(), hunt.target

    assert list(at_every_moment(make, lambda it: it.click(*it.target, 1), look, stride=3))


@pytest.mark.parametrize("argument", ["autosave", "keep"])
@pytest.mark.parametrize("call", ["os.fsync", "pathlib.Path.glob"], ids=["before", "after"])
def test_a_board_that_is_interrupted_around_a_write_goes_on_saving(tmp_path, argument, call):
    file = {argument: tmp_path / "game.json"}
    board = CoinRush(seed=1, **file)
    with mock.patch(call, side_effect=KeyboardInterrupt), pytest.raises(KeyboardInterrupt):
        board.deal()
    board.deal()
    assert len(CoinRush(seed=1, **file).game.actions) == 2


def test_a_board_follows_the_game_that_an_interrupted_new_game_leaves_it():
    def make():
        return CoinRush(seed=1)

    for board in at_every_moment(make, lambda it: it.new_game(2), lambda it: it.game.seed, 19):
        board.deal()
        assert shown(board)["slots"] == board.game.snapshot()["slots"]
        assert [event["kind"] for event in shown(board)["events"]].count("DealStarted") == 1


def test_a_lens_hunt_follows_the_hunt_that_an_interrupted_new_hunt_leaves_it():
    def make():
        return LensHunt(seed=1, levels=[Level(dots=1)])

    for lens in at_every_moment(make, lambda it: it.new_hunt(2), lambda it: it.hunt.seed, 11):
        lens.hunt.click(*lens.hunt.target, 1)
        assert shown(lens)["over"]
