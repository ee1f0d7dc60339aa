"""What the release 50ba264 stored still opens, and what it computed still comes out the same.

`50ba264/pickled-names.txt` lists every module and name of ours that a sample's pickle refers to.
"""

import gzip
import json
import pickle
import pkgutil
from pathlib import Path

import pytest

from coinrush_widget import Challenge, Game, GameConfig
from coinrush_widget.rush.saved.scores import rules_key
from tests.samples import released
from tests.samples.released import CONFIGS, describe, play

SAMPLES = Path(__file__).with_name("50ba264")
DESCRIPTIONS = json.loads(gzip.decompress((SAMPLES / "descriptions.json.gz").read_bytes()))


def read(name):
    return json.loads((SAMPLES / name).read_bytes())


def unpickle(name):
    return pickle.loads(gzip.decompress((SAMPLES / f"{name}.pickle.gz").read_bytes()))


def assert_includes(now, then, path):
    """Compare two descriptions. Later releases may add keys, columns and fields."""
    if isinstance(then, dict):
        assert then.keys() <= now.keys(), path
        for key in then:
            assert_includes(now[key], then[key], f"{path}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_includes(*pair, f"{path}[{index}]")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), path


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_a_pickle_opens_whole(name):
    assert_includes(describe(unpickle(name)), DESCRIPTIONS[name], name)


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_the_same_calls_give_the_same_value(name):
    assert_includes(describe(released.VALUES[name]()), DESCRIPTIONS[name], name)


@pytest.mark.parametrize("name", ["configs", "challenge", "events", "actions", "bots", "levels"])
def test_an_unpickled_value_equals_a_new_one(name):
    assert unpickle(name) == released.VALUES[name]()


def test_unpickled_errors_keep_their_messages():
    too_high, *_, cut_off_code, _, _ = map(str, unpickle("errors"))
    assert too_high.startswith("merge_threshold (12) may not exceed slot_capacity (10)")
    assert cut_off_code == "the game's code is cut short; copy all of it"


@pytest.mark.parametrize("name", (SAMPLES / "pickled-names.txt").read_text().split())
def test_a_name_in_a_pickle_still_resolves(name):
    module, attribute = name.split(":")
    assert callable(pickle.loads(f"c{module}\n{attribute}\n.".encode()))


@pytest.mark.parametrize("name", CONFIGS)
def test_a_configs_json_key_and_codes(name):
    config, then = CONFIGS[name], read("configs.json")[name]
    assert (config.to_json(), GameConfig.from_json(then["json"])) == (then["json"], config)
    assert rules_key(config) == then["best_score_key"]
    challenge = Challenge(config, 7, "Week 3")
    assert challenge.to_code() == then["challenge"]
    assert Challenge.from_code(then["challenge"]) == challenge
    for kind, game in ("result", challenge.start("李 Ada")), ("game", Game(config, seed=7)):
        assert play(game, deals=6).to_code() == then[kind]
        assert describe(Game.from_code(then[kind])) == describe(game)


def test_daily_challenges():
    then = read("dailies.json")
    assert {date: released.daily(date).to_code() for date in then} == then


@pytest.mark.parametrize(("case", "then"), read("bot-games.json").items())
def test_a_bot_plays_the_same_game(case, then):
    bot, config, seed = case.split()
    assert released.summarize_game(play(Game(CONFIGS[config], seed=int(seed)), bot)) == then


@pytest.mark.parametrize(("name", "then"), read("signatures.json").items())
def test_every_released_parameter_is_still_accepted(name, then):
    now = released.parameters(pkgutil.resolve_name(name))
    positional = [it for it in then if it[1].startswith("POSITIONAL")]
    assert now[: len(positional)] == positional
    assert [it for it in then if it not in now] == []
    added = [it for it in now if it not in then and not it[1].startswith("VAR")]
    assert [it for it in added if it[2] == "required"] == []
