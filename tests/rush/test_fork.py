"""A fork: the same position, with other deals ahead."""

import pickle

import pytest

from coinrush_widget import Challenge, Game, IllegalMoveError, RecordError, presets
from coinrush_widget.actions import Fork
from coinrush_widget.rush.challenge import challenge_of
from coinrush_widget.rush.formats import record
from tests.rush.playing import everything, play_tidily, play_to_the_end


@pytest.fixture
def game():
    return play_tidily(Challenge(presets.RUSH, seed=7, title="Week 3").start("Ada"), 5)


def test_it_has_the_position_and_deals_that_follow_from_its_seed(game):
    real = game.copy().deal()
    forks = [game.fork(seed) for seed in (1, 1, 2, game.seed)]
    assert all(fork.snapshot() == game.snapshot() for fork in forks)
    assert forks[0].actions == (*game.actions, Fork(1))
    first, same, *others = (fork.deal() for fork in forks)
    assert first == same
    assert len({real, first, *others}) == 4
    assert game.deal() == real


def test_the_games_own_seed_does_not_bring_its_own_deals():
    game = Game(slots=[[1]], seed=3)
    assert game.fork(3).deal() != game.deal()


def test_it_is_a_hint_unless_the_game_is_over(game):
    over = play_to_the_end(game.copy())
    assert (over.fork().assists, over.assists) == ({"fork"}, set())
    assert (game.fork().assists, game.assists) == ({"fork"}, {"hint"})


def test_a_bad_seed_is_no_hint(game):
    with pytest.raises(ValueError, match="seed"):
        game.fork(-1)
    assert not game.assists


def test_it_belongs_to_no_challenge(game):
    fork = game.fork()
    fork.configure(move_limit=5)
    assert challenge_of(fork) is None
    assert challenge_of(game).title == "Week 3"
    claimed = record.encode(game.fork()._timeline).replace('"player"', '"challenge"')
    with pytest.raises(ValueError, match="a fork belongs to no challenge"):
        record.decode(claimed)


def test_undo_stops_at_the_fork(game):
    fork = game.fork(1)
    dealt = fork.deal()
    fork.undo()
    assert not fork.can_undo
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        fork.undo()
    assert fork.redo() == dealt


def test_it_saves_and_replays(game, tmp_path):
    fork = play_tidily(play_tidily(game.fork(2**64 - 1), 2).fork(0), 2)
    fork.undo()
    fork.save(tmp_path / "fork.json")
    stepped = fork.at(0)
    for _ in fork.actions:
        stepped.redo()
    loaded = Game.load(tmp_path / "fork.json"), Game.from_code(fork.to_code())
    for twin in *loaded, pickle.loads(pickle.dumps(fork)), stepped:
        assert everything(twin) == everything(fork)


def test_only_a_fork_needs_version_3(tmp_path):
    path = tmp_path / "fork.json"
    Game(seed=1).fork(5).save(path)
    assert '"version": 3' in path.read_text()
    path.write_text(path.read_text().replace('"5"', '"five"'))
    with pytest.raises(RecordError, match=r"action 1.*seed"):
        Game.load(path)
