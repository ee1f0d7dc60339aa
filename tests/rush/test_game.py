import copy
import dataclasses
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from coinrush_widget import ConfigError, Game, IllegalMoveError, actions, events
from tests.rush.playing import MIXED, everything, full_tray, play_tidily


def test_a_seed_left_out_is_short_enough_to_read_out():
    seeds = {Game().seed for _ in range(20)}
    assert len(seeds) > 1
    assert max(seeds) < 2**32


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", [np.uint64(2**64 - 1), np.int8(7), np.float16(7), 7.0, 0])
def test_any_kind_of_whole_number_is_a_seed(seed):
    assert Game(seed=seed).snapshot() == Game(seed=int(seed)).snapshot()


@pytest.mark.parametrize("seed", [-1, 2**64, np.float64(2**64), 1.5, "7", True, float("nan")])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(ConfigError, match=f"seed must be a whole number from 0 to {2**64 - 1}"):
        Game(seed=seed)


@pytest.mark.parametrize(
    ("slots", "message"),
    [
        ([[]] * 16, "slots must be a list of up to 15"),
        ("12", "slots must be a list of up to 15"),
        ([1, 2], "slots[0] must be a list of up to 10 tiers"),
        ([[], [1] * 11], "slots[1] must be a list of up to 10 tiers"),
        ([[0]], "a tier in slots[0] must be a whole number from 1 to 7"),
        ([[8]], "a tier in slots[0] must be a whole number from 1 to 7"),
        ([[True]], "a tier in slots[0] must be a whole number from 1 to 7"),
    ],
)
def test_bad_slots_are_refused(slots, message):
    with pytest.raises(ConfigError, match=re.escape(message)):
        Game(slots=slots)


def test_a_dict_for_a_config_points_to_from_dict():
    with pytest.raises(ConfigError, match="from_dict"):
        Game({"mergeThreshold": 8})


def test_given_slots_are_copied_and_empty_ones_count():
    slots = [[1], [], [], [], [], [], []]
    game = Game(slots=slots)
    slots[0].clear()
    game.snapshot()["slots"][0].clear()
    assert (game.slots[0], game.snapshot()["unlocked"], game.snapshot()["deals"]) == ((1,), 7, 0)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ((0, 0), "must differ"),
        ((0, 5), "slot 5 is locked"),
        ((2, 0), "slot 2 is empty"),
        ((0, 1), "slot 1 is full"),
        ((-1, 0), "source must be a whole number from 0 to 14"),
        ((0, True), "target must be a whole number from 0 to 14"),
    ],
)
def test_an_illegal_move_says_why(move, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Game(slots=[[1], MIXED]).move(*move)


def test_a_finished_game_takes_no_move_and_no_deal():
    game = full_tray()
    assert game.deal() == (events.GameOver(0),)
    game.configure(slot_capacity=15)
    assert game.legal_moves() == []
    for action in game.deal, lambda: game.move(0, 1):
        with pytest.raises(IllegalMoveError, match="the game is over"):
            action()


def test_a_chain_is_told_in_order_as_frozen_values():
    game = Game(slots=[[1] * 9, [1], [2] * 9])
    caused = game.move(np.int64(1), 0.0)
    assert caused == (
        events.Moved(source=1, target=0, tier=1, count=1),
        events.Merged(slot=0, index=0, tier=1, count=10, minted=2, step=1, points=100),
        events.Flew(source=0, index=1, target=2, tier=2, count=1),
        events.Merged(slot=2, index=0, tier=2, count=10, minted=2, step=2, points=400),
    )
    assert game.statistics() == {"best_chain": 2, "highest_tier": 3, "merges": 2, "moves": 1}
    assert game.actions == (actions.Move(1, 0),)
    with pytest.raises(dataclasses.FrozenInstanceError):
        caused[0].count = 2


def test_a_change_to_the_same_values_is_no_action():
    game = Game(seed=1)
    assert (game.configure(merge_threshold=10.0), game.actions) == ((), ())


def test_a_new_action_forgets_what_was_undone():
    game = Game(seed=1)
    with pytest.raises(IllegalMoveError, match="nothing to undo"):
        game.undo()
    dealt = game.deal()
    assert game.undo() == (events.Undone(),)
    assert game.deal() == dealt
    with pytest.raises(IllegalMoveError, match="nothing to redo"):
        game.redo()


def test_a_long_game_can_go_back_and_branch_anywhere():
    game = play_tidily(Game(seed=3), deals=50, moves_per_deal=8)
    for count in 0, 63, 64, 65, 128:
        branch = play_tidily(game.at(count), deals=25, moves_per_deal=5)
        fresh = Game(seed=3)
        for action in branch.actions[:-1]:
            fresh.deal() if action == actions.Deal() else fresh.move(action.source, action.target)
        branch.undo()
        assert branch.snapshot() == fresh.snapshot()
    with pytest.raises(ValueError, match="count must be a whole number from 0 to"):
        game.at(-1)


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(duplicate):
    game, heard = play_tidily(Game(seed=3), deals=3), []
    game.subscribe(heard.append)
    before, twin = everything(game), duplicate(game)
    assert everything(twin) == before
    twin.undo()
    twin.configure(merge_threshold=5)
    assert (everything(game), heard) == (before, [])


def test_assists_are_remembered_and_colours_are_not_one():
    game = Game(seed=1)
    game.configure(tier_colors=["#000000"])
    assert game.assists == set()
    game.configure(tier_count=5)
    game.undo()
    assert game.assists == {"rules", "undo"}
    assert Game(slots=[]).assists == {"slots"}


def test_the_svg_shows_every_coin_and_the_score():
    game = Game(slots=[[1] * 10, [3, 3, 4]])
    svg = ElementTree.fromstring(game._repr_svg_())
    assert len(svg.findall(".//{*}circle")) == 5
    assert svg.findtext("{*}title") == "Coin Rush: Score 100 · Level 1"


def test_a_plain_game_leaves_the_disk_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert play_tidily(Game(seed=3), deals=20).score > 0
    assert list(tmp_path.iterdir()) == []
