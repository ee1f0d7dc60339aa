"""The compiled vector environment is, step for step, Gymnasium's own vector of single ones."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector as wrappers
from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import GameConfig, bots, presets
from tests.rush.strategies import configs

ID = "coinrush_widget.lab:CoinRush-v0"
DEAL = 225
GAMES = 3
DEALS = np.full(GAMES, DEAL)

pytestmark = pytest.mark.filterwarnings("error")


def native(**arguments):
    return gymnasium.make_vec(ID, GAMES, **arguments)


def pair(mode=AutoresetMode.NEXT_STEP, **arguments):
    reference = gymnasium.make_vec(ID, GAMES, "sync", {"autoreset_mode": mode}, **arguments)
    return native(autoreset_mode=mode, **arguments), reference


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)


def choose(env, rng, skill):
    """The tidy bot's move, so that games go far; or any legal action; or any action at all."""
    if rng.random() < skill:
        move = bots.tidy(env.game)
        return DEAL if move is None else 15 * move[0] + move[1]
    return rng.choice(np.flatnonzero(env.action_masks()) if rng.random() < 0.5 else 226)


def play_both(envs, reference, seed, steps, skill):
    """Returns the steps, which are compared only at the end, in case one overwrites another."""
    rng = np.random.default_rng(seed)
    ours, theirs = [envs.reset(seed=seed)], [reference.reset(seed=seed)]
    for _ in range(steps):
        actions = [choose(env.unwrapped, rng, skill) for env in reference.envs]
        ours.append(envs.step(actions))
        theirs.append(reference.step(actions))
        observation, _, terminated, truncated, _ = ours[-1]
        assert observation in envs.observation_space
        assert np.array_equal(envs.action_masks(), reference.call("action_masks"))
        ended = terminated | truncated
        if envs.metadata["autoreset_mode"] is AutoresetMode.DISABLED and ended.any():
            both = [env.reset(options={"reset_mask": ended})[0] for env in (envs, reference)]
            assert_same(*both)
    for one, other in zip(ours, theirs, strict=True):
        assert_same(one, other)
    return ours[1:]


@settings(max_examples=40)
@given(
    configs(),
    st.sampled_from(AutoresetMode),
    st.integers(0, 2**64 - GAMES),
    st.integers(0, 8),
    st.integers(2, 40),
)
def test_agrees_with_single_environments(config, mode, seed, moves_per_deal, max_deals):
    both = pair(mode, config=config, moves_per_deal=moves_per_deal, max_deals=max_deals)
    play_both(*both, seed, steps=80, skill=0.6)


@pytest.mark.parametrize("mode", AutoresetMode)
def test_agrees_on_the_fullest_tray_and_on_both_endings(mode):
    config = GameConfig(slot_capacity=15, merge_threshold=7, tier_count=10, level_up_frequency=3)
    steps = play_both(*pair(mode, config=config, max_deals=45), seed=0, steps=500, skill=0.8)
    observations, _, terminated, truncated, infos = zip(*steps, strict=True)
    assert np.any(terminated)
    assert np.any(truncated)
    assert any(info["masked"].any() for info in infos)
    assert any(observation["slots"][:, 14, 14].any() for observation in observations)
    assert any((observation["level"] == 10).any() for observation in observations)


@pytest.mark.parametrize("moves_per_deal", [3, 4])
def test_agrees_on_extra_moves_and_the_shown_deal(moves_per_deal):
    mechanics = {"chain_refund": True, "saved_moves": 3, "show_next_deal": True}
    config = presets.CASCADE.replace(move_limit=4, deal_limit=15, coins_minted=4, **mechanics)
    steps = play_both(*pair(config=config, moves_per_deal=moves_per_deal), 0, steps=200, skill=0.8)
    most = max(observation["moves_left"].max() for observation, *_ in steps)
    assert most > 4 + 3 if moves_per_deal == 4 else most == 3


def test_has_the_same_spaces_and_pictures():
    envs, reference = pair(render_mode="rgb_array")
    assert envs.observation_space == reference.observation_space
    assert envs.action_space == reference.action_space
    play_both(envs, reference, seed=0, steps=20, skill=1)
    assert_same(envs.render(), reference.render())


def test_seeds_may_be_listed_and_resets_partial():
    envs, reference = pair()
    for seed in ([5, 2**64 - 1, 5], [None, 8, None], None):
        assert_same(envs.reset(seed=seed), reference.reset(seed=seed))
    before = envs.step(DEALS)[-1]
    _, info = envs.reset(seed=20, options={"reset_mask": np.array([False, True, False])})
    assert info["seed"].tolist() == [before["seed"][0], 21, before["seed"][2]]
    assert info["deals"].tolist() == [2, 1, 2]


def test_no_game_comes_twice():
    envs = gymnasium.make_vec(ID, 100)
    seeds = [envs.reset(seed=0)[1]["seed"], *(envs.reset()[1]["seed"] for _ in range(9))]
    seeds += [gymnasium.make_vec(ID, 100).reset()[1]["seed"] for _ in range(2)]
    assert len(np.unique(seeds)) == 1200


def test_writing_to_what_was_returned_changes_nothing():
    envs, reference = pair(max_deals=3)
    envs.reset(seed=0)
    reference.reset(seed=0)
    for _ in range(5):
        observation, *arrays, info = step = envs.step(DEALS)
        assert_same(step, reference.step(DEALS))
        for array in (*observation.values(), *arrays, *info.values(), envs.action_masks()):
            array[:] = 0


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_made_mid_game_has_the_same_future(clone):
    envs = native(max_deals=4)
    envs.reset(seed=0)
    for _ in range(7):
        envs.step([1, DEAL, 15])
    twin = clone(envs)
    futures = [[env.step([15, 1, DEAL]) for _ in range(30)] for env in (envs, twin)]
    assert_same(*map(tuple, futures))


@pytest.mark.parametrize(
    "wrap",
    [
        lambda envs: wrappers.NormalizeObservation(wrappers.FlattenObservation(envs)),
        wrappers.NormalizeReward,
        wrappers.DictInfoToList,
    ],
)
def test_wrappers_see_no_difference(wrap):
    envs, reference = map(wrap, pair(config=GameConfig(merge_threshold=5), max_deals=9))
    assert_same(envs.reset(seed=0), reference.reset(seed=0))
    for _ in range(20):
        np.testing.assert_equal(envs.step(DEALS), reference.step(DEALS))


def test_recorded_returns_are_the_points_since_the_opening_deal():
    envs = wrappers.RecordEpisodeStatistics(
        native(config=GameConfig(merge_threshold=5), max_deals=9)
    )
    opening = envs.reset(seed=0)[1]["score"]
    for _ in range(8):
        info = envs.step(DEALS)[-1]
    assert info["episode"]["r"].all()
    assert info["episode"]["r"].tolist() == (info["score"] - opening).tolist()


@pytest.mark.parametrize("dtype", [np.uint8, np.int32, np.uint64, ">i8"])
def test_actions_may_be_any_integers_in_any_layout(dtype):
    envs = native()
    envs.reset(seed=0)
    assert envs.step(np.broadcast_to(np.array(DEAL, dtype), GAMES))[-1]["deals"].tolist() == [2] * 3


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([DEAL, -1, 0], r"actions\[1\] is -1"),
        ([DEAL, 0, 226], r"actions\[2\] is 226"),
        (np.array([2**64 - 1, 0, 0], np.uint64), r"actions\[0\]"),
        ([0, 0], r"not int64 of shape \(2,\)"),
        ([[0], [0], [0]], r"shape \(3, 1\)"),
        (DEAL, r"shape \(\)"),
        ([0.0, 1.0, 2.0], "not float64"),
        ([True] * 3, "not bool"),
    ],
)
def test_bad_actions_are_refused_and_change_nothing(actions, cause):
    envs = native()
    envs.reset(seed=0)
    with pytest.raises(ValueError, match=cause):
        envs.step(actions)
    assert envs.step(DEALS)[-1]["deals"].tolist() == [2] * 3


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"seed": [1, 2]}, ValueError, "a list of 3"),
        ({"seed": 2**64 - 2}, ValueError, "seed must be"),
        ({"options": {"reset_mask": [1, 0, 1]}}, ValueError, "must be booleans"),
        ({"options": {"reset_mask": [True]}}, ValueError, r"shape \(3,\)"),
        ({"options": {"reset_mask": [True, False, True]}}, ResetNeeded, "every game"),
    ],
)
def test_bad_resets_are_refused(arguments, error, cause):
    with pytest.raises(error, match=cause):
        native().reset(**arguments)


def test_without_autoreset_an_ended_game_must_be_reset():
    envs = native(max_deals=2, autoreset_mode="Disabled")
    envs.reset(seed=0)
    envs.step([0, DEAL, 0])
    with pytest.raises(ResetNeeded, match="game 1 has ended"):
        envs.step(DEALS)
