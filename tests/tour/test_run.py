import copy
import pickle
from collections import Counter

import pytest
from hypothesis import given
from traitlets import TraitError

from coinrush_widget import (
    CoinRush,
    ConfigError,
    Game,
    GameConfig,
    IllegalMoveError,
    Replay,
    actions,
    best_scores,
    presets,
)
from coinrush_widget.tour import Goal, Tour, TourError
from coinrush_widget.tour.stages import Stage, Tally
from tests.rush.playing import play_until_it_scores
from tests.rush.strategies import games
from tests.tour.playing import earn_a_shuffle, play

CHAIN = [[1] * 9, [1], [2] * 8, [3] * 9]


@pytest.mark.parametrize(
    ("goal", "progress", "outcome"),
    [
        (Goal("mint", 2, 3), 2, "won"),
        (Goal("mint", 3, 2), 2, None),
        (Goal("chain", 3), 3, "won"),
        (Goal("chain", 4), 3, None),
        (Goal("score", 1700), 1700, "won"),
        (Goal("score", 1701), 1700, None),
    ],
)
def test_goals(goal, progress, outcome):
    stage = Stage(GameConfig(), 0, goal, 5, 1, 2)
    tally = Tally().after(Game(slots=CHAIN).move(1, 0), stage)
    assert (tally.progress, tally.outcome, tally.moves) == (progress, outcome, 1)
    assert [stage.stars_for(moves) for moves in (1, 2, 3)] == [3, 2, 1]


def test_a_deal_past_the_limit_loses_whatever_it_merges():
    game = Game(slots=[[1] * 9] * 5, seed=1)
    stage = Stage(game.config, 0, Goal("score", 100), 0, 1, 2)
    assert Tally().after(game.deal(), stage).outcome == "lost"
    assert game.score >= 100


def test_the_last_deal_leaves_moves_to_make_and_a_loss_can_be_undone(tour):
    run = tour.start_stage("beijing", 0)
    while run.deals_left:
        run.game.deal()
    assert (run.game.snapshot()["deals"], run.lost) == (7, False)
    run.game.deal()
    assert (run.lost, run.won, run.stars, run.deals_left) == (True, False, 0, 0)
    run.game.undo()
    assert (play(run).won, run.stars) == (True, 2)


def test_a_win_stands_until_it_is_undone(tour):
    run = play(tour.start_stage("beijing", 0))
    for _ in range(5):
        run.game.deal()
    assert (run.won, run.stars) == (True, 3)
    for _ in range(5):
        run.game.undo()
    assert (run.won, run.stars) == (True, 3)
    run.game.undo()
    assert not run.won
    run.game.redo()
    assert (run.won, run.stars) == (True, 2)


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_a_run_refuses_to_be_copied(tour, duplicate):
    with pytest.raises(TypeError, match=r"run\.game\.copy"):
        duplicate(tour.start_stage("beijing", 0))


def test_a_hint_limits_the_stars_and_a_run_sets_no_best_score(tour):
    run = tour.start_stage("beijing", 0)
    play_until_it_scores(run.game)
    board = CoinRush(run.game)
    assert (run.game.score > 0, best_scores()) == (True, [])
    board.hint()
    assert play(run).stars == 2


def test_the_rules_are_fixed_but_not_the_colours(tour):
    run = tour.start_stage("beijing", 0)
    board, config = CoinRush(run.game), run.game.config
    for change in (
        lambda: run.game.configure(merge_threshold=6),
        lambda: board.apply_preset("zen"),
        lambda: CoinRush(run.game, tier_count=5),
    ):
        with pytest.raises(ConfigError, match="fixed"):
            change()
    with pytest.raises(TraitError, match="fixed"):
        board.score_multiplier = 500
    with pytest.raises(AttributeError):
        run.game = Game()
    assert (run.game.config, board.score_multiplier, run.game.actions) == (config, 100, ())
    board.tier_colors = presets.COLORBLIND_COLORS
    assert play(run).stars == 3


def messy_run(tour):
    run = tour.start_stage("kyoto", 2)
    for _ in range(3):
        run.game.deal()
    return run


def test_a_shuffle_is_spent_at_once_and_undo_does_not_return_it(travelled):
    run = messy_run(earn_a_shuffle(travelled))
    before = run.game.snapshot()
    run.shuffle()
    after = run.game.snapshot()
    run.game.undo()
    assert (run.game.snapshot(), Tour("ada").shuffles) == (before, 0)
    with pytest.raises(TourError, match="no shuffle"):
        run.shuffle()
    run.game.redo()
    assert (run.game.snapshot(), travelled.shuffles) == (after, 0)
    assert after != before


def test_a_refused_shuffle_costs_nothing(travelled):
    earn_a_shuffle(earn_a_shuffle(travelled))
    run = travelled.start_stage("beijing", 0)
    run.shuffle()
    with pytest.raises(IllegalMoveError, match="already lie"):
        run.shuffle()
    with pytest.raises(IllegalMoveError, match="has ended"):
        play(run).shuffle()
    assert travelled.shuffles == 1


def test_a_shuffle_is_in_the_log_and_replays(travelled, tmp_path):
    run = messy_run(earn_a_shuffle(travelled))
    run.shuffle()
    play(run, 6).game.save(tmp_path / "run.json")
    for game in (Game.load(tmp_path / "run.json"), pickle.loads(pickle.dumps(run.game))):
        assert game.snapshot() == run.game.snapshot()
        assert (game.actions[3], "shuffle" in game.assists) == (actions.Shuffle(), True)
    replay = Replay(run.game, step=3)
    replay.step = 4
    assert replay._state["events"][0]["kind"] == "Shuffled"


@given(games())
def test_a_shuffle_groups_all_the_coins_and_leaves_the_deals_alone(game):
    before = game._timeline.position
    coins = [tier for slot in game.slots for tier in slot]
    try:
        shuffled = game._play(actions.Shuffle())[0]
    except IllegalMoveError:
        assert game.over or coins == sorted(coins)
        return
    assert [tier for slot in shuffled.slots for tier in slot] == sorted(coins)
    assert not any(shuffled.slots[before.unlocked :])
    assert max(map(len, shuffled.slots)) <= max(game.config.slot_capacity, *map(len, before.slots))
    assert (game._timeline.position.rng, game._timeline.position.moves) == (
        before.rng,
        before.moves,
    )
    if max(Counter(coins).values()) <= 8 and len(set(coins)) <= before.unlocked:
        assert all(len(set(slot)) <= 1 for slot in shuffled.slots)
