"""Own rules: how a config takes, shows and stores its tables, and how games follow them."""

import json
import pickle
import re

import pytest
from hypothesis import given

from coinrush_widget import (
    Band,
    Challenge,
    ConfigError,
    Game,
    GameConfig,
    IllegalMoveError,
    bots,
    presets,
)
from coinrush_widget.events import Flew, Merged, UnlockedChanged
from coinrush_widget.rush.config import TABLES
from tests.rush.strategies import configs

THIN = Band(first_level=1, stacks=(2, 3), stack_size=(1, 4), tier_percents=(80, 20))
RAIN = Band(first_level=4, stacks=(5, 6), stack_size=(1, 2), tier_percents=(25, 25, 25, 25))
MINE = presets.RUSH.replace(
    points=lambda tier, step: tier * step**2,
    may_stack=lambda tier, onto: onto == 0 or onto >= tier,
    deal_table=[THIN, RAIN],
)


def after_move(slots, **rules):
    """The game, and the events, after a move from the second slot to the first."""
    tray = [[int(coin) for coin in word.strip("-")] for word in slots.split()]
    game = Game(GameConfig(merge_threshold=5, **rules), seed=0, slots=tray)
    return game, game.move(1, 0)


def words(game, count):
    return " ".join("".join(map(str, it)) or "-" for it in game.snapshot()["slots"][:count])


@pytest.mark.parametrize(
    ("rules", "before", "after", "score"),
    [
        ({"points": lambda tier, step: tier * step**2}, "1111 1 222 3333", "- - 3 44", 3600),
        ({"points": lambda *_: 1, "chain_bonus": 4}, "1111 1 222 3333", "- - 3 44", 300),
        ({"minted": lambda tier: 0}, "1111 1 2222", "- - 2222", 100),
        ({"minted": lambda tier: 4 if tier == 1 else 1}, "1111 1 2 333", "- - 3 333", 500),
        ({"minted": lambda tier: 4, "tier_count": 4}, "4444 4", "- -", 400),
    ],
)
def test_merges_follow_the_tables(rules, before, after, score):
    game, events = after_move(before, **rules)
    assert (words(game, len(before.split())), game.score) == (after, score)
    assert sum(it.points for it in events if isinstance(it, Merged)) == score


def test_new_coins_fly_by_what_the_tier_below_mints():
    _, events = after_move("1111 1 22", minted=lambda tier: 3 if tier == 1 else 1)
    assert [it.count for it in events if isinstance(it, Flew)] == [3]


def test_extra_moves_count_only_under_a_move_limit():
    rules = {"extra_moves": lambda tier, step: min(3, tier + step - 1)}
    assert after_move("1111 1 222", move_limit=4, **rules)[0].moves_left == 4 - 1 + 1 + 3
    game, _ = after_move("1111 1 222", **rules)
    game.configure(move_limit=4)
    assert game.moves_left == 3


def test_may_stack_decides_what_is_legal_and_says_why():
    config = GameConfig(may_stack=lambda tier, onto: onto > tier, same_tier_only=True)
    game = Game(config, slots=[[1], [2], [2]])
    assert game.legal_moves() == [(0, 1), (0, 2)]
    with pytest.raises(IllegalMoveError, match=r"may_stack\(tier=1, onto=0\) is False"):
        game.move(0, 3)


def test_open_slots_follow_the_level_and_close_none():
    config = GameConfig(
        merge_threshold=5, level_up_frequency=3, open_slots=lambda level: min(15, 3 * level)
    )
    assert Game(config).snapshot()["unlocked"] == 3
    for given_slots, unlocked in (3, 6), (8, 8):
        game = Game(config, slots=[[7] * 5] * 3 + [[]] * (given_slots - 3))
        assert (game.level, game.snapshot()["unlocked"]) == (2, unlocked)
    assert config.open_slots(31) == config.open_slots(level=30) == 15


def test_changing_open_slots_in_play_keeps_every_coin_within_reach():
    game = Game(slots=[[1], [], [], [2], []])
    assert UnlockedChanged(4) in game.configure(open_slots=lambda level: 3)
    assert not any(isinstance(it, UnlockedChanged) for it in game.configure(starting_slots=9))
    assert UnlockedChanged(9) in game.configure(open_slots=None)


def test_deals_follow_the_deal_table():
    game = Game(GameConfig(deal_table=[Band(1, (3, 3), (2, 2), (0, 0, 100))]), seed=5)
    assert [coin for coins in game.snapshot()["slots"] for coin in coins] == [3] * 6


@given(configs())
def test_the_tables_in_play_as_own_rules_give_the_same_game(config):
    spelt_out = config.replace(**{name: getattr(config.tables, name) for name in TABLES})
    games = Game(config, seed=3), Game(spelt_out, seed=3)
    for game in games:
        while not game.over and len(game.actions) < 60:
            move = bots.tidy(game)
            game.move(*move) if move else game.deal()
    assert games[0].actions == games[1].actions
    assert games[0].score == games[1].score


@given(configs())
def test_a_config_is_a_value_that_survives_every_format(config):
    assert config.tables  # What this caches must reach neither a copy nor a pickle.
    copies = [
        GameConfig.from_json(config.to_json()),
        pickle.loads(pickle.dumps(config)),
        eval(repr(config)),
        Challenge.from_code(Challenge(config).to_code()).config,
        config.replace(),
    ]
    assert {config, *copies} == {config}
    assert json.loads(config.to_json()) == config.to_dict()
    assert b"Tables" not in pickle.dumps(config)


def test_a_function_is_called_once_for_each_input_and_then_forgotten():
    calls = []
    config = GameConfig(points=lambda tier, step: calls.append((tier, step)) or 1)
    Game(config.replace(move_limit=3)).deal()
    assert sorted(calls) == [(tier, step) for tier in range(1, 11) for step in range(1, 11)]


def test_a_functions_arguments_are_matched_by_name():
    assert GameConfig(points=lambda step, tier: 10 * tier + step).points(2, step=3) == 23


def test_tables_print_readably():
    assert str(MINE.points).splitlines()[1:4:2] == [
        "tier \\ step   1   2   3    4    5    6    7    8    9    10",
        "2             2   8  18   32   50   72   98  128  162   200",
    ]
    assert str(MINE.deal_table).splitlines()[2] == "4            5 to 6      1 to 2    25 25 25 25"
    assert (MINE.deal_table(3), MINE.deal_table(4)) == (THIN, RAIN)


def test_a_shared_design_is_short():
    assert len(Challenge(MINE, seed=2**32 - 1, title="Thin rain").to_code()) < 300


def test_bands_may_be_dicts_with_either_spelling_and_idle_zeros():
    rows = [vars(THIN) | {"tier_percents": [80, 20, 0]}, MINE.to_dict()["dealTable"][1]]
    assert GameConfig(deal_table=rows).deal_table == MINE.deal_table


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (
            {"points": lambda tier, step: 1 // (step - 3) ** 2},
            "points(tier=1, step=3) raised ZeroD",
        ),
        ({"points": lambda tier: 1}, "points(tier=1, step=1) raised TypeError"),
        ({"points": lambda tier, step: tier / 2}, "points(tier=1, step=1) must be a whole number"),
        ({"points": lambda tier, step: 10**step}, "points(tier=1, step=8) must be a whole number"),
        ({"points": [[1] * 10] * 9}, "10 lists of 10 values, but a list has only 9"),
        ({"minted": lambda tier: tier}, "minted(tier=5) must be a whole number from 0 to 4, not 5"),
        ({"minted": 3}, "minted must be a function such as `lambda tier: ...`"),
        ({"minted": "lambda tier: 3"}, "minted must be a function"),
        ({"extra_moves": lambda tier, step: None}, "extra_moves(tier=1, step=1) must be"),
        ({"may_stack": lambda tier, onto: onto}, "may_stack(tier=1, onto=2) must be True or False"),
        ({"open_slots": lambda level: 4 + level}, "open_slots(level=12) must be a whole number"),
        ({"open_slots": lambda level: 5 + level % 2}, "open_slots(level=2) is 5, after 6"),
        ({"deal_table": []}, "deal_table must be a list of 1 to 12 Bands, but it is empty"),
        ({"deal_table": [THIN] * 13}, "but it has more than 12"),
        ({"deal_table": [RAIN]}, "deal_table, band 1: the first band's first_level must be 1"),
        ({"deal_table": [THIN, RAIN, RAIN]}, "band 3: first_level must rise"),
        ({"deal_table": [Band(1, (3, 2), (1, 1), (100,))]}, "stacks must be a pair"),
        ({"deal_table": [Band(1, (1, 2), (1, 11), (100,))]}, "each end of stack_size must be"),
        ({"deal_table": [Band(1, (1, 2), (1, 1), (50, 40))]}, "must add up to 100, not 90"),
        ({"deal_table": [Band(1, (1, 2), (1, 1), (0.5, 0.5))]}, "each of tier_percents must be"),
        ({"deal_table": [{"first_level": 1}]}, "band 1: stacks is missing"),
        ({"deal_table": [vars(THIN) | {"stack": 1}]}, "did you mean 'stacks'"),
    ],
)
def test_a_bad_rule_names_its_field_and_inputs(fields, message):
    with pytest.raises(ConfigError, match=re.escape(message)):
        GameConfig(**fields)
