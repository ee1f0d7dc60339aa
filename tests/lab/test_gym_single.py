"""The single environment plays the readable engine's game, under Gymnasium's contracts."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from PIL import ImageColor

from coinrush_widget import Game, GameConfig, bots, lab, presets

ID = "coinrush_widget.lab:CoinRush-v0"
DEAL = 225

pytestmark = pytest.mark.filterwarnings("error")


def started(seed=0, **arguments):
    env = gymnasium.make(ID, **arguments)
    env.reset(seed=seed)
    return env


def tidy_action(env):
    move = bots.tidy(env.unwrapped.game)
    action = DEAL if move is None else 15 * move[0] + move[1]
    return action if env.unwrapped.action_masks()[action] else DEAL


def test_the_id_needs_no_import_of_ours():
    code = f"import gymnasium; gymnasium.make({ID!r}).reset()"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"config": GameConfig(slot_capacity=15), "moves_per_deal": 0, "render_mode": "rgb_array"},
        {"config": presets.RUSH.replace(show_next_deal=True, saved_moves=2, same_tier_only=True)},
    ],
)
def test_passes_check_env(arguments):
    check_env(gymnasium.make(ID, **arguments).unwrapped)


@pytest.mark.parametrize("seed", [0, np.int64(7), 2**64 - 1])
def test_a_seed_gives_the_game_of_that_seed(seed):
    observation, info = gymnasium.make(ID).reset(seed=seed)
    game = Game(seed=seed)
    assert [tuple(row[row > 0][::-1]) for row in observation["slots"]] == list(game.slots)
    moves = [15 * source + target for source, target in game.legal_moves()]
    assert np.flatnonzero(info["action_mask"]).tolist() == [*moves, DEAL]
    assert info["seed"] == seed


def test_episodes_are_the_games_of_simulate():
    limits = {"moves_per_deal": 1, "max_deals": 20}
    games = lab.simulate(games=12, progress=False, **limits).games
    assert set(games["over"]) == {True, False}
    for row in games.itertuples():
        env, total, terminated, truncated = started(row.seed, **limits), 0, False, False
        while not (terminated or truncated):
            _, reward, terminated, truncated, info = env.step(tidy_action(env))
            total += reward
        assert (total, info["score"], info["deals"]) == (row.score, row.score, row.deals)
        assert (terminated, truncated) == (row.over, row.censored)


def test_masked_actions_waste_the_moves_and_then_deal():
    env = started(moves_per_deal=2, max_deals=2)
    before = env.unwrapped.game.slots
    for moves_left in (1, 0):
        observation, reward, _, truncated, info = env.step(0)
        assert (observation["moves_left"], reward, truncated) == (moves_left, 0, False)
        assert info["masked"]
        assert env.unwrapped.game.slots == before
    assert np.flatnonzero(info["action_mask"]).tolist() == [DEAL]
    *_, truncated, info = env.step(0)
    assert (truncated, info["masked"], info["deals"]) == (True, True, 2)
    with pytest.raises(ResetNeeded, match="has ended"):
        env.step(DEAL)


def test_a_wasted_move_is_not_saved():
    env = started(config=presets.RUSH.replace(saved_moves=3))
    left = [env.step(action)[0]["moves_left"] for action in (0, 0, DEAL, DEAL)]
    assert left == [3, 2, 6, 7]


@pytest.mark.parametrize(
    ("fields", "moves_per_deal", "most"),
    [
        ({"flying": False, "same_tier_only": True, "chain_bonus": 4, "coins_minted": 1}, 4, 4),
        ({"saved_moves": 2}, 9, 6),
        ({"saved_moves": 2, "chain_refund": True}, 4, 231),
        ({"saved_moves": 2, "chain_refund": True}, 3, 3),
        ({"saved_moves": 2, "chain_refund": True, "move_limit": None}, 4, 4),
    ],
)
def test_the_space_widens_only_for_extra_moves_that_can_be_played(fields, moves_per_deal, most):
    env = gymnasium.make(ID, config=presets.RUSH.replace(**fields), moves_per_deal=moves_per_deal)
    standard = dict(gymnasium.make(ID).observation_space)
    widened = standard | {"moves_left": gymnasium.spaces.Discrete(most + 1)}
    assert dict(env.observation_space) == widened


def test_the_shown_deal_is_what_the_deal_adds_to_each_slot():
    env = started(config=GameConfig(show_next_deal=True, merge_threshold=15, slot_capacity=15))
    before, after = (env.step(DEAL)[0] for _ in range(2))
    assert before["next_deal"].any()
    for old, shown, new in zip(before["slots"], before["next_deal"], after["slots"], strict=True):
        assert [*shown[shown > 0], *old[old > 0]] == [*new[new > 0]]


def test_unseeded_games_differ_unless_the_generator_is_given():
    envs = [gymnasium.make(ID) for _ in range(4)]
    for env in envs[:2]:
        env.np_random = np.random.default_rng(1)
    seeds = [env.reset()[1]["seed"] for env in envs]
    assert seeds[0] == seeds[1]
    assert len(set(seeds)) == 3


def test_masks_have_the_types_that_libraries_take_and_are_the_callers_own():
    env = gymnasium.make(ID)
    _, info = env.reset(seed=0)
    assert info["action_mask"][env.action_space.sample(mask=info["action_mask"])]
    assert env.unwrapped.action_masks().dtype == bool
    env.unwrapped.action_masks()[:] = False
    env.unwrapped.game.deal()
    assert np.array_equal(env.unwrapped.action_masks(), info["action_mask"])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_made_mid_game_has_the_same_future(clone):
    def future(env):
        return [env.step(tidy_action(env)) for _ in range(30)], env.reset()

    env = started()
    for _ in range(7):
        env.step(tidy_action(env))
    twin = clone(env)
    assert data_equivalence(future(env), future(twin), exact=True)


def test_the_picture_shows_the_configs_colours_and_follows_the_game():
    env = started(config=GameConfig(tier_colors=["#123456"]), render_mode="rgb_array")
    frame = env.render()
    assert (frame.shape, frame.dtype) == ((592, 416, 3), np.uint8)
    assert (frame == ImageColor.getrgb("#123456")).all(axis=2).sum() > 500
    env.step(DEAL)
    assert not np.array_equal(frame, env.render())


@pytest.mark.parametrize("action", [-1, 226, 2**70, 1.0, True, None, "1", (0, 1), [3]])
def test_what_is_no_action_is_refused(action):
    env = started().unwrapped
    with pytest.raises(ValueError, match="one integer from 0 to 225"):
        env.step(action)
    assert env.game.actions == ()


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
@pytest.mark.parametrize(
    ("name", "value"), [("config", "rush"), ("moves_per_deal", -1), ("max_deals", 1)]
)
def test_bad_arguments_are_named(make, name, value):
    with pytest.raises(ValueError, match=name):
        make(ID, **{name: value})


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_nothing_works_before_a_proper_reset(make):
    env = make(ID, render_mode="rgb_array").unwrapped
    with pytest.raises(ValueError, match="seed must be"):
        env.reset(seed=-1)
    with pytest.raises(ValueError, match="unknown reset option 'slots'"):
        env.reset(options={"slots": []})
    for call in (env.action_masks, env.render, lambda: env.step(env.action_space.sample())):
        with pytest.raises(ResetNeeded):
            call()
