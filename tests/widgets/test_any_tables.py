"""What a board shows under random own rules, held against what then happens in the game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import Game, IllegalMoveError, bots, events
from coinrush_widget.rush.config import TABLES
from coinrush_widget.rush.widget.state import describe_events, describe_position
from tests.rush.strategies import configs, random_table, trays

SEEDS = st.integers(0, 2**32)
REASONS = {"E": "is empty", "F": "is full", "X": "may_stack"}


@st.composite
def own_rules(draw):
    seed = draw(SEEDS)
    return draw(configs()).replace(**{name: random_table(name, seed) for name in TABLES})


@st.composite
def boards(draw):
    config = draw(own_rules())
    return Game(config, seed=draw(SEEDS), slots=draw(trays(config)))


def shown(game):
    return describe_position(game._timeline.position, scene=0)


def longest_chain(caused):
    return max((event.step for event in caused if isinstance(event, events.Merged)), default=0)


def chain_from(config, slots):
    return Game(config, seed=0, slots=slots)._timeline.position.best_chain


@settings(max_examples=25)
@given(boards())
def test_marks_say_what_each_move_does(game):
    state = shown(game)
    fronts = [coins[-1] if coins else 0 for coins in state["slots"]]
    for source, marks in enumerate(state["targets"]):
        for target, mark in enumerate(marks):
            if source == target:
                continue
            if mark in REASONS:
                with pytest.raises(IllegalMoveError, match=REASONS[mark]):
                    game.move(source, target)
            else:
                assert mark == f"{longest_chain(game.copy().move(source, target)):x}"
            if mark not in "EF" and "mayStack" in state:
                allowed = state["mayStack"][fronts[source] - 1][fronts[target]]
                assert allowed == ("0" if mark == "X" else "1")


@settings(max_examples=25)
@given(boards())
def test_a_slot_is_marked_as_waiting_if_a_merge_of_the_tier_below_would_complete_it(game):
    state = shown(game)
    for slot, coins in enumerate(state["slots"][: state["unlocked"]]):
        below = [coins[-1] - 1] * state["threshold"] if coins and coins[-1] > 1 else []
        assert (slot in state["waiting"]) == (chain_from(game.config, [coins, below]) > 1)


@settings(max_examples=25)
@given(own_rules())
def test_doing_what_the_tip_says_sets_off_a_chain_and_no_other_run_does(config):
    def runs_that_chain(tier):
        merging = [tier - 1] * config.merge_threshold
        for run in range(1, config.merge_threshold):
            slots = [[tier] * run, merging] if config.flying else [[tier] * run + merging]
            if len(slots[0]) <= config.slot_capacity and chain_from(config, slots) > 1:
                yield run

    tip, every_tier = shown(Game(config, seed=0))["chain"], range(2, config.tier_count + 1)
    told = range(tip["runs"][0], tip["runs"][1] + 1) if tip else []
    for tier in [tip["tier"]] if tip and tip["tier"] else every_tier:
        assert list(runs_that_chain(tier)) == list(told)


@settings(max_examples=25)
@given(boards())
def test_floating_points_and_deals_are_those_of_the_tables_shown(game):
    after = shown(game)
    for _ in range(20):
        if game.over:
            return
        before, move = after, bots.tidy(game)
        caused = describe_events(game.move(*move) if move else game.deal(), game._timeline.position)
        after, tables = shown(game), before["tables"]
        merges = [event for event in caused if event["kind"] == "Merged"]
        for merge in merges:
            tier, step = merge["tier"] - 1, merge["step"] - 1
            assert (merge["points"], merge["multiplier"]) == (tables["points"][tier][step], 1)
            assert merge["minted"] == before["mints"][tier]
            if "extraMoves" in tables:
                assert merge.get("refund", 0) == tables["extraMoves"][tier][step]
        assert after["score"] - before["score"] == sum(merge["points"] for merge in merges)
        if move and before["moveLimit"]:
            refunds = sum(merge.get("refund", 0) for merge in merges)
            assert after["movesLeft"] == before["movesLeft"] - 1 + refunds
        opened = sum(level <= after["level"] for level in before["opensAt"])
        assert after["unlocked"] == before["unlocked"] + opened

        band = [it for it in tables["dealTable"] if it["firstLevel"] <= before["level"]][-1]
        stacks = [event for event in caused if event["kind"] == "Dealt"]
        assert len(stacks) <= band["stacks"][1]
        for stack in stacks:
            assert stack["count"] <= band["stackSize"][1]
            assert band["tierPercents"][min(stack["tier"], 6) - 1] > 0
