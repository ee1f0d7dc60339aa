"""Gymnasium's standard arguments and tools work on both environments."""

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers import vector

from coinrush_widget import lab, presets  # noqa: F401

ID = "CoinRush-v0"
GIVEN = {"config": presets.RUSH.replace(deal_limit=9), "moves_per_deal": np.int64(3)}


def test_an_environment_is_remade_from_its_specs_json():
    env = gymnasium.make(ID, max_episode_steps=5, **GIVEN)
    spec = EnvSpec.from_json(env.spec.to_json())
    assert data_equivalence(gymnasium.make(spec).reset(seed=1), env.reset(seed=1), exact=True)
    envs = gymnasium.make_vec(spec, 2)
    envs.reset(seed=1)
    assert [envs.step([0, 0])[3].all() for _ in range(5)] == [False] * 4 + [True]
    assert gymnasium.make(spec).unwrapped._task.config == GIVEN["config"]


def test_a_vector_environment_is_remade_from_its_specs_json():
    envs = gymnasium.make_vec(ID, 3, autoreset_mode=AutoresetMode.SAME_STEP, **GIVEN)
    remade = gymnasium.make_vec(EnvSpec.from_json(envs.spec.to_json()))
    assert remade.metadata == envs.metadata
    assert data_equivalence(remade.reset(seed=1), envs.reset(seed=1), exact=True)


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("steps", [1, 11, -1])
def test_a_step_limit_acts_as_in_sync_mode(mode, steps):
    given = GIVEN | {"max_episode_steps": steps, "disable_env_checker": True}
    ours = gymnasium.make_vec(ID, 3, autoreset_mode=mode, **given)
    theirs = gymnasium.make_vec(ID, 3, "sync", {"autoreset_mode": mode}, **given)
    ours.reset(seed=2), theirs.reset(seed=2)
    for actions in np.random.default_rng(0).choice([1, 17, 225, 225], (60, 3)):
        assert data_equivalence(ours.step(actions)[:4], theirs.step(actions)[:4], exact=True)


def test_the_vector_wrappers():
    envs = vector.RecordEpisodeStatistics(gymnasium.make_vec(ID, 2, max_deals=2))
    envs = vector.NormalizeReward(vector.FlattenObservation(envs))
    envs.reset(seed=0)
    observations, *_, infos = envs.step(np.array([225, 0]))
    assert envs.observation_space.contains(observations)
    assert infos["_episode"].tolist() == [True, False]
    _, infos = vector.DictInfoToList(gymnasium.make_vec(ID, 2)).reset(seed=0)
    assert [info["seed"] for info in infos] == [0, 1]


def test_a_list_of_frames():
    env = gymnasium.make(ID, render_mode="rgb_array_list")
    env.reset(seed=0)
    env.step(225)
    assert len(env.render()) == 2
    with pytest.raises(ValueError, match='vectorization_mode="sync"'):
        gymnasium.make_vec(ID, render_mode="rgb_array_list")
