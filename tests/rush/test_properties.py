"""What holds for every legal config, with changes in the middle of the game."""

import itertools
import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import ConfigError, Game, IllegalMoveError, events
from tests.rush.playing import everything
from tests.rush.strategies import games, openings, play, steps

some = settings(max_examples=60)


def history(opening, plan):
    game = Game(**opening)
    for caused in itertools.chain([game.opening_events], play(game, plan)):
        yield game, caused


@some
@given(openings(), steps())
def test_every_coin_is_accounted_for(opening, plan):
    coins = Counter(tier for slot in opening["slots"] or () for tier in slot)
    for game, caused in history(opening, plan):
        for event in caused:
            if isinstance(event, events.Dealt):
                coins[event.tier] += event.count
            if isinstance(event, events.Merged):
                coins[event.tier] -= game.config.merge_threshold
                coins[event.tier + 1] += (
                    game.config.tables.minted(event.tier)
                    if event.tier < game.config.tier_count
                    else 0
                )
        assert Counter(itertools.chain(*game.slots)) == coins


@some
@given(openings(), steps())
def test_no_run_is_left_to_merge_and_no_coin_is_locked_in(opening, plan):
    for game, _ in history(opening, plan):
        runs = [len(list(run)) for slot in game.slots for _, run in itertools.groupby(slot)]
        assert game.over or max(runs, default=0) < game.config.merge_threshold
        assert not any(game.slots[game.snapshot()["unlocked"] :])


def take(coins, index, event):
    assert coins[index : index + event.count] == [event.tier] * event.count
    del coins[index : index + event.count]


def follow(board, event):
    slots = board["slots"]
    match event:
        case events.DealStarted(number):
            board["deals"] = number
        case events.Dealt(slot, tier, count):
            slots[slot] += [tier] * count
        case events.Moved(source, target, tier, count):
            take(slots[source], len(slots[source]) - count, event)
            slots[target] += [tier] * count
        case events.Flew(source, index, target, tier, count):
            take(slots[source], index, event)
            slots[target] += [tier] * count
        case events.Merged(slot, index, tier, _, minted, step, points):
            take(slots[slot], index, event)
            slots[slot][index:index] = [tier + 1] * minted
            board["score"] += points
            board["merges"] += 1
            board["progress"] += 1
            board["best_chain"] = max(board["best_chain"], step)
        case events.LeveledUp(level):
            board.update(level=level, progress=0)
        case events.UnlockedChanged(unlocked):
            board["unlocked"] = unlocked
        case events.GameOver():
            board["over"] = True


@some
@given(openings(), steps())
def test_the_events_alone_rebuild_the_board(opening, plan):
    slots = [list(coins) for coins in opening["slots"] or ()]
    board = dict.fromkeys(["score", "progress", "merges", "deals", "best_chain"], 0) | {
        "slots": slots + [[] for _ in range(15 - len(slots))],
        "unlocked": max(opening["config"].tables.open_slots(1), len(slots)),
        "level": 1,
        "over": False,
    }
    for game, caused in history(opening, plan):
        for event in caused:
            follow(board, event)
        assert board == game.snapshot()


@some
@given(games())
def test_just_the_listed_moves_are_legal_and_the_others_change_nothing(game):
    before, legal = everything(game), game.legal_moves()
    assert legal == sorted(set(legal))
    for move in itertools.product(range(-1, 16), repeat=2):
        if move in legal:
            assert game.copy().move(*move)[0].count > 0
        else:
            with pytest.raises(IllegalMoveError):
                game.move(*move)
    with pytest.raises(ConfigError):
        game.configure(tier_count=4, merge_threshold=9, slot_capacity=8)
    assert everything(game) == before


@some
@given(openings(), steps())
def test_undo_and_redo_pass_through_the_same_positions(opening, plan):
    past = [(game.snapshot(), game.config, caused, game) for game, caused in history(opening, plan)]
    game = past[0][-1]
    for snapshot, config, *_ in reversed(past[:-1]):
        game.undo()
        assert (game.snapshot(), game.config) == (snapshot, config)
    assert not game.can_undo
    for snapshot, config, caused, _ in past[1:]:
        assert (game.redo(), game.snapshot(), game.config) == (caused, snapshot, config)
    assert not game.can_redo


@some
@given(game=games(), undos=st.integers(0, 5))
def test_a_saved_or_pickled_game_is_the_same_game(tmp_path_factory, game, undos):
    for _ in range(min(undos, len(game.actions))):
        game.undo()
    path = tmp_path_factory.getbasetemp() / "property.json"
    game.save(path)
    for twin in Game.load(path), pickle.loads(pickle.dumps(game)):
        original = game.copy()
        assert everything(twin) == everything(original)
        while original.can_redo:
            assert twin.redo() == original.redo()
