"""What each release stored still opens, and what it computed still comes out the same.

A release has a folder of samples, which `freeze.py` made from the module of its calls.
`pickled-names.txt` there lists every module and name of ours that its pickles refer to.
"""

import functools
import gzip
import json
import pickle
import pkgutil

import pytest

from coinrush_widget import Challenge, Game, GameConfig, Master, lab
from coinrush_widget._moved import MOVED
from coinrush_widget.rush.saved.scores import rules_key
from tests.samples import calls_6d3ff43, calls_50ba264, released
from tests.samples.released import SAMPLES, describe, play, summarize_game

RELEASES = {"50ba264": calls_50ba264, "6d3ff43": calls_6d3ff43}


@functools.cache
def read(release, name):
    data = (SAMPLES / release / name).read_bytes()
    return json.loads(gzip.decompress(data) if name.endswith(".gz") else data)


def unpickle(release, name):
    return pickle.loads(gzip.decompress((SAMPLES / release / f"{name}.pickle.gz").read_bytes()))


def for_each(names_of):
    """Run a test for each release, with each of the names that `names_of(release)` gives."""
    cases = [(release, name) for release in RELEASES for name in names_of(release)]
    return pytest.mark.parametrize(("release", "name"), cases)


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


@for_each(lambda release: read(release, "descriptions.json.gz"))
def test_a_pickle_opens_whole(release, name):
    then = read(release, "descriptions.json.gz")[name]
    assert_includes(describe(unpickle(release, name)), then, name)


@for_each(lambda release: RELEASES[release].VALUES)
def test_the_same_calls_give_the_same_value(release, name):
    then = read(release, "descriptions.json.gz")[name]
    assert_includes(describe(RELEASES[release].VALUES[name]()), then, name)


@for_each(lambda release: RELEASES[release].COMPARABLE)
def test_an_unpickled_value_equals_a_new_one(release, name):
    assert unpickle(release, name) == RELEASES[release].VALUES[name]()


def test_unpickled_errors_keep_their_messages():
    too_high, *_, cut_off_code, _, _ = map(str, unpickle("50ba264", "errors"))
    assert too_high.startswith("merge_threshold (12) may not exceed slot_capacity (10)")
    assert cut_off_code == "the game's code is cut short; copy all of it"


@for_each(lambda release: (SAMPLES / release / "pickled-names.txt").read_text().split())
def test_a_name_in_a_pickle_still_resolves(release, name):
    module, attribute = name.split(":")
    found = pickle.loads(f"c{module}\n{attribute}\n.".encode())
    assert callable(found)
    assert found.__module__.removeprefix("coinrush_widget.") not in MOVED  # Not a second copy.


@for_each(lambda release: RELEASES[release].CONFIGS)
def test_a_configs_json_key_and_codes(release, name):
    config, then = RELEASES[release].CONFIGS[name], read(release, "configs.json")[name]
    assert (config.to_json(), GameConfig.from_json(then["json"])) == (then["json"], config)
    assert rules_key(config) == then["best_score_key"]
    challenge = Challenge(config, 7, "Week 3")
    assert challenge.to_code() == then["challenge"]
    assert Challenge.from_code(then["challenge"]) == challenge
    for kind, game in released.games_for_codes(config).items():
        assert game.to_code() == then[kind]
        assert describe(Game.from_code(then[kind])) == describe(game)


@pytest.mark.parametrize("release", RELEASES)
def test_daily_challenges(release):
    then = read(release, "dailies.json")
    assert {date: released.daily(date).to_code() for date in then} == then


@for_each(lambda release: read(release, "bot-games.json"))
def test_a_bot_plays_the_same_game(release, name):
    bot, config, seed = name.split()
    game = play(Game(RELEASES[release].CONFIGS[config], seed=int(seed)), bot)
    assert summarize_game(game) == read(release, "bot-games.json")[name]


@pytest.mark.parametrize(("name", "then"), read("6d3ff43", "master-games.json").items())
def test_a_saved_master_plays_the_same_game_in_both_engines(name, then):
    file, width, seed = name.split()
    master = Master.load(SAMPLES / file).with_width(int(width))
    config = master.config.replace(deal_limit=12)
    assert summarize_game(released.play_out(Game(config, seed=int(seed)), master)) == then
    compiled = lab.simulate(config, bot=master, games=1, seed=int(seed), progress=False)
    assert list(compiled.games["score"]) == [then["score"]]


# Each has its upgrade step in the changelog.
NEW_DEFAULTS = {
    "CoinRush.autoplay": {"bot": "'master'"},
    "CoinRush.hint": {"bot": "'master'"},
    "compare": {"bot": "None"},
    "review": {"judge": "'master'", "futures": "96"},
}


# These were frozen with the rest, but no release's docs showed them.
INTERNAL = "Hunt.subscribe", "Tour.progress", "Tour.subscribe"


@for_each(
    lambda release: [it for it in read(release, "signatures.json") if not it.endswith(INTERNAL)]
)
def test_every_released_parameter_is_still_accepted(release, name):
    new_defaults = NEW_DEFAULTS.get(name.split(":")[1], {})
    then = read(release, "signatures.json")[name]
    then = [[it, kind, new_defaults.get(it, default)] for it, kind, default in then]
    then = [it for it in then if it[0] != "terms"]  # As internal as those above.
    function = pkgutil.resolve_name(name)
    # The class's own signature lists the fields, for `help()`.
    now = (
        released.parameters(function.__init__)[1:]
        if function is GameConfig
        else released.parameters(function)
    )
    positional = [it for it in then if it[1].startswith("POSITIONAL")]
    assert now[: len(positional)] == positional
    assert [it for it in then if it not in now] == []
    added = [it for it in now if it not in then and not it[1].startswith("VAR")]
    assert [it for it in added if it[2] == "required"] == []
