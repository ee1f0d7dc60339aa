"""What a board's state and its still picture say of the mechanics."""

import json
from xml.etree import ElementTree

import pytest

from coinrush_widget import CoinRush, Game, GameConfig, Replay, presets
from coinrush_widget.rush.config import JSON_NAMES, MECHANICS
from coinrush_widget.rush.widget.state import Mechanics, MergedEvent
from tests.widgets.view import View, shown

ALL = {
    "chain_bonus": 3,
    "coins_minted": 4,
    "flying": False,
    "same_tier_only": True,
    "chain_refund": True,
    "saved_moves": 2,
    "show_next_deal": True,
}
CHAIN_OF_THREE = [[1] * 6, [1], [2] * 5, [3] * 5]


def test_the_view_knows_every_mechanic():
    assert list(Mechanics.__annotations__) == [JSON_NAMES[name] for name in MECHANICS]


def test_only_mechanics_that_differ_and_have_an_effect_are_named():
    board = CoinRush(presets.RUSH, seed=7)
    assert not {"mechanics", "extraMoves", "nextDeal"} & set(shown(board))
    board.game.configure(**ALL)
    assert shown(board)["mechanics"] == {JSON_NAMES[name]: it for name, it in ALL.items()}
    assert len(json.dumps(shown(board))) < 2000
    board.game.configure(move_limit=None)
    assert not {"chainRefund", "savedMoves"} & set(shown(board)["mechanics"])


def test_each_merge_says_what_it_refunded_and_leaves_out_the_bonus():
    config = presets.RUSH.replace(chain_refund=True, chain_bonus=3)
    state = View(CoinRush(Game(config, slots=CHAIN_OF_THREE))).send("move", source=1, target=0)
    merges = [it for it in state["events"] if it["kind"] == "Merged"]
    assert [(it["multiplier"], it.get("refund")) for it in merges] == [(1, None), (3, 1), (9, 1)]
    assert set(merges[-1]) == set(MergedEvent.__annotations__)
    assert (state["movesLeft"], state["extraMoves"]) == (5, 2)


def test_a_deal_tells_saved_moves_from_those_that_its_own_chain_refunds():
    config = presets.RUSH.replace(saved_moves=2, chain_refund=True)
    games = (Game(config, slots=[[1] * 6] * 4 + [[2] * 5], seed=seed) for seed in range(50))
    game = next(it for it in games if any(getattr(e, "step", 0) > 1 for e in it.copy().deal()))
    state = View(CoinRush(game)).send("deal")
    assert state["events"][0]["saved"] == 2 < state["extraMoves"]


def test_the_next_deal_is_sent_by_boards_and_replays():
    game = Game(GameConfig(show_next_deal=True), seed=7)
    board, stacks = CoinRush(game), [[it.slot, it.tier, it.count] for it in game.next_deal]
    assert shown(board)["nextDeal"] == stacks
    game.deal()
    assert shown(Replay(game))["nextDeal"] == stacks != shown(board)["nextDeal"]


@pytest.mark.parametrize(
    ("changes", "runs"),
    [
        ({}, [8, 9]),
        ({"coins_minted": 4}, [6, 9]),
        ({"flying": False}, None),
        ({"flying": False, "merge_threshold": 6}, [4, 4]),
    ],
)
def test_tips_are_told_which_runs_a_chain_can_reach(changes, runs):
    assert shown(CoinRush(**changes))["chain"]["runs"] == runs


@pytest.mark.parametrize(
    ("changes", "differ"),
    [({}, False), ({"flying": False}, True), ({"merge_threshold": 7}, True)],
)
def test_the_tutorial_says_when_the_game_has_other_rules(changes, differ):
    state = View(CoinRush(**changes)).send("start_tutorial")
    assert state["lesson"]["rulesDiffer"] is differ
    assert "mechanics" not in state


def test_the_still_picture_names_the_mechanics_and_draws_the_next_deal():
    game = Game(presets.RUSH.replace(**ALL), seed=7)
    picture = ElementTree.fromstring(game.to_svg())
    text = " ".join(picture.itertext())
    assert all(f"{name}={value}" in text for name, value in ALL.items())
    ghosts = picture.findall(".//*[@stroke-dasharray]")
    assert len(ghosts) == sum(stack.count for stack in game.next_deal)
