"""The seven mechanics, where the worked cases don't reach: moves left, the shown deal, formats."""

import json
import pickle

import pytest
from hypothesis import given

from coinrush_widget import Challenge, ConfigError, Game, GameConfig, IllegalMoveError, presets
from coinrush_widget.events import Dealt, Merged
from coinrush_widget.rush.config import MECHANICS
from coinrush_widget.rush.formats import record
from coinrush_widget.rush.saved.scores import rules_key
from tests.rush.playing import everything, play_tidily
from tests.rush.strategies import games

CHAIN_OF_THREE = [[1] * 6, [1], [2] * 5, [3] * 5]
SHOWN = presets.RUSH.replace(show_next_deal=True)
CHANGED = {
    "chain_bonus": 3,
    "coins_minted": 1,
    "flying": False,
    "same_tier_only": True,
    "chain_refund": True,
    "saved_moves": 2,
    "show_next_deal": True,
}


def dealt(events):
    return tuple(it for it in events if isinstance(it, Dealt))


def test_the_multiplier_follows_the_bonus_and_the_event_keeps_its_shape():
    game = Game(presets.RUSH.replace(chain_bonus=3), slots=CHAIN_OF_THREE)
    merges = [it for it in game.move(1, 0) if isinstance(it, Merged)]
    assert [(it.multiplier, it.points) for it in merges] == [(1, 100), (3, 600), (9, 2700)]
    assert pickle.loads(pickle.dumps(merges[2])).multiplier == 9
    assert eval(repr(merges[2])) == merges[2] == Merged(3, 0, 3, 7, 2, 3, 2700)
    assert Merged(3, 0, 3, 7, 2, 3, 1200).multiplier == 4


def test_only_the_same_tier_or_an_empty_slot_is_a_target():
    game = Game(GameConfig(same_tier_only=True, starting_slots=4), slots=[[1], [2], [2, 1]])
    assert game.legal_moves() == [(0, 2), (0, 3), (1, 3), (2, 0), (2, 3)]
    with pytest.raises(IllegalMoveError, match="slot 1 has another tier"):
        game.move(0, 1)


def test_a_chain_gives_moves_back_and_undo_takes_them_away():
    game = Game(presets.RUSH.replace(chain_refund=True), slots=CHAIN_OF_THREE)
    game.move(1, 0)
    assert game.moves_left == 5
    game.configure(chain_refund=False, move_limit=2)
    assert game.moves_left == 3
    game.deal()
    assert game.moves_left == 2
    game.undo()
    assert game.moves_left == 3


def test_any_chain_gives_moves_back_but_only_under_a_limit():
    slots = [[1] * 7, [2] * 5]
    assert Game(presets.RUSH.replace(chain_refund=True), slots=slots).moves_left == 5
    game = Game(presets.RUSH.replace(chain_refund=True, move_limit=None), slots=slots)
    game.configure(move_limit=4)
    assert game.moves_left == 4


def test_unused_moves_are_saved_up_to_the_cap():
    game = Game(presets.RUSH.replace(saved_moves=6), seed=1)
    left = [game.moves_left]
    for _ in range(2):
        game.deal()
        left.append(game.moves_left)
    assert left == [4, 8, 10]
    game.configure(move_limit=None)
    game.deal()
    game.configure(move_limit=4)
    assert game.moves_left == 4


def test_a_game_from_given_slots_saves_the_moves_of_its_first_turn():
    game = Game(presets.RUSH.replace(saved_moves=2), slots=[[1]])
    game.deal()
    assert game.moves_left == 6


@given(games())
def test_the_shown_deal_is_the_one_that_comes(game):
    if not game.config.show_next_deal:
        assert game.next_deal is None
    else:
        shown = game.next_deal
        assert game.copy().fork(5).next_deal == shown
        assert shown == (() if game.over else dealt(game.deal()))


def test_a_fork_keeps_the_shown_deal_and_then_takes_its_latest_seed():
    game = Game(SHOWN, seed=3)
    once, twice, other = game.fork(8), game.fork(7).fork(8), game.fork(7)
    assert len({it.deal() for it in (game, once, twice, other)}) == 1
    assert once.next_deal == twice.next_deal
    assert len({it.next_deal for it in (game, once, other)}) == 3
    assert once.next_deal == dealt(Game(presets.RUSH, seed=3, slots=game.slots[:5]).fork(8).deal())


@pytest.mark.parametrize("name", MECHANICS)
def test_a_mechanic_is_written_only_where_it_is_used(name):
    config = presets.RUSH.replace(**{name: CHANGED[name]})
    assert len(config.to_dict()) == len(presets.RUSH.to_dict()) + 1
    assert GameConfig.from_json(config.to_json()) == eval(repr(config)) == config
    assert rules_key(config) != rules_key(presets.RUSH)
    code = Challenge(config, 7).to_code()
    assert (code[:8], Challenge.from_code(code).config) == ("RUSH-C2-", config)

    game = play_tidily(Game(presets.RUSH, seed=7), 3)
    assert json.loads(record.encode(game._timeline))["version"] == 3
    assert game.to_code()[:8] == "RUSH-G1-"
    game.configure(**{name: CHANGED[name]})
    play_tidily(game, 3).configure(**{name: getattr(presets.RUSH, name)})
    assert json.loads(record.encode(game._timeline))["version"] == 4
    assert game.to_code()[:8] == "RUSH-G2-"
    for twin in Game.from_code(game.to_code()), pickle.loads(pickle.dumps(game)):
        assert (everything(twin), twin.config) == (everything(game), presets.RUSH)


@pytest.mark.parametrize("value", ["no", None, 2, 0.5])
def test_a_switch_takes_only_yes_or_no(value):
    with pytest.raises(ConfigError, match="flying must be True or False"):
        GameConfig(flying=value)
