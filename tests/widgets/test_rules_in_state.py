"""What a board's state and its still picture say of the mechanics."""

import json
from xml.etree import ElementTree

import pytest

from coinrush_widget import Band, CoinRush, Game, GameConfig, Replay, events, presets
from coinrush_widget.rush.config import JSON_NAMES, MECHANICS, TABLES
from coinrush_widget.rush.widget.rules_state import Mechanics, OwnTables
from coinrush_widget.rush.widget.state import MergedEvent
from tests.rush.playing import play_tidily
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
OWN = {
    "points": lambda tier, step: tier * step**2,
    "minted": lambda tier: [0, 3, 1][tier % 3],
    "extra_moves": lambda tier, step: int(tier > 2) + int(step > 2),
    "may_stack": lambda tier, onto: onto == 0 or onto >= tier,
    "open_slots": lambda level: min(9, 5 + 2 * (level // 3)),
    "deal_table": [
        Band(1, (2, 3), (1, 4), (80, 20)),
        Band(4, (5, 6), (2, 2), (5, 15, 20, 20, 20, 20)),
    ],
}
CHAIN_OF_THREE = [[1] * 6, [1], [2] * 5, [3] * 5]


def test_the_view_knows_every_mechanic():
    assert list(Mechanics.__annotations__) == [JSON_NAMES[name] for name in MECHANICS]
    assert list(OwnTables.__annotations__) == [JSON_NAMES[name] for name in TABLES]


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
        ({"minted": lambda tier: 3 * (tier == 2)}, [7, 9]),
        ({"flying": False, "merge_threshold": 6}, [4, 4]),
    ],
)
def test_tips_are_told_which_runs_a_chain_can_reach(changes, runs):
    assert shown(CoinRush(**changes))["chain"]["runs"] == runs


@pytest.mark.parametrize("changes", [{"flying": False}, {"minted": lambda tier: 0}])
def test_tips_are_told_when_no_chain_can_start(changes):
    assert shown(CoinRush(**changes))["chain"] is None


def test_own_tables_are_sent_as_they_are_played():
    state = shown(CoinRush(presets.RUSH, tier_count=4, **OWN))
    assert state["tables"] == {
        "points": [[100], [200, 800], [300, 1200, 2700], [400, 1600, 3600, 6400]],
        "minted": [3, 1, 0, 0],
        "extraMoves": [[0], [0, 0], [1, 1, 2], [1, 1, 2, 2]],
        "mayStack": ["11111", "10111", "10011", "10001"],
        "openSlots": [[1, 5], [3, 7], [6, 9]],
        "dealTable": [
            {"firstLevel": 1, "stacks": [3, 5], "stackSize": [1, 4], "tierPercents": [80, 20]},
            {
                "firstLevel": 4,
                "stacks": [8, 9],
                "stackSize": [2, 2],
                "tierPercents": [5, 15, 20, 60],
            },
        ],
    }
    assert state["chain"] == {"tier": 2, "minted": 3, "bonus": 1, "flies": True, "runs": [4, 6]}
    assert (state["opensAt"], state["canEarnMoves"]) == ([3, 3, 6, 6], True)


def test_a_table_that_changes_nothing_is_not_named():
    state = shown(CoinRush(minted=lambda tier: 2, extra_moves=lambda tier, step: 1))
    assert ("tables" in state, state["canEarnMoves"]) == (False, False)


@pytest.mark.parametrize("changes", [{}, {"open_slots": OWN["open_slots"]}])
def test_each_locked_slot_opens_at_the_level_that_was_shown(changes):
    config = presets.RUSH.replace(level_up_frequency=3, **changes)
    board = CoinRush(Game(config, slots=[[]] * 6, seed=1))
    promised, opened = shown(board)["opensAt"], []
    for step in play_tidily(board.game.copy(), deals=30)._timeline.replay():
        for event in step.events:
            if isinstance(event, events.LeveledUp):
                level = event.level
            if isinstance(event, events.UnlockedChanged):
                opened += [level] * (event.unlocked - 6 - len(opened))
    assert opened == promised[: len(opened)]
    assert len(opened) >= 3


@pytest.mark.parametrize(
    ("changes", "differ"),
    [({"merge_threshold": 7}, False), (OWN, False), ({"flying": False}, True)],
)
def test_the_tutorial_says_when_the_game_has_other_rules(changes, differ):
    state = View(CoinRush(**changes)).send("start_tutorial")
    assert state["tutorial"]["rulesDiffer"] is differ


def test_the_still_picture_names_the_mechanics_and_draws_the_next_deal():
    game = Game(presets.RUSH.replace(**ALL), seed=7)
    picture = ElementTree.fromstring(game.to_svg())
    text = " ".join(picture.itertext())
    assert all(f"{name}={value}" in text for name, value in ALL.items())
    ghosts = picture.findall(".//*[@stroke-dasharray]")
    assert len(ghosts) == sum(stack.count for stack in game.next_deal)
